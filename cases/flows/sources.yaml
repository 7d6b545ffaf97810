cases:
- name: a generator and a listing run once a minute, unless the flow says otherwise
  flow:
    processors:
      make: {type: GenerateFlowFile, terminate: [success]}
      list: {type: ListFile, properties: {Input Directory: "#{sandbox}", Listing Strategy: none}, terminate: [success]}
      often: {type: GenerateFlowFile, every: 50 sec, terminate: [success]}
  files: {a: {text: a}}
  steps:
  - advance: 110 sec
  - expect:
      routes: {make.success: [{}, {}], list.success: [{}, {}], often.success: [{}, {}, {}]}

- name: entities are tracked without their cache service, and a listing's records are one FlowFile
  flow:
    services:
      cache: {type: org.apache.nifi.distributed.cache.client.MapCacheClientService}
      json: {type: JsonRecordSetWriter, properties: {Output Grouping: output-oneline}}
    processors:
      list:
        type: ListFile
        properties:
          Input Directory: "#{sandbox}"
          Listing Strategy: entities
          Entity Tracking State Cache: cache
          Record Writer: json
        terminate: [success]
  clock: 2020-01-01T00:00:00Z
  files: {a: {text: a}, b: {text: b}}
  steps:
  - advance: 2 mins
  - expect: {routes: {list.success: [{attributes: {record.count: 2, mime.type: application/json}}]}}
  - restart
  - write: {a: {text: longer}}
  - advance: 5 hours
  - expect: {routes: {list.success: [{attributes: {record.count: 1}}]}}
