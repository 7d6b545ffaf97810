nifi: "2.3.0"
cases:
- name: sizes include their limits
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Keep Source File: 'true'
    Minimum File Size: "2 B"
    Maximum File Size: "2 B"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect:
    routes:
      success:
      - text: "22"
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: bb
          path: "/"
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: a path filter never takes the top folder
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Keep Source File: 'true'
    Path Filter: ".*"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect:
    routes:
      success:
      - text: "333"
        attributes:
          absolute.path: "#{sandbox}/in/s/"
          filename: ccc
          path: s/
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: a path filter needs recursion
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Keep Source File: 'true'
    Path Filter: "s"
    Recurse Subdirectories: 'false'
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: "a"
          path: "/"
      - text: "22"
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: bb
          path: "/"
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: a long polling interval
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Keep Source File: 'true'
    Polling Interval: "1 hour"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  runs: 3
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: "a"
          path: "/"
      - text: "22"
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: bb
          path: "/"
      - text: "333"
        attributes:
          absolute.path: "#{sandbox}/in/s/"
          filename: ccc
          path: s/
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: invalid tiny maximum age
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Maximum File Age: "10 ms"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect: invalid
- name: invalid zero batch
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in"
    Batch Size: "0"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect: invalid
- name: invalid file for a folder
  processor: GetFile
  properties:
    Input Directory: "#{sandbox}/in/a"
  files:
    in/a:
      text: "1"
    in/bb:
      text: "22"
    in/s/ccc:
      text: "333"
  unordered: true
  then:
  - processor: UpdateAttribute
    properties:
      Delete Attributes Expression: "file\\..*"
  expect: invalid
