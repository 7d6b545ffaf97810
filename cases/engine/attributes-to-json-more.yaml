nifi: "2.3.0"
cases:
- name: order of three names
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, Attributes List: 'time,client,status'}
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{\"client\":\"\",\"time\":\"\",\"status\":\"\"}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: order of six names
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, Attributes List: 'log.client,log.time,log.method,log.target,log.status,log.size'}
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{\"log.size\":\"\",\"log.status\":\"\",\"log.time\":\"\",\"log.method\":\"\",\"log.target\":\"\",\"log.client\":\"\"}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: order with empty, repeated and wide names
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: "b,,a, ,b,é\U0001F600,Aa,BB"
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{\"\":\"\",\"Aa\":\"\",\"BB\":\"\",\"a\":\"1\",\"b\":\"\",\"é\\uD83D\\uDE00\":\"\"}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: order of many names
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, Attributes List: 'alder,birch,cedar,damson,elm,fir,ginkgo,hazel,ironwood,juniper,kapok,larch,maple'}
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{\"ironwood\":\"\",\"birch\":\"\",\"elm\":\"\",\"kapok\":\"\",\"damson\":\"\",\"juniper\":\"\",\"fir\":\"\",\"alder\":\"\",\"hazel\":\"\",\"cedar\":\"\",\"maple\":\"\",\"ginkgo\":\"\",\"larch\":\"\"}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: list of only commas
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: ",,"
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: blank list
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: " "
    Include Core Attributes: 'false'
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{\"a\":\"1\"}"
        attributes:
          "a": "1"
          mime.type: application/json
- name: every core attribute left out
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, Include Core Attributes: 'false'}
  input:
  - text: ""
    attributes:
      "a": "1"
      absolute.path: "1"
      alternate.identifier: "1"
      discard.reason: "1"
      priority: "1"
      mime.type: "1"
  expect:
    routes:
      success:
      - text: "{\"a\":\"1\"}"
        attributes:
          "a": "1"
          absolute.path: "1"
          alternate.identifier: "1"
          discard.reason: "1"
          mime.type: application/json
          priority: "1"
- name: emoji in content
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: "a"
  input:
  - text: ""
    attributes:
      "a": "é\U0001F600\x7F"
  expect:
    routes:
      success:
      - text: "{\"a\":\"é\\uD83D\\uDE00\x7F\"}"
        attributes:
          "a": "é\U0001F600\x7F"
          mime.type: application/json
- name: value ending in a comma
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: "a"
  input:
  - text: ""
    attributes:
      "a": "1,"
  expect:
    routes:
      success:
      - text: "{\"a\":\"1,\"}"
        attributes:
          "a": "1,"
          mime.type: application/json
- name: regex that also matches a listed name
  processor: AttributesToJSON
  properties:
    Destination: flowfile-content
    Attributes List: "a"
    attributes-to-json-regex: "a|b"
  input:
  - text: ""
    attributes:
      "a": "1"
      "b": "2"
  expect:
    routes:
      success:
      - text: "{\"a\":\"1\",\"b\":\"2\"}"
        attributes:
          "a": "1"
          "b": "2"
          mime.type: application/json
- name: pretty print of nothing
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, attributes-to-json-regex: zz, Pretty Print: 'true'}
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "{ }"
        attributes:
          "a": "1"
          mime.type: application/json
- name: pretty print of several
  processor: AttributesToJSON
  properties: {Destination: flowfile-content, Attributes List: 'a,b,c', Pretty Print: 'true', Null Value: 'true', JSON Handling Strategy: NESTED}
  input:
  - text: ""
    attributes:
      "a": "1"
      "b": "[[],[{\"k\":{\"j\":1,\"j\":2}}]]"
  expect:
    routes:
      success:
      - text: "{\n  \"a\" : \"1\",\n  \"b\" : [ [ ], [ {\n    \"k\" : {\n      \"j\" : 2\n    }\n  } ] ],\n  \"c\" : null\n}"
        attributes:
          "a": "1"
          "b": "[[],[{\"k\":{\"j\":1,\"j\":2}}]]"
          mime.type: application/json
- name: pretty print does not apply to an attribute
  processor: AttributesToJSON
  properties:
    Attributes List: "a"
    Pretty Print: 'true'
  input:
  - text: ""
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: ""
        attributes:
          JSONAttributes: "{\"a\":\"1\"}"
          "a": "1"
