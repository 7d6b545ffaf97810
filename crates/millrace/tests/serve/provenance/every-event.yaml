# Short chains that between them make every kind of event. Each source fires once.
parameters: {folder: ., port: 0}
processors:
  get: {type: GetFile, properties: {Input Directory: "#{folder}/in"}}
  split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
  extract: {type: ExtractText, properties: {word: '^(\w+) ok'}, terminate: [unmatched]}
  route:
    type: RouteOnAttribute
    properties: {any: "${word:isEmpty():not()}", early: "${word:startsWith('a')}"}
    terminate: [early, unmatched]
  json:
    type: AttributesToJSON
    properties: {Attributes List: word, Destination: flowfile-content}
    terminate: [failure]
  merge:
    type: MergeContent
    properties: {Minimum Number of Entries: 2, Maximum Number of Entries: 2}
    terminate: [original, failure]
  name: {type: UpdateAttribute, properties: {filename: merged}}
  put: {type: PutFile, properties: {Directory: "#{folder}/out"}, terminate: [success, failure]}

  make: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: '[{"n":1},{"n":2}]', kind: order}}
  same: {type: UpdateAttribute, properties: {kind: order}}
  nothing: {type: UpdateAttribute}
  log: {type: LogAttribute}
  orders: {type: SplitJson, properties: {JsonPath Expression: "$[*]"}, terminate: [original, failure]}
  read: {type: EvaluateJsonPath, properties: {Destination: flowfile-attribute, n: $.n}, terminate: [unmatched, failure]}
  pick: {type: EvaluateJsonPath, properties: {n: $.n}, terminate: [unmatched, failure]}
  replace: {type: ReplaceText, properties: {Search Value: "1", Replacement Value: one}, terminate: [failure]}
  look:
    type: RouteOnContent
    properties: {Match Requirement: content must contain match, worded: one}
    terminate: [worded, unmatched]

  pair: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: packed}}
  hash: {type: CryptographicHashContent, terminate: [failure]}
  zip: {type: CompressContent, properties: {Mode: compress, Compression Format: gzip}, terminate: [failure]}
  pack:
    type: MergeContent
    properties: {Merge Format: ZIP}
    terminate: [original, failure]
  unpack: {type: UnpackContent, properties: {Packaging Format: zip}, terminate: [original, failure]}
  broken: {type: SplitJson, properties: {JsonPath Expression: "$[*]"}, terminate: [split, original, failure]}

  list: {type: ListFile, properties: {Input Directory: "#{folder}/kept"}}
  fetch: {type: FetchFile, terminate: [not.found, permission.denied, failure]}
  miss:
    type: FetchFile
    properties: {File to Fetch: "#{folder}/missing"}
    terminate: [success, not.found, permission.denied, failure]

  ask: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: hello}}
  post:
    type: InvokeHTTP
    properties: {HTTP Method: POST, HTTP URL: "http://127.0.0.1:#{port}/contentListener"}
    terminate: [Original, Response, Retry, No Retry, Failure]
  listen: {type: ListenHTTP, properties: {Listening Port: "#{port}"}, terminate: [success]}

  # Two connections with the same ends, since NiFi leaves open which of them gets the copy.
  seed: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: '{"n":1}'}}
  tag: {type: UpdateAttribute, properties: {tagged: "yes"}}
  peek: {type: EvaluateJsonPath, properties: {Destination: flowfile-attribute, n: $.n}, terminate: [unmatched, failure]}
  sink: {type: LogMessage, terminate: [success]}
  other: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: text}}
  edit: {type: ReplaceText, properties: {Search Value: x, Replacement Value: s}, terminate: [failure]}
  sort: {type: RouteOnAttribute}

  stale: {type: GenerateFlowFile, every: 1 day}
  never: {type: LogMessage, state: disabled, terminate: [success]}
funnels: [gather]
connections:
  - get -> split
  - split [splits] -> extract
  - extract [matched] -> route
  - route [any] -> json
  - json -> merge
  - merge [merged] -> name
  - name -> put

  - make -> same
  - same -> nothing
  - nothing -> gather
  - gather -> log
  - log -> orders
  - orders [split] -> read
  - read [matched] -> pick
  - pick [matched] -> replace
  - replace -> look

  - pair -> hash
  - hash -> zip
  - zip -> pack
  - pack [merged] -> unpack
  - unpack -> broken

  - list -> fetch
  - fetch -> miss

  - seed -> tag
  - tag -> peek
  - tag -> peek: {name: again}
  - peek [matched] -> sink
  - peek [matched] -> sink: {name: again}
  - other -> edit
  - other -> edit: {name: again}
  - edit -> sort
  - edit -> sort: {name: again}
  - sort [unmatched] -> sink
  - sort [unmatched] -> sink: {name: again}

  - ask -> post
  - stale -> never: {expiration: 1 sec}
layout: {/listen: {id: listen}, /post: {id: post}}
