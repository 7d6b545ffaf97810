nifi: "2.3.0"
cases:
- name: array under names and an index
  processor: SplitJson
  properties:
    JsonPath Expression: "$.a[1].b"
  input:
  - text: "{\"x\":{\"b\":[0]},\"a\":[{\"b\":[0]},{\"b\":[{\"k\":1},{ \"k\" : 2.50 }]}],\"z\":[0]}"
  - text: "{\"a\":[]}"
  - text: "{\"a\":[0,{\"b\":{}}]}"
  expect:
    routes:
      failure:
      - text: "{\"a\":[]}"
      - text: "{\"a\":[0,{\"b\":{}}]}"
      original:
      - text: "{\"x\":{\"b\":[0]},\"a\":[{\"b\":[0]},{\"b\":[{\"k\":1},{ \"k\" : 2.50 }]}],\"z\":[0]}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      split:
      - text: "{\"k\":1}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "{\"k\":2.5}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
- name: wildcard on what is no array
  processor: SplitJson
  properties:
    JsonPath Expression: "$.a[*]"
  input:
  - text: "{\"a\":1}"
  - text: "{\"a\":null}"
  - text: "{\"a\":{\"k\":1}}"
  - text: "{\"a\":[]}"
  - text: "[]"
  - text: "5"
  expect:
    routes:
      failure:
      - text: "[]"
      - text: "5"
      original:
      - text: "{\"a\":1}"
        attributes:
          fragment.count: "0"
          fragment.identifier: null
      - text: "{\"a\":null}"
        attributes:
          fragment.count: "0"
          fragment.identifier: null
      - text: "{\"a\":{\"k\":1}}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      - text: "{\"a\":[]}"
        attributes:
          fragment.count: "0"
          fragment.identifier: null
      split:
      - text: "1"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: wildcard under a missing index
  processor: SplitJson
  properties:
    JsonPath Expression: "$[3][*]"
  input:
  - text: "[]"
  - text: "{}"
  expect:
    routes:
      failure:
      - text: "{}"
      original:
      - text: "[]"
        attributes:
          fragment.count: "0"
          fragment.identifier: null
- name: member of each element
  processor: SplitJson
  properties:
    JsonPath Expression: "$[*].k"
  input:
  - text: "[{\"k\":\"a\"},{\"j\":1},2,{\"k\":null},{\"k\":[1, 2]}]"
  - text: "{\"p\":{\"k\":1}}"
  expect:
    routes:
      original:
      - text: "[{\"k\":\"a\"},{\"j\":1},2,{\"k\":null},{\"k\":[1, 2]}]"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
      - text: "{\"p\":{\"k\":1}}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      split:
      - text: "a"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: ""
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
      - text: "[1,2]"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "2"
          segment.original.filename: input
      - text: "1"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: filter that reads the root
  processor: SplitJson
  properties:
    JsonPath Expression: "$.r[?(@ > $.min)]"
  input:
  - text: "{\"r\":[1,2,3],\"min\":1}"
  expect:
    routes:
      original:
      - text: "{\"r\":[1,2,3],\"min\":1}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      split:
      - text: "2"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "3"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
- name: filter on an object
  processor: SplitJson
  properties:
    JsonPath Expression: "$.r[?(@.k)]"
  input:
  - text: "{\"r\":{\"k\":1}}"
  expect:
    routes:
      original:
      - text: "{\"r\":{\"k\":1}}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      split:
      - text: "{\"k\":1}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: deep scan
  processor: SplitJson
  properties:
    JsonPath Expression: "$..k"
  input:
  - text: "{\"k\":1,\"a\":[{\"k\":{\"k\":2}}]}"
  expect:
    routes:
      original:
      - text: "{\"k\":1,\"a\":[{\"k\":{\"k\":2}}]}"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
      split:
      - text: "1"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "{\"k\":2}"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
      - text: "2"
        attributes:
          fragment.count: "3"
          fragment.identifier: null
          fragment.index: "2"
          segment.original.filename: input
- name: repeated name on the way
  processor: SplitJson
  properties:
    JsonPath Expression: "$.r"
  input:
  - text: "{\"r\":[1],\"r\":[2]}"
  expect:
    routes:
      original:
      - text: "{\"r\":[1],\"r\":[2]}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      split:
      - text: "2"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: repeated names in the split object and in an element
  processor: SplitJson
  properties:
    JsonPath Expression: "$.*"
  input:
  - text: "{\"a\":1,\"b\":{\"k\":1,\"j\":2,\"k\":3},\"a\":4}"
  expect:
    routes:
      original:
      - text: "{\"a\":1,\"b\":{\"k\":1,\"j\":2,\"k\":3},\"a\":4}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      split:
      - text: "4"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "{\"k\":3,\"j\":2}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
- name: escapes
  processor: SplitJson
  properties:
    JsonPath Expression: "$"
  input:
  - text: "[\"\\u00e9\\/\\n\",{\"\\u006b\":\"\\ud83d\\ude00\\/\\u001f\"}]"
  expect:
    routes:
      original:
      - text: "[\"\\u00e9\\/\\n\",{\"\\u006b\":\"\\ud83d\\ude00\\/\\u001f\"}]"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      split:
      - text: "é/\n"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "{\"k\":\"\U0001F600/\\u001F\"}"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
- name: broken after good elements
  processor: SplitJson
  properties:
    JsonPath Expression: "$"
  input:
  - text: "[1,2,{\"k\":}]"
  - text: "[1,2] "
  - text: "[1,2"
  expect:
    routes:
      failure:
      - text: "[1,2,{\"k\":}]"
      - text: "[1,2"
      original:
      - text: "[1,2] "
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      split:
      - text: "1"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
      - text: "2"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          segment.original.filename: input
- name: line breaks and indentation
  processor: SplitJson
  properties:
    JsonPath Expression: "$"
  input:
  - text: "[\r\n\t{\r\n\t\t\"k\": [ ]\r\n\t}\r\n]\r\n"
  expect:
    routes:
      original:
      - text: "[\r\n\t{\r\n\t\t\"k\": [ ]\r\n\t}\r\n]\r\n"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      split:
      - text: "{\"k\":[]}"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: a split of a split replaces the fragment attributes
  processor: SplitJson
  properties:
    JsonPath Expression: "$"
  input:
  - text: "[1]"
    attributes:
      fragment.index: "7"
      fragment.count: "9"
      segment.original.filename: old
  expect:
    routes:
      original:
      - text: "[1]"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "7"
          segment.original.filename: old
      split:
      - text: "1"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
- name: byte order mark
  processor: SplitJson
  properties:
    JsonPath Expression: "$"
  input:
  - text: "\uFEFF[12]"
  differs: A byte-order mark is not data.
  expect:
    routes:
      original:
      - text: "\uFEFF[12]"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      split:
      - text: "12"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "0"
          segment.original.filename: input
  nifi_gives:
    routes:
      failure:
      - text: "\uFEFF[12]"
