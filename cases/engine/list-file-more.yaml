nifi: "2.3.0"
cases:
- name: a path filter can take the top folder
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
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
      - text: ""
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: bb
      - text: ""
        attributes:
          absolute.path: "#{sandbox}/in/s/"
          filename: ccc
          path: s/
      - text: ""
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: "a"
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: sizes include their limits
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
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
      - text: ""
        attributes:
          absolute.path: "#{sandbox}/in/"
          filename: bb
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: too young
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    Minimum File Age: "1 hour"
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
    routes: {}
    files:
      in/a:
        text: "1"
      in/bb:
        text: "22"
      in/s/ccc:
        text: "333"
- name: invalid location
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: none
    Input Directory Location: Moon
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
- name: invalid strategy
  processor: ListFile
  properties:
    Input Directory: "#{sandbox}/in"
    listing-strategy: time-window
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
