nifi: "2.3.0"
cases:
- name: unique attributes
  processor: MergeContent
  properties: {Attribute Strategy: Keep All Unique Attributes}
  input:
  - text: "a"
    attributes:
      "x": "1"
      "c": "1"
      mime.type: text/csv
      path: p/
  - text: "b"
    attributes:
      "y": "2"
      "c": "2"
      path: p/
  - text: "c"
    attributes:
      "c": "1"
      path: p/
  expect:
    routes:
      merged:
      - text: abc
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
          path: p/
          "x": "1"
          "y": "2"
      original:
      - text: "a"
        attributes:
          "c": "1"
          merge.uuid: null
          mime.type: text/csv
          path: p/
          "x": "1"
      - text: "b"
        attributes:
          "c": "2"
          merge.uuid: null
          path: p/
          "y": "2"
      - text: "c"
        attributes:
          "c": "1"
          merge.uuid: null
          path: p/
- name: personal attributes that all share
  processor: MergeContent
  input:
  - text: "a"
    attributes:
      alternate.identifier: "i"
  - text: "b"
    attributes:
      alternate.identifier: "i"
  expect:
    routes:
      merged:
      - text: ab
        attributes:
          alternate.identifier: "i"
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          alternate.identifier: "i"
          merge.uuid: null
      - text: "b"
        attributes:
          alternate.identifier: "i"
          merge.uuid: null
- name: larger than any bin
  processor: MergeContent
  properties:
    Maximum Group Size: "3 B"
  input:
  - text: "a"
  - {text: large}
  - text: "b"
  expect:
    routes:
      merged:
      - text: ab
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: large
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: UNSET
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes: {merge.uuid: null}
      - text: "b"
        attributes: {merge.uuid: null}
      - text: large
        attributes: {merge.uuid: null}
- name: first bin with room
  processor: MergeContent
  properties:
    Maximum Group Size: "4 B"
  input:
  - {text: aaa}
  - {text: bb}
  - text: "c"
  - text: "d"
  expect:
    routes:
      merged:
      - text: aaac
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_BYTES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: bbd
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: aaa
        attributes: {merge.uuid: null}
      - text: "c"
        attributes: {merge.uuid: null}
      - text: bb
        attributes: {merge.uuid: null}
      - text: "d"
        attributes: {merge.uuid: null}
- name: bin that keeps refusing
  processor: MergeContent
  properties:
    Maximum Group Size: "5 B"
  input:
  - {text: aaa}
  - {text: bbb}
  - {text: ccc}
  - {text: ddd}
  - {text: eee}
  - {text: fff}
  - {text: ggg}
  - {text: hhh}
  unordered: true
  expect:
    routes:
      merged:
      - text: aaa
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: bbb
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: ccc
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: ddd
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: eee
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: fff
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: ggg
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: hhh
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: aaa
        attributes: {merge.uuid: null}
      - text: bbb
        attributes: {merge.uuid: null}
      - text: ccc
        attributes: {merge.uuid: null}
      - text: ddd
        attributes: {merge.uuid: null}
      - text: eee
        attributes: {merge.uuid: null}
      - text: fff
        attributes: {merge.uuid: null}
      - text: ggg
        attributes: {merge.uuid: null}
      - text: hhh
        attributes: {merge.uuid: null}
- name: oldest bin makes room
  processor: MergeContent
  properties:
    Correlation Attribute Name: "k"
    Maximum number of Bins: "2"
    Minimum Number of Entries: "5"
  input:
  - text: "a"
    attributes:
      "k": "1"
  - text: "b"
    attributes:
      "k": "2"
  - text: "c"
    attributes:
      "k": "3"
  - text: "d"
    attributes:
      "k": "1"
  expect:
    routes:
      merged:
      - text: ad
        attributes:
          filename: null
          "k": "1"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: BIN_MANAGER_FULL
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          "k": "1"
          merge.uuid: null
      - text: "d"
        attributes:
          "k": "1"
          merge.uuid: null
- name: more groups than bins
  processor: MergeContent
  properties:
    Correlation Attribute Name: "k"
    Maximum number of Bins: "2"
  input:
  - text: "a"
    attributes:
      "k": "1"
  - text: "b"
    attributes:
      "k": "2"
  - text: "c"
    attributes:
      "k": "3"
  - text: "d"
    attributes:
      "k": "4"
  - text: "e"
    attributes:
      "k": "1"
  unordered: true
  expect:
    routes:
      merged:
      - text: ae
        attributes:
          filename: null
          "k": "1"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: BIN_MANAGER_FULL
          mime.type: application/octet-stream
      - text: "b"
        attributes:
          "k": "2"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: "c"
        attributes:
          "k": "3"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: "d"
        attributes:
          "k": "4"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          "k": "1"
          merge.uuid: null
      - text: "b"
        attributes:
          "k": "2"
          merge.uuid: null
      - text: "c"
        attributes:
          "k": "3"
          merge.uuid: null
      - text: "d"
        attributes:
          "k": "4"
          merge.uuid: null
      - text: "e"
        attributes:
          "k": "1"
          merge.uuid: null
- name: empty value is a group of its own
  processor: MergeContent
  properties:
    Correlation Attribute Name: "k"
  input:
  - text: "a"
    attributes:
      "k": ""
  - text: "b"
  - text: "c"
    attributes:
      "k": ""
  unordered: true
  expect:
    routes:
      merged:
      - text: ac
        attributes:
          filename: null
          "k": ""
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      - text: "b"
        attributes:
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          "k": ""
          merge.uuid: null
      - text: "b"
        attributes: {merge.uuid: null}
      - text: "c"
        attributes:
          "k": ""
          merge.uuid: null
- name: one entry a bin
  processor: MergeContent
  properties:
    Maximum Number of Entries: "1"
  input:
  - text: "0"
    attributes:
      filename: "a"
  - text: "1"
    attributes:
      filename: "b"
  - text: "2"
    attributes:
      filename: "c"
  - text: "3"
    attributes:
      filename: "d"
  - text: "4"
    attributes:
      filename: "e"
  - text: "5"
    attributes:
      filename: "f"
  - text: "6"
    attributes:
      filename: "g"
  expect:
    routes:
      merged:
      - text: "0"
        attributes:
          filename: "a"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "1"
        attributes:
          filename: "b"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "2"
        attributes:
          filename: "c"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "3"
        attributes:
          filename: "d"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "4"
        attributes:
          filename: "e"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "5"
        attributes:
          filename: "f"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: "6"
        attributes:
          filename: "g"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      original:
      - text: "0"
        attributes:
          filename: "a"
          merge.uuid: null
      - text: "1"
        attributes:
          filename: "b"
          merge.uuid: null
      - text: "2"
        attributes:
          filename: "c"
          merge.uuid: null
      - text: "3"
        attributes:
          filename: "d"
          merge.uuid: null
      - text: "4"
        attributes:
          filename: "e"
          merge.uuid: null
      - text: "5"
        attributes:
          filename: "f"
          merge.uuid: null
      - text: "6"
        attributes:
          filename: "g"
          merge.uuid: null
- name: termination Last in Bin
  processor: MergeContent
  properties:
    Bin Termination Check: "${end:equals('y')}"
    Minimum Number of Entries: "5"
  input:
  - text: "a"
  - text: "X"
    attributes:
      end: "y"
  - text: "Y"
    attributes:
      end: "y"
  - text: "b"
  expect:
    routes:
      merged:
      - text: aX
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: BIN_TERMINATION_SIGNAL
          mime.type: application/octet-stream
      - text: "Y"
        attributes:
          end: "y"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: BIN_TERMINATION_SIGNAL
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes: {merge.uuid: null}
      - text: "X"
        attributes:
          end: "y"
          merge.uuid: null
      - text: "Y"
        attributes:
          end: "y"
          merge.uuid: null
- name: termination within its group
  processor: MergeContent
  properties:
    Bin Termination Check: "${end:equals('y')}"
    Minimum Number of Entries: "5"
    Correlation Attribute Name: "k"
  input:
  - text: "a"
    attributes:
      "k": "1"
  - text: "b"
    attributes:
      "k": "2"
  - text: "X"
    attributes:
      "k": "1"
      end: "y"
  expect:
    routes:
      merged:
      - text: aX
        attributes:
          filename: null
          "k": "1"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: BIN_TERMINATION_SIGNAL
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          "k": "1"
          merge.uuid: null
      - text: "X"
        attributes:
          end: "y"
          "k": "1"
          merge.uuid: null
- name: invalid termination check
  processor: MergeContent
  properties:
    Bin Termination Check: "${end}"
  input:
  - text: "a"
  expect: invalid
- name: invalid bin age
  processor: MergeContent
  properties:
    Max Bin Age: "500 millis"
  input:
  - text: "a"
  expect: invalid
- name: delimiters see the first FlowFile
  processor: MergeContent
  properties:
    Delimiter Strategy: Text
    Header File: "<${k}>"
    Demarcator File: "${k}"
    Footer File: "</${k}>"
  input:
  - text: "a"
    attributes:
      "k": "1"
  - text: "b"
    attributes:
      "k": "2"
  expect:
    routes:
      merged:
      - text: "<1>a1b</1>"
        attributes:
          filename: null
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          "k": "1"
          merge.uuid: null
      - text: "b"
        attributes:
          "k": "2"
          merge.uuid: null
- name: delimiter file missing at merge
  processor: MergeContent
  properties:
    Delimiter Strategy: Filename
    Footer File: "${folder}/none"
  input:
  - text: "a"
    attributes:
      folder: "#{sandbox}"
  - text: "b"
  expect:
    routes:
      failure:
      - text: "a"
        attributes:
          folder: "#{sandbox}"
      - text: "b"
- name: defragment repeated index
  processor: MergeContent
  properties: {Merge Strategy: Defragment}
  input:
  - text: "a"
    attributes:
      fragment.identifier: "g"
      fragment.index: "0"
      fragment.count: "2"
  - text: "A"
    attributes:
      fragment.identifier: "g"
      fragment.index: "0"
      fragment.count: "2"
  - text: "b"
    attributes:
      fragment.identifier: "g"
      fragment.index: "1"
      fragment.count: "2"
  - text: "B"
    attributes:
      fragment.identifier: "g"
      fragment.index: "1"
      fragment.count: "2"
  expect:
    routes:
      merged:
      - text: ab
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "g"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: AB
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "g"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      original:
      - text: "a"
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "0"
          merge.uuid: null
      - text: "b"
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "1"
          merge.uuid: null
      - text: "A"
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "0"
          merge.uuid: null
      - text: "B"
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "1"
          merge.uuid: null
- name: defragment interleaved beyond the bins
  processor: MergeContent
  properties:
    Merge Strategy: Defragment
    Maximum number of Bins: "1"
  input:
  - text: x1
    attributes:
      fragment.identifier: "x"
      fragment.index: "1"
      fragment.count: "2"
  - text: y1
    attributes:
      fragment.identifier: "y"
      fragment.index: "1"
      fragment.count: "2"
  - text: z1
    attributes:
      fragment.identifier: "z"
      fragment.index: "1"
      fragment.count: "2"
  - text: x0
    attributes:
      fragment.identifier: "x"
      fragment.index: "0"
      fragment.count: "2"
  - text: y0
    attributes:
      fragment.identifier: "y"
      fragment.index: "0"
      fragment.count: "2"
  - text: z0
    attributes:
      fragment.identifier: "z"
      fragment.index: "0"
      fragment.count: "2"
  unordered: true
  expect:
    routes:
      merged:
      - text: x0x1
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "x"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: y0y1
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "y"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      - text: z0z1
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "z"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      original:
      - text: x0
        attributes:
          fragment.count: "2"
          fragment.identifier: "x"
          fragment.index: "0"
          merge.uuid: null
      - text: x1
        attributes:
          fragment.count: "2"
          fragment.identifier: "x"
          fragment.index: "1"
          merge.uuid: null
      - text: y0
        attributes:
          fragment.count: "2"
          fragment.identifier: "y"
          fragment.index: "0"
          merge.uuid: null
      - text: y1
        attributes:
          fragment.count: "2"
          fragment.identifier: "y"
          fragment.index: "1"
          merge.uuid: null
      - text: z0
        attributes:
          fragment.count: "2"
          fragment.identifier: "z"
          fragment.index: "0"
          merge.uuid: null
      - text: z1
        attributes:
          fragment.count: "2"
          fragment.identifier: "z"
          fragment.index: "1"
          merge.uuid: null
- name: defragment evicted
  processor: MergeContent
  properties:
    Merge Strategy: Defragment
    Maximum number of Bins: "1"
  input:
  - text: "a"
    attributes:
      fragment.identifier: "g"
      fragment.index: "0"
      fragment.count: "2"
  - text: "x"
    attributes:
      fragment.identifier: "h"
      fragment.index: "0"
      fragment.count: "2"
  expect:
    routes:
      failure:
      - text: "a"
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "0"
- name: defragment ignores bin sizes
  processor: MergeContent
  properties:
    Merge Strategy: Defragment
    Maximum Number of Entries: "1"
    Maximum Group Size: "1 B"
  input:
  - text: aa
    attributes:
      fragment.identifier: "g"
      fragment.index: "0"
      fragment.count: "2"
  - text: bb
    attributes:
      fragment.identifier: "g"
      fragment.index: "1"
      fragment.count: "2"
  differs: MergeContent in 2.11 applies no size limit to fragments.
  expect:
    routes:
      merged:
      - text: aabb
        attributes:
          filename: null
          fragment.count: "2"
          fragment.identifier: "g"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MAX_ENTRIES_THRESHOLD_REACHED
          mime.type: application/octet-stream
      original:
      - text: aa
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "0"
          merge.uuid: null
      - text: bb
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "1"
          merge.uuid: null
  nifi_gives:
    routes:
      failure:
      - text: aa
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "0"
      - text: bb
        attributes:
          fragment.count: "2"
          fragment.identifier: "g"
          fragment.index: "1"
- name: ZIP repeated name
  processor: MergeContent
  properties: {Merge Format: ZIP}
  input:
  - text: "0"
    attributes:
      filename: "a"
  - text: "1"
    attributes:
      filename: "a"
  - text: "2"
    attributes:
      filename: "b"
  then:
  - processor: UpdateAttribute
    properties: {filename: pack}
    from: merged
  compare: none
  expect:
    routes:
      MergeContent.failure:
      - attributes:
          filename: "a"
      MergeContent.original:
      - attributes:
          filename: "a"
          merge.uuid: null
      - attributes:
          filename: "a"
          merge.uuid: null
      - attributes:
          filename: "b"
          merge.uuid: null
      success:
      - attributes:
          filename: pack
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/zip
- name: stream v3
  processor: MergeContent
  properties: {Merge Format: 'FlowFile Stream, v3'}
  input:
  - text: one
    attributes:
      filename: "a"
      mime.type: text/plain
      fragment.identifier: "g"
  - text: ""
    attributes:
      filename: "b"
      "e": ""
  then:
  - processor: UpdateAttribute
    properties: {filename: pack}
    from: merged
  - processor: UnpackContent
    properties: {}
  compare: none
  expect:
    routes:
      MergeContent.original:
      - attributes:
          filename: "a"
          fragment.identifier: "g"
          merge.uuid: null
          mime.type: text/plain
      - attributes:
          "e": ""
          filename: "b"
          merge.uuid: null
      original:
      - attributes:
          filename: pack
          fragment.count: "2"
          fragment.identifier: "g"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/flowfile-v3
      success:
      - attributes:
          filename: "a"
          fragment.identifier: "g"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: text/plain
      - attributes:
          "e": ""
          filename: "b"
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
- name: FlowFile tar escapes
  processor: MergeContent
  properties: {Merge Format: 'FlowFile Tar, v1'}
  input:
  - text: one
    attributes:
      filename: "a"
      "<k&\"": "<'é&amp;\n\">"
      "e": ""
  then:
  - processor: UpdateAttribute
    properties: {filename: pack}
    from: merged
  - processor: UnpackContent
    properties: {}
  compare: none
  expect:
    routes:
      MergeContent.original:
      - attributes:
          "<k&\"": "<'é&amp;\n\">"
          "e": ""
          filename: "a"
          merge.uuid: null
      original:
      - attributes:
          "<k&\"": "<'é&amp;\n\">"
          "e": ""
          filename: pack
          fragment.count: "1"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/flowfile-v1
      success:
      - attributes:
          "<k&\"": "<'é&amp;\n\">"
          "e": ""
          filename: "a"
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/octet-stream
- name: Avro documentation is no difference
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEJCQkJCQkJCQkJCQkJCQkICAgJCQkJCQkJCQkJCQkJCQkJC}
  - base64: "T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1h1gF7Im5hbWUiOiAiUiIsICJkb2MiOiAiZCIsICJ0eXBlIjogInJlY29yZCIsICJmaWVsZHMiOiBbeyJ0eXBlIjogeyJ0eXBlIjogImludCJ9LCAibmFtZSI6ICJuIiwgImRvYyI6ICJ4In1dfQBDQ0NDQ0NDQ0NDQ0NDQ0NDAgIEQ0NDQ0NDQ0NDQ0NDQ0NDQw=="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro schema and codec differ
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEJCQkJCQkJCQkJCQkJCQkICAgJCQkJCQkJCQkJCQkJCQkJC}
  - base64: "T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hlAF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJsb25nIn1dfQBDQ0NDQ0NDQ0NDQ0NDQ0NDAgIEQ0NDQ0NDQ0NDQ0NDQ0NDQw=="
  - base64: "T2JqAQQUYXZyby5jb2RlYw5kZWZsYXRlFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEREREREREREREREREREREQCBmMDAEREREREREREREREREREREQ="
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEVFRUVFRUVFRUVFRUVFRUUCAghFRUVFRUVFRUVFRUVFRUVF}
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "4"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "4"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro extra metadata
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - base64: "T2JqAQYCbQJ4FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogIlIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQBCQkJCQkJCQkJCQkJCQkJCAgICQkJCQkJCQkJCQkJCQkJCQg=="
  - base64: "T2JqAQgCbQJ4Am8CeRRhdnJvLmNvZGVjCG51bGwWYXZyby5zY2hlbWGSAXsidHlwZSI6ICJyZWNvcmQiLCAibmFtZSI6ICJSIiwgImZpZWxkcyI6IFt7Im5hbWUiOiAibiIsICJ0eXBlIjogImludCJ9XX0AQ0NDQ0NDQ0NDQ0NDQ0NDQwICBENDQ0NDQ0NDQ0NDQ0NDQ0M="
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEREREREREREREREREREREQCAgZERERERERERERERERERERE}
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro extra metadata dropped
  processor: MergeContent
  properties: {Merge Format: Avro, mergecontent-metadata-strategy: Keep Only Common Metadata}
  input:
  - base64: "T2JqAQYCbQJ4FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogIlIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQBCQkJCQkJCQkJCQkJCQkJCAgICQkJCQkJCQkJCQkJCQkJCQg=="
  - base64: "T2JqAQgCbQJ4Am8CeRRhdnJvLmNvZGVjCG51bGwWYXZyby5zY2hlbWGSAXsidHlwZSI6ICJyZWNvcmQiLCAibmFtZSI6ICJSIiwgImZpZWxkcyI6IFt7Im5hbWUiOiAibiIsICJ0eXBlIjogImludCJ9XX0AQ0NDQ0NDQ0NDQ0NDQ0NDQwICBENDQ0NDQ0NDQ0NDQ0NDQ0M="
  - base64: "T2JqAQYCbQJ6FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogIlIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQBEREREREREREREREREREREAgIGRERERERERERERERERERERA=="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "3"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro first metadata
  processor: MergeContent
  properties: {Merge Format: Avro, mergecontent-metadata-strategy: Use First Metadata}
  input:
  - base64: "T2JqAQYCbQJ4FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogIlIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQBCQkJCQkJCQkJCQkJCQkJCAgICQkJCQkJCQkJCQkJCQkJCQg=="
  - base64: "T2JqAQYCbQJ5FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogIlIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQBDQ0NDQ0NDQ0NDQ0NDQ0NDAgIEQ0NDQ0NDQ0NDQ0NDQ0NDQw=="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro not Avro
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEJCQkJCQkJCQkJCQkJCQkICAgJCQkJCQkJCQkJCQkJCQkJC}
  - {text: text}
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AENDQ0NDQ0NDQ0NDQ0NDQ0MCAgRDQ0NDQ0NDQ0NDQ0NDQ0ND}
  expect:
    routes:
      failure:
      - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEJCQkJCQkJCQkJCQkJCQkICAgJCQkJCQkJCQkJCQkJCQkJC}
      - {text: text}
      - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AENDQ0NDQ0NDQ0NDQ0NDQ0MCAgRDQ0NDQ0NDQ0NDQ0NDQ0ND}
- name: Avro cut short
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AEJCQkJCQkJCQkJCQkJCQkICAgJCQkJCQkJCQkJCQkJCQkJC}
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiUiIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19AENDQ0NDQ0NDQ0NDQ0NDQ0MCAgRDQ0NDQ0NDQ0NDQ0ND}
  compare: none
  expect:
    routes:
      failure:
      - {}
      - {}
- name: TAR entry that would climb out
  processor: MergeContent
  properties: {Merge Format: TAR, Keep Path: 'true'}
  input:
  - text: "a"
    attributes:
      filename: "a"
      path: "../up/"
  compare: none
  differs: No archive is written with an entry that leads out of it.
  expect:
    routes:
      failure:
      - attributes:
          filename: "a"
          path: "../up/"
  nifi_gives:
    routes:
      merged:
      - attributes:
          filename: a.tar
          merge.bin.age: null
          merge.count: "1"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/tar
          path: "../up/"
      original:
      - attributes:
          filename: "a"
          merge.uuid: null
          path: "../up/"
