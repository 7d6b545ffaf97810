nifi: "2.3.0"
cases:
- name: an identical file is still a conflict
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: "a"
  files:
    out/a:
      text: "x"
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: "a"
    files:
      out/a:
        text: "x"
- name: the same file twice is a conflict
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: "a"
  - text: "x"
    attributes:
      filename: "a"
  files: {}
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: "a"
      success:
      - text: "x"
        attributes:
          filename: "a"
    files:
      out/a:
        text: "x"
- name: replacing in a full folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Maximum File Count: "1"
    Conflict Resolution Strategy: replace
  input:
  - text: new
    attributes:
      filename: "a"
  - text: "2"
    attributes:
      filename: "b"
  files:
    out/a: {text: old}
  expect:
    routes:
      failure:
      - text: "2"
        attributes:
          filename: "b"
      success:
      - text: new
        attributes:
          filename: "a"
    files:
      out/a: {text: new}
- name: ignoring in a full folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Maximum File Count: "1"
    Conflict Resolution Strategy: ignore
  input:
  - text: new
    attributes:
      filename: "a"
  files:
    out/a: {text: old}
    out/b: {text: old}
  expect:
    routes:
      failure:
      - text: new
        attributes:
          filename: "a"
    files:
      out/a: {text: old}
      out/b: {text: old}
- name: folders and hidden files count
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Maximum File Count: "2"
  input:
  - text: new
    attributes:
      filename: "a"
  files:
    out/s/x:
      text: "1"
    out/.h:
      text: "1"
  expect:
    routes:
      failure:
      - text: new
        attributes:
          filename: "a"
    files:
      out/.h:
        text: "1"
      out/s/x:
        text: "1"
- name: count of zero
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Maximum File Count: "0"
  input:
  - text: new
    attributes:
      filename: "a"
  files: {}
  expect:
    routes:
      failure:
      - text: new
        attributes:
          filename: "a"
    files: {}
- name: negative count
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Maximum File Count: "-1"
  input:
  - text: new
    attributes:
      filename: "a"
  files: {}
  expect:
    routes:
      failure:
      - text: new
        attributes:
          filename: "a"
    files: {}
- name: name of a folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: "s"
  files:
    out/s/k:
      text: "1"
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: "s"
    files:
      out/s/k:
        text: "1"
- name: replacing a folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Conflict Resolution Strategy: replace
  input:
  - text: "x"
    attributes:
      filename: "s"
  files:
    out/s/k:
      text: "1"
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: "s"
    files:
      out/s/k:
        text: "1"
- name: name that climbs
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: "../a"
  files: {}
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: "../a"
    files: {}
- name: name with a leading dot folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: "./a"
  files: {}
  expect:
    routes:
      success:
      - text: "x"
        attributes:
          filename: "./a"
    files:
      out/a:
        text: "x"
- name: hidden and odd names
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "1"
    attributes:
      filename: ".h"
  - text: "2"
    attributes:
      filename: "é 字%?#"
  - text: "3"
    attributes:
      filename: "..a"
  - text: "4"
    attributes:
      filename: "a\\b"
  files: {}
  expect:
    routes:
      success:
      - text: "1"
        attributes:
          filename: ".h"
      - text: "2"
        attributes:
          filename: "é 字%?#"
      - text: "3"
        attributes:
          filename: "..a"
      - text: "4"
        attributes:
          filename: "a\\b"
    files:
      out/..a:
        text: "3"
      out/.h:
        text: "1"
      "out/a\\b":
        text: "4"
      "out/é 字%?#":
        text: "2"
- name: empty name
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "x"
    attributes:
      filename: ""
  files: {}
  expect:
    routes:
      failure:
      - text: "x"
        attributes:
          filename: ""
    files: {}
- name: literal parent in the folder
  processor: PutFile
  properties:
    Directory: "#{sandbox}/${d}/../out"
  input:
  - text: "x"
    attributes:
      filename: "a"
      "d": in
  files:
    in/k:
      text: "1"
  expect:
    routes:
      success:
      - text: "x"
        attributes:
          "d": in
          filename: "a"
    files:
      in/k:
        text: "1"
      out/a:
        text: "x"
- name: bad time
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Last Modified Time: yesterday
  input:
  - text: "x"
    attributes:
      filename: "a"
  files: {}
  expect:
    routes:
      success:
      - text: "x"
        attributes:
          filename: "a"
    files:
      out/a:
        text: "x"
- name: blank stamps
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Last Modified Time: "${no}"
    Permissions: "${no}"
    Owner: "${no}"
    Group: "${no}"
  input:
  - text: "x"
    attributes:
      filename: "a"
  files: {}
  expect:
    routes:
      success:
      - text: "x"
        attributes:
          filename: "a"
    files:
      out/a:
        text: "x"
- name: computed permissions that make no sense
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Permissions: "${p}"
  input:
  - text: "x"
    attributes:
      filename: "a"
      "p": "0640"
  files: {}
  expect:
    routes:
      success:
      - text: "x"
        attributes:
          filename: "a"
          "p": "0640"
    files:
      out/a:
        text: "x"
- name: invalid four digit permissions
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
    Permissions: "0640"
  input:
  - text: "x"
    attributes:
      filename: "a"
  files: {}
  expect: invalid
- name: folder that fails to evaluate
  processor: PutFile
  properties:
    Directory: "#{sandbox}/${literal(1):divide(0)}"
  input:
  - text: "x"
    attributes:
      filename: "a"
  files: {}
  expect: failed
- name: many files with one conflict
  processor: PutFile
  properties:
    Directory: "#{sandbox}/out"
  input:
  - text: "0"
    attributes: {filename: f0}
  - text: "1"
    attributes: {filename: f1}
  - text: "2"
    attributes: {filename: f2}
  - text: "3"
    attributes: {filename: f3}
  - text: "4"
    attributes: {filename: f4}
  - text: "5"
    attributes: {filename: f5}
  - text: "6"
    attributes: {filename: f6}
  - text: "7"
    attributes: {filename: f7}
  - text: "8"
    attributes: {filename: f8}
  - text: "9"
    attributes: {filename: f9}
  - text: "10"
    attributes: {filename: f10}
  - text: "11"
    attributes: {filename: f11}
  - text: "12"
    attributes: {filename: f12}
  - text: "13"
    attributes: {filename: f13}
  - text: "14"
    attributes: {filename: f14}
  - text: "15"
    attributes: {filename: f15}
  - text: "16"
    attributes: {filename: f16}
  - text: "17"
    attributes: {filename: f17}
  - text: "18"
    attributes: {filename: f0}
  files: {}
  expect:
    routes:
      failure:
      - text: "18"
        attributes: {filename: f0}
      success:
      - text: "0"
        attributes: {filename: f0}
      - text: "1"
        attributes: {filename: f1}
      - text: "2"
        attributes: {filename: f2}
      - text: "3"
        attributes: {filename: f3}
      - text: "4"
        attributes: {filename: f4}
      - text: "5"
        attributes: {filename: f5}
      - text: "6"
        attributes: {filename: f6}
      - text: "7"
        attributes: {filename: f7}
      - text: "8"
        attributes: {filename: f8}
      - text: "9"
        attributes: {filename: f9}
      - text: "10"
        attributes: {filename: f10}
      - text: "11"
        attributes: {filename: f11}
      - text: "12"
        attributes: {filename: f12}
      - text: "13"
        attributes: {filename: f13}
      - text: "14"
        attributes: {filename: f14}
      - text: "15"
        attributes: {filename: f15}
      - text: "16"
        attributes: {filename: f16}
      - text: "17"
        attributes: {filename: f17}
    files:
      out/f0:
        text: "0"
      out/f1:
        text: "1"
      out/f10:
        text: "10"
      out/f11:
        text: "11"
      out/f12:
        text: "12"
      out/f13:
        text: "13"
      out/f14:
        text: "14"
      out/f15:
        text: "15"
      out/f16:
        text: "16"
      out/f17:
        text: "17"
      out/f2:
        text: "2"
      out/f3:
        text: "3"
      out/f4:
        text: "4"
      out/f5:
        text: "5"
      out/f6:
        text: "6"
      out/f7:
        text: "7"
      out/f8:
        text: "8"
      out/f9:
        text: "9"
