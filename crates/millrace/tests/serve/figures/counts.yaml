# The flow whose figures counts.rs compares with NiFi's.
name: counts
parameters:
  folder: .
processors:
  get: {type: GetFile, properties: {Input Directory: "#{folder}/logs"}}
  hash: {type: CryptographicHashContent, terminate: [failure]}
  put: {type: PutFile, properties: {Directory: "#{folder}/out"}, terminate: [success, failure]}
  merge:
    type: MergeContent
    properties: {Minimum Number of Entries: 6, Maximum Number of Entries: 6}
    terminate: [original, failure]
  zip: {type: CompressContent, properties: {Compression Format: gzip}, terminate: [failure]}
  unzip: {type: CompressContent, properties: {Mode: decompress, Compression Format: gzip}, terminate: [failure]}
  get json: {type: GetFile, properties: {Input Directory: "#{folder}/json"}}
  split json: {type: SplitJson, properties: {JsonPath Expression: "$.*"}, terminate: [original, failure]}
  path:
    type: EvaluateJsonPath
    properties: {Destination: flowfile-attribute, n: $.n}
    terminate: [unmatched, failure]
  to json:
    type: AttributesToJSON
    properties: {Attributes List: n, Destination: flowfile-content}
    terminate: [failure]
  look:
    type: RouteOnContent
    properties: {Match Requirement: content must contain match, two: "2"}
    terminate: [unmatched]
  list: {type: ListFile, every: 1 sec, properties: {Input Directory: "#{folder}/kept"}}
  fetch: {type: FetchFile, terminate: [failure, not.found, permission.denied]}
  log: {type: LogAttribute, terminate: [success]}
  make: {type: GenerateFlowFile, every: 1 hour, properties: {Custom Text: made up, Batch Size: 4}}
  headed:
    type: SplitText
    properties: {Line Split Count: 2, Header Line Count: 1}
    terminate: [original, failure]
  append:
    type: ReplaceText
    properties: {Replacement Strategy: Append, Replacement Value: "!", Evaluation Mode: Entire text}
    terminate: [success, failure]
funnels: [joint, end]
groups:
  lines:
    inputs: [in]
    outputs: [out]
    processors:
      split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
      extract: {type: ExtractText, properties: {level: "^(\\w+)"}, terminate: [unmatched]}
      route: {type: RouteOnAttribute, properties: {error: "${level:equals('ERROR')}"}, terminate: [unmatched]}
      update: {type: UpdateAttribute, properties: {seen: "yes"}}
      replace:
        type: ReplaceText
        properties: {Search Value: ERROR, Replacement Value: trouble, Evaluation Mode: Entire text}
        terminate: [failure]
    connections:
      - in -> split
      - split [splits] -> extract
      - extract [matched] -> route
      - route [error] -> update
      - update -> replace
      - replace -> out
connections:
  - get -> hash
  - get -> lines/in
  - hash -> put
  - hash -> headed
  - headed [splits] -> append
  - lines/out -> merge
  - merge [merged] -> zip
  - zip -> unzip
  - unzip -> joint
  - get json -> split json
  - split json [split] -> path
  - path [matched] -> to json
  - to json -> look
  - look [two] -> joint
  - list -> fetch
  - fetch -> log
  - make -> joint
  - joint -> end
