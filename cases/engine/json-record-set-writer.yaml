nifi: "2.3.0"
cases:
- name: an array, with times in milliseconds
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties: {}
  files:
    "in/b \"c\".txt":
      text: "22"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect:
    routes:
      success:
      - text: "[{\"filename\":\"b \\\"c\\\".txt\",\"path\":\"?\",\"directory\":false,\"size\":2,\"lastModified\":?,\"permissions\":null,\"owner\":null,\"group\":null}]"
        attributes:
          filename: listing
          mime.type: application/json
          record.count: "1"
    files:
      "in/b \"c\".txt":
        text: "22"
- name: pretty, without nulls
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties: {Pretty Print JSON: 'true', suppress-nulls: always-suppress}
  files:
    in/a:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect:
    routes:
      success:
      - text: "[ {\n  \"filename\" : \"a\",\n  \"path\" : \"?\",\n  \"directory\" : false,\n  \"size\" : 1,\n  \"lastModified\" : ?\n} ]"
        attributes:
          filename: listing
          mime.type: application/json
          record.count: "1"
    files:
      in/a:
        text: "1"
- name: lines, with a time format
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties:
        output-grouping: output-oneline
        suppress-nulls: suppress-missing
        Timestamp Format: "G 'era'"
  files:
    in/a:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect:
    routes:
      success:
      - text: "{\"filename\":\"a\",\"path\":\"?\",\"directory\":false,\"size\":1,\"lastModified\":\"AD era\",\"permissions\":null,\"owner\":null,\"group\":null}"
        attributes:
          filename: listing
          mime.type: application/json
          record.count: "1"
    files:
      in/a:
        text: "1"
- name: a format of digits alone gives milliseconds
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties: {Timestamp Format: yyyyMMdd}
  files:
    in/a:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect:
    routes:
      success:
      - text: "[{\"filename\":\"a\",\"path\":\"?\",\"directory\":false,\"size\":1,\"lastModified\":?,\"permissions\":null,\"owner\":null,\"group\":null}]"
        attributes:
          filename: listing
          mime.type: application/json
          record.count: "1"
    files:
      in/a:
        text: "1"
- name: nothing to list
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties: {}
  files:
    in/.hidden:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect:
    routes: {}
    files:
      in/.hidden:
        text: "1"
- name: lines cannot be pretty
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties: {Pretty Print JSON: 'true', output-grouping: output-oneline}
  files:
    in/a:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect: invalid
- name: a bad time format
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    record-writer: out
  services:
    out:
      type: JsonRecordSetWriter
      properties:
        Timestamp Format: "yyyy {"
  files:
    in/a:
      text: "1"
  then:
  - processor: ReplaceText
    properties:
      Regular Expression: "/[^\"]*/in|\\d{13}"
      Replacement Value: "?"
      Evaluation Mode: Entire text
  - processor: UpdateAttribute
    properties:
      filename: listing
      path: "./"
  expect: invalid
