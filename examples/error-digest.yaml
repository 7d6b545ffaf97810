# Fetches lists from an HTTP API and stores each item. Whatever goes wrong is gathered, and mailed as one digest.
#
#   millrace run examples/error-digest.yaml --param api=http://localhost:8080 --param to=me@example.org
name: Error digest
parameters:
  api: http://localhost:8080
  endpoints: '["orders", "customers", "invoices"]'
  folder: items
  schedule: 0 0/15 * * * *
  smtp-host: localhost
  smtp-port: 25
  from: millrace@example.org
  to: operations@example.org

groups:
  ingest:
    outputs: [errors]
    funnels: [problems]
    processors:
      poll:
        type: GenerateFlowFile
        every: 5 min
        properties: {Custom Text: "#{endpoints}"}
      list:
        type: SplitJson
        properties: {JsonPath Expression: $}
        terminate: [original]
      name:
        type: ExtractText
        properties: {endpoint: (.+)}
      fetch:
        type: InvokeHTTP
        penalty: 0 sec
        properties: {HTTP URL: "#{api}/${endpoint}"}
        terminate: [Original]
      split:
        type: SplitJson
        properties: {JsonPath Expression: $.items}
        terminate: [original]
      label:
        type: UpdateAttribute
        properties: {filename: "${endpoint}-${fragment.index}.json"}
      store:
        type: PutFile
        properties: {Directory: "#{folder}", Conflict Resolution Strategy: replace}
        terminate: [success]
      explain call:
        type: ReplaceText
        properties:
          Replacement Strategy: Prepend
          Evaluation Mode: Entire text
          Replacement Value: |
            ${now():format('yyyy-MM-dd HH:mm:ss')} The call failed: ${invokehttp.request.url}
            ${invokehttp.status.code} ${invokehttp.status.message}${invokehttp.java.exception.message}
            ${invokehttp.response.body}
      explain data:
        type: ReplaceText
        properties:
          Replacement Strategy: Prepend
          Evaluation Mode: Entire text
          Replacement Value: |
            ${now():format('yyyy-MM-dd HH:mm:ss')} The data cannot be used: ${invokehttp.request.url}
            ${millrace.error}
    connections:
      - poll -> list
      - list [split] -> name
      - name [matched] -> fetch
      - fetch [Response] -> split
      - split [split] -> label
      - label -> store
      - store [failure] -> store
      - fetch [Failure, Retry, No Retry] -> explain call
      - list [failure] -> explain data
      - name [unmatched] -> explain data
      - split [failure] -> explain data
      - explain call [success, failure] -> problems
      - explain data [success, failure] -> problems
      - problems -> errors

  report:
    inputs: [errors]
    processors:
      gather:
        type: MergeContent
        cron: "#{schedule}"
        properties:
          Maximum Number of Entries: 10000
          Delimiter Strategy: Text
          Demarcator: "\n\n---\n\n"
        terminate: [original]
      label:
        type: UpdateAttribute
        properties: {filename: errors.txt, mime.type: text/plain}
      mail:
        type: PutEmail
        yield: 1 min
        properties:
          SMTP Hostname: "#{smtp-host}"
          SMTP Port: "#{smtp-port}"
          From: "#{from}"
          To: "#{to}"
          Subject: "Errors in the ingest: ${merge.count:replaceEmpty(1)}"
          Message: The digest is attached.
          Attach File: true
        terminate: [success]
    connections:
      - errors -> gather
      - gather [merged, failure] -> label
      - label -> mail
      - mail [failure] -> mail

connections:
  - ingest/errors -> report/errors
labels:
  - |-
    This flow needs an HTTP API and a mail server.

    Before you start it, give their addresses under Parameters: api, endpoints, smtp-host and to.

layout:
  /ingest: {at: [0, 0]}
  /report: {at: [0, 296]}
  /[label] 1: {at: [456, 0], width: 376, height: 96, style: {font-size: 16px}}
  /ingest/poll: {at: [0, 0]}
  /ingest/list: {at: [0, 224]}
  /ingest/name: {at: [528, 224]}
  /ingest/fetch: {at: [1056, 224]}
  /ingest/split: {at: [1584, 224]}
  /ingest/label: {at: [1584, 0]}
  /ingest/store: {at: [1056, 0]}
  /ingest/explain call: {at: [1056, 448]}
  /ingest/explain data: {at: [0, 640]}
  /ingest/problems: {at: [1208, 680]}
  /ingest/errors: {at: [1408, 680]}
  /ingest/store -> store: {bends: [[936, 24], [936, 64], [936, 104]], label-index: 1}
  /ingest/split -> explain data: {bends: [[1760, 840], [968, 840], [176, 840]], label-index: 1}
