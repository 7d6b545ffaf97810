nifi: "2.3.0"
cases:
- name: repeating named groups
  processor: ExtractText
  properties:
    Enable named group support: 'true'
    Enable repeating capture group: 'true'
    "x": "(?<k>\\w)=(?<v>\\d?)"
  input:
  - text: "a=1 b= c=3"
  expect:
    routes:
      matched:
      - text: "a=1 b= c=3"
        attributes:
          "x": "a=1"
          x.k: "a"
          x.k.1: "b"
          x.k.2: "c"
          x.v: "1"
          x.v.2: "3"
- name: named support with no groups
  processor: ExtractText
  properties:
    Enable named group support: 'true'
    "x": "\\d*"
  input:
  - text: "12a"
  - text: "a"
  expect:
    routes:
      matched:
      - text: "12a"
        attributes:
          "x": "12"
      - text: "a"
        attributes:
          "x": ""
- name: named whole match is not cut
  processor: ExtractText
  properties:
    Enable named group support: 'true'
    Maximum Capture Group Length: "2"
    "x": "(?<k>\\w+)"
  input:
  - {text: abcd}
  expect:
    routes:
      matched:
      - text: abcd
        attributes:
          "x": abcd
          x.k: ab
- name: named group that is empty
  processor: ExtractText
  properties:
    Enable named group support: 'true'
    Include Capture Group 0: 'false'
    "x": "a(?<k>z*)"
  input:
  - text: "a"
  expect:
    routes:
      unmatched:
      - text: "a"
- name: named groups beside a look-behind
  processor: ExtractText
  properties:
    Enable named group support: 'true'
    "x": "(?<=:)(?<k>\\w)(?<!z)"
  input:
  - text: "a:b"
  expect:
    routes:
      matched:
      - text: "a:b"
        attributes:
          "x": "b"
          x.k: "b"
- name: repeating after an empty first match
  processor: ExtractText
  properties:
    Enable repeating capture group: 'true'
    "x": "(\\d*)"
  input:
  - {text: a1b2}
  expect:
    routes:
      matched:
      - text: a1b2
        attributes:
          x.2: "1"
          x.4: "2"
- name: forty groups
  processor: ExtractText
  properties:
    Include Capture Group 0: 'false'
    "x": "(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(a)"
  input:
  - text: "a"
  expect:
    routes:
      matched:
      - text: "a"
        attributes:
          x.40: "a"
- name: invalid forty-one groups
  processor: ExtractText
  properties:
    "x": "(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(z?)(a)"
  input:
  - text: "a"
  expect: invalid
- name: invalid regex
  processor: ExtractText
  properties:
    "x": "(a"
  input:
  - text: "a"
  expect: invalid
- name: invalid capture length
  processor: ExtractText
  properties:
    Maximum Capture Group Length: "0"
    "x": "(a)"
  input:
  - text: "a"
  expect: invalid
- name: empty buffer
  processor: ExtractText
  properties:
    Maximum Buffer Size: "0 B"
    "x": "(a)"
  input:
  - text: "a"
  expect:
    routes:
      unmatched:
      - text: "a"
- name: dot matches line endings
  processor: ExtractText
  properties:
    Enable DOTALL Mode: 'true'
    "x": "a(.*)"
  input:
  - text: "a\r\nb\n"
  expect:
    routes:
      matched:
      - text: "a\r\nb\n"
        attributes:
          "x": "\r\nb\n"
          x.0: "a\r\nb\n"
          x.1: "\r\nb\n"
- name: the first attribute may be filename
  processor: ExtractText
  properties:
    filename: "name=(\\S+)"
  input:
  - text: "name=a.txt"
  expect:
    routes:
      matched:
      - text: "name=a.txt"
        attributes:
          filename: a.txt
          filename.0: "name=a.txt"
          filename.1: a.txt
