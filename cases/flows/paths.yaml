cases:
- name: an attribute cannot lead PutFile out of its folder
  flow:
    processors:
      put: {type: PutFile, properties: {Directory: "${path}"}, terminate: [success, failure]}
  steps:
  - put:
      put:
      - {attributes: {path: "#{sandbox}/inner/.."}}
      - {attributes: {path: "#{sandbox}/inner"}}
  - expect:
      routes: {put.failure: [{}, {}]}
      files: {}

- name: a folder from an attribute may be a full path, but may not climb
  flow:
    processors:
      put: {type: PutFile, properties: {Directory: "${folder}/${more}"}, terminate: [success, failure]}
  steps:
  - put:
      put:
      - {text: climbs, attributes: {folder: "#{sandbox}/inner/.."}}
      - {text: climbs later, attributes: {folder: "#{sandbox}/inner", more: "../other"}}
      - {text: stays, attributes: {folder: "#{sandbox}/inner", more: "a..b"}}
  - expect:
      routes: {put.failure: [{text: climbs}, {text: climbs later}], put.success: [{text: stays}]}
      files: {inner/a..b/input: {text: stays}}

- name: an expression that needs no attribute may climb
  flow:
    processors:
      put: {type: PutFile, properties: {Directory: "#{sandbox}/inner/${literal('..')}/${day}"}, terminate: [success, failure]}
  files: {inner/kept: {text: ""}}
  steps:
  - put:
      put: [{text: stays, attributes: {day: monday}}, {text: climbs, attributes: {day: "inner/.."}}]
  - expect:
      routes: {put.success: [{text: stays}], put.failure: [{text: climbs}]}
      files: {inner/kept: {text: ""}, monday/input: {text: stays}}

- name: files that are listed through a parent folder can be fetched
  flow:
    processors:
      list: {type: ListFile, properties: {Input Directory: "#{sandbox}/inner/../in"}}
      fetch: {type: FetchFile, terminate: [success, failure, not.found, permission.denied]}
    connections: [list -> fetch]
  files: {inner/kept: {text: ""}, in/a: {text: found}}
  steps:
  - advance: 2 mins
  - expect: {routes: {fetch.success: [{text: found}]}}

- name: an attribute cannot lead MergeContent to another folder's file
  flow:
    processors:
      merge:
        type: MergeContent
        properties: {Delimiter Strategy: Filename, Header: "#{sandbox}/headers/${kind}", Maximum Number of Entries: 1}
        terminate: [merged, original, failure]
  files: {headers/csv: {text: "head,"}, private: {text: secret}}
  steps:
  - put:
      merge: [{text: a, attributes: {kind: csv}}, {text: b, attributes: {kind: ../private}}]
  - expect:
      routes: {merge.merged: [{text: "head,a"}], merge.failure: [{text: b}]}
