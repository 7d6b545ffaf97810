nifi: "2.3.0"
cases:
- name: lone carriage returns
  processor: SplitText
  properties:
    Line Split Count: "2"
  input:
  - text: "a\rb\r\rc\r"
  expect:
    routes:
      original:
      - text: "a\rb\r\rc\r"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      splits:
      - text: "a\rb"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "3"
          segment.original.filename: input
          text.line.count: "2"
      - text: "\rc"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "2"
          fragment.size: "2"
          segment.original.filename: input
          text.line.count: "1"
- name: blank lines between others
  processor: SplitText
  properties:
    Line Split Count: "4"
  input:
  - text: "a\n\nb\n\n\n\n\n\n"
  expect:
    routes:
      original:
      - text: "a\n\nb\n\n\n\n\n\n"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      splits:
      - text: "a\n\nb"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "4"
          segment.original.filename: input
          text.line.count: "2"
- name: header and blank lines, trimmed
  processor: SplitText
  properties:
    Line Split Count: "1"
    Header Line Count: "1"
  input:
  - text: "h\r\n\r\n1\r\n"
  expect:
    routes:
      original:
      - text: "h\r\n\r\n1\r\n"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      splits:
      - text: "h"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "1"
          segment.original.filename: input
          text.line.count: "0"
      - text: "h\r\n1"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "2"
          fragment.size: "4"
          segment.original.filename: input
          text.line.count: "1"
- name: a blank header
  processor: SplitText
  properties:
    Line Split Count: "1"
    Header Line Count: "1"
  input:
  - text: "\n1\n"
  expect:
    routes:
      original:
      - text: "\n1\n"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      splits:
      - text: "\n1"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "2"
          segment.original.filename: input
          text.line.count: "1"
- name: empty content with a header
  processor: SplitText
  properties:
    Line Split Count: "1"
    Header Line Count: "1"
  input:
  - text: ""
  expect:
    routes:
      original:
      - text: ""
        attributes:
          fragment.count: "0"
          fragment.identifier: null
- name: every line has the marker
  processor: SplitText
  properties:
    Line Split Count: "1"
    Header Line Marker Characters: "#"
  input:
  - text: "#a\n#b\n"
  expect:
    routes:
      original:
      - text: "#a\n#b\n"
        attributes:
          fragment.count: "1"
          fragment.identifier: null
      splits:
      - text: "#a\n#b"
        attributes:
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "5"
          segment.original.filename: input
          text.line.count: "0"
- name: marker and several lines
  processor: SplitText
  properties:
    Line Split Count: "2"
    Header Line Marker Characters: "#"
  input:
  - text: "#a\n1\n2\n3\n"
  expect:
    routes:
      original:
      - text: "#a\n1\n2\n3\n"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      splits:
      - text: "#a\n1\n2"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "6"
          segment.original.filename: input
          text.line.count: "2"
      - text: "#a\n3"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "2"
          fragment.size: "4"
          segment.original.filename: input
          text.line.count: "1"
- name: a blank line overflows
  processor: SplitText
  properties:
    Line Split Count: "0"
    Maximum Fragment Size: "4 B"
  input:
  - text: "abc\n\nd\n\n"
  expect:
    routes:
      original:
      - text: "abc\n\nd\n\n"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
      splits:
      - text: abc
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "3"
          segment.original.filename: input
          text.line.count: "1"
      - text: "\nd"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "2"
          fragment.size: "2"
          segment.original.filename: input
          text.line.count: "2"
- name: a split is split again
  processor: SplitText
  properties:
    Line Split Count: "1"
  input:
  - text: "a\nb"
    attributes:
      fragment.count: "9"
      fragment.index: "4"
      text.line.count: "2"
      fragment.identifier: old
  expect:
    routes:
      original:
      - text: "a\nb"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "4"
          text.line.count: "2"
      splits:
      - text: "a"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "1"
          fragment.size: "1"
          segment.original.filename: input
          text.line.count: "1"
      - text: "b"
        attributes:
          fragment.count: "2"
          fragment.identifier: null
          fragment.index: "2"
          fragment.size: "1"
          segment.original.filename: input
          text.line.count: "1"
- name: invalid without count or size
  processor: SplitText
  properties:
    Line Split Count: "0"
  input:
  - text: "a"
  expect: invalid
- name: mixed line endings
  processor: SplitText
  properties:
    Line Split Count: '2'
  input:
  - text: "ab\n\r\nc"
  differs: Only line endings are trimmed, never text.
  expect:
    routes:
      original:
      - text: "ab\n\r\nc"
        attributes:
          fragment.count: '2'
          fragment.identifier: null
      splits:
      - text: ab
        attributes:
          fragment.count: '2'
          fragment.identifier: null
          fragment.index: '1'
          fragment.size: '2'
          segment.original.filename: input
          text.line.count: '1'
      - text: c
        attributes:
          fragment.count: '2'
          fragment.identifier: null
          fragment.index: '2'
          fragment.size: '1'
          segment.original.filename: input
          text.line.count: '1'
  nifi_gives:
    routes:
      original:
      - text: "ab\n\r\nc"
        attributes:
          fragment.count: '2'
          fragment.identifier: null
      splits:
      - text: a
        attributes:
          fragment.count: '2'
          fragment.identifier: null
          fragment.index: '1'
          fragment.size: '1'
          segment.original.filename: input
          text.line.count: '1'
      - text: c
        attributes:
          fragment.count: '2'
          fragment.identifier: null
          fragment.index: '2'
          fragment.size: '1'
          segment.original.filename: input
          text.line.count: '1'
