# These need a clock, so they are model-written, not recorded from NiFi.
flow:
  processors:
    merge: {type: MergeContent, terminate: [merged, original, failure]}
cases:
  - name: a bin ages from its first FlowFile
    properties: {merge/Minimum Number of Entries: 5, merge/Max Bin Age: 10 sec}
    steps:
      - put: {merge: [{text: a}]}
      - advance: 6 sec
      - put: {merge: [{text: b}]}
      - advance: 3 sec
      - expect: {waiting: {merge: 2}}
      - advance: 1 sec
      - expect:
          routes:
            merge.merged:
              - text: ab
                attributes:
                  {filename: null, merge.bin.age: "10000", merge.count: "2", merge.reason: TIMEOUT, mime.type: application/octet-stream}

  - name: a restart loses nothing from a bin
    properties: {merge/Minimum Number of Entries: 3}
    steps:
      - put: {merge: [{text: a}, {text: b}]}
      - restart
      - expect: {waiting: {merge: 2}}
      - put: {merge: [{text: c}]}
      - expect:
          routes:
            merge.merged:
              - text: abc
                attributes:
                  {filename: null, merge.bin.age: "0", merge.count: "3", merge.reason: MIN_THRESHOLDS_REACHED, mime.type: application/octet-stream}

  - name: fragments that are too late fail
    properties: {merge/Merge Strategy: Defragment, merge/Max Bin Age: 1 min}
    steps:
      - put: {merge: [{text: a, attributes: &first {fragment.identifier: g, fragment.index: "0", fragment.count: "2"}}]}
      - advance: 59 sec
      - expect: {waiting: {merge: 1}}
      - advance: 1 sec
      - expect:
          routes:
            merge.failure: [{text: a, attributes: *first}]

  - name: a scheduled trigger merges all that waits
    flow:
      processors:
        merge: {type: MergeContent, every: 1 hour, terminate: [merged, original, failure]}
    steps:
      - put: {merge: [{text: a}]}
      - expect:
          routes:
            merge.merged:
              - text: a
                attributes: {merge.bin.age: "0", merge.count: "1", merge.reason: MIN_THRESHOLDS_REACHED, mime.type: application/octet-stream}
      - put: {merge: [{text: b}]}
      - put: {merge: [{text: c}]}
      - advance: 59 mins
      - expect: {waiting: {merge: 2}}
      - advance: 1 min
      - expect:
          routes:
            merge.merged:
              - text: bc
                attributes:
                  {filename: null, merge.bin.age: "0", merge.count: "2", merge.reason: MIN_THRESHOLDS_REACHED, mime.type: application/octet-stream}
