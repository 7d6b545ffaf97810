nifi: "2.3.0"
cases:
- name: below a file
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
  input:
  - text: old
    attributes:
      "f": a/b
  files:
    "a":
      text: "1"
  expect:
    routes:
      not.found:
      - text: old
        attributes:
          "f": a/b
    files:
      "a":
        text: "1"
- name: in a missing folder
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
  input:
  - text: old
    attributes:
      "f": no/b
  files:
    "a":
      text: "1"
  expect:
    routes:
      not.found:
      - text: old
        attributes:
          "f": no/b
    files:
      "a":
        text: "1"
- name: twice without completion
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
  input:
  - text: old
    attributes:
      "f": "a"
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          "f": "a"
      - text: "1"
        attributes:
          "f": "a"
    files:
      "a":
        text: "1"
- name: moved to a new deep folder
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
    Move Destination Directory: "#{sandbox}/done/${f}/x"
  input:
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          "f": "a"
    files:
      done/a/x/a:
        text: "1"
- name: moved before a second fetch
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
    Move Destination Directory: "#{sandbox}/done"
  input:
  - text: old
    attributes:
      "f": "a"
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
  expect:
    routes:
      not.found:
      - text: old
        attributes:
          "f": "a"
      success:
      - text: "1"
        attributes:
          "f": "a"
    files:
      done/a:
        text: "1"
- name: keep existing
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
    Move Destination Directory: "#{sandbox}/done"
    Move Conflict Strategy: Keep Existing
  input:
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
    done/a: {text: earlier}
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          "f": "a"
    files:
      done/a: {text: earlier}
- name: two of one name under Fail
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
    Move Destination Directory: "#{sandbox}/done"
    Move Conflict Strategy: Fail
  input:
  - text: old
    attributes:
      "f": x/a
  - text: old
    attributes:
      "f": y/a
  files:
    x/a:
      text: "1"
    y/a:
      text: "2"
  expect:
    routes:
      failure:
      - text: old
        attributes:
          "f": y/a
      success:
      - text: "1"
        attributes:
          "f": x/a
    files:
      done/a:
        text: "1"
      y/a:
        text: "2"
- name: two of one name under Replace File
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
    Move Destination Directory: "#{sandbox}/done"
    Move Conflict Strategy: Replace File
  input:
  - text: old
    attributes:
      "f": x/a
  - text: old
    attributes:
      "f": y/a
  files:
    x/a:
      text: "1"
    y/a:
      text: "2"
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          "f": x/a
      - text: "2"
        attributes:
          "f": y/a
    files:
      done/a:
        text: "2"
- name: two spellings of one file
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Delete File
  input:
  - text: old
    attributes:
      "f": "a"
  - text: old
    attributes:
      "f": "./a"
  files:
    "a":
      text: "1"
  expect:
    routes:
      not.found:
      - text: old
        attributes:
          "f": "./a"
      success:
      - text: "1"
        attributes:
          "f": "a"
    files: {}
- name: move folder without a move
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Move Destination Directory: "#{sandbox}/done"
  input:
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          "f": "a"
    files:
      "a":
        text: "1"
- name: invalid move without a folder
  processor: FetchFile
  properties:
    File to Fetch: "#{sandbox}/${f}"
    Completion Strategy: Move File
  input:
  - text: old
    attributes:
      "f": "a"
  files:
    "a":
      text: "1"
  expect: invalid
