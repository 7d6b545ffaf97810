nifi: "2.3.0"
cases:
- name: an exact match tries every alternative
  processor: RouteOnContent
  properties:
    hit: "a|ab"
  input:
  - {text: ab}
  - {text: abc}
  expect:
    routes:
      hit:
      - text: ab
        attributes: {RouteOnContent.Route: hit}
      unmatched:
      - text: abc
        attributes: {RouteOnContent.Route: unmatched}
- name: a repeat follows an attribute
  processor: RouteOnContent
  properties:
    hit: "${w}+"
  input:
  - text: abb
    attributes:
      "w": ab
  - text: abab
    attributes:
      "w": ab
  expect: invalid
- name: UTF-16
  processor: RouteOnContent
  properties:
    Character Set: UTF-16
    hit: "é"
  input:
  - base64: "//7pAA=="
  - base64: "AOk="
  expect:
    routes:
      hit:
      - base64: "//7pAA=="
        attributes: {RouteOnContent.Route: hit}
      - base64: "AOk="
        attributes: {RouteOnContent.Route: hit}
- name: a route called failure
  processor: RouteOnContent
  properties:
    failure: "a"
  input:
  - text: "a"
  - text: "b"
  expect:
    routes:
      failure:
      - text: "a"
        attributes: {RouteOnContent.Route: failure}
      unmatched:
      - text: "b"
        attributes: {RouteOnContent.Route: unmatched}
- name: invalid route called unmatched
  processor: RouteOnContent
  properties:
    unmatched: "a"
  input:
  - text: "a"
  expect: invalid
