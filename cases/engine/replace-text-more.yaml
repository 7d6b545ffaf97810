nifi: "2.3.0"
cases:
- name: variables with defaults and unknown names
  processor: ReplaceText
  properties: {Replacement Strategy: Substitute Variables, Evaluation Mode: Entire text}
  input:
  - text: "${a:-x} ${no:-x:-y} ${no} ${} ${no:-} ${a:toUpper()} ${ a } ${e:-x} ${fileSize} ${:-d}"
    attributes:
      "a": "1"
      "e": ""
  expect:
    routes:
      success:
      - text: "1 x:-y ${no} ${}  ${a:toUpper()} ${ a }  ${fileSize} d"
        attributes:
          "a": "1"
          "e": ""
- name: escaped variables
  processor: ReplaceText
  properties: {Replacement Strategy: Substitute Variables, Evaluation Mode: Entire text}
  input:
  - text: "$${a} ${a}"
    attributes:
      "a": "1"
  - text: "$$${a}"
    attributes:
      "a": "1"
  - text: "$$$${a}"
    attributes:
      "a": "1"
  - text: "$${no}"
    attributes:
      "a": "1"
  - text: "$${a"
    attributes:
      "a": "1"
  - text: "$$ $a $"
    attributes:
      "a": "1"
  - text: "${a}$${a}${a}"
    attributes:
      "a": "1"
  - text: "$${${a}}"
    attributes:
      "a": "1"
  - text: "${a}${a"
    attributes:
      "a": "1"
  - text: "$${a ${a}"
    attributes:
      "a": "1"
  expect:
    routes:
      success:
      - text: "${a} 1"
        attributes:
          "a": "1"
      - text: "$${a}"
        attributes:
          "a": "1"
      - text: "$$${a}"
        attributes:
          "a": "1"
      - text: "${no}"
        attributes:
          "a": "1"
      - text: "$${a"
        attributes:
          "a": "1"
      - text: "$$ $a $"
        attributes:
          "a": "1"
      - text: "1${a}1"
        attributes:
          "a": "1"
      - text: "${1}"
        attributes:
          "a": "1"
      - text: "1${a"
        attributes:
          "a": "1"
      - text: "${a 1"
        attributes:
          "a": "1"
- name: variables within variables
  processor: ReplaceText
  properties: {Replacement Strategy: Substitute Variables, Evaluation Mode: Entire text}
  input:
  - text: "${a} ${a}"
    attributes:
      "a": "<${b}>"
      "b": "$${c}${c}"
      "c": "3"
  - text: "${x${c}} ${no:-${c}}"
    attributes:
      "c": "3"
      x3: "y"
  expect:
    routes:
      success:
      - text: "<${c}3> <${c}3>"
        attributes:
          "a": "<${b}>"
          "b": "$${c}${c}"
          "c": "3"
      - text: "${x${c}} ${c}"
        attributes:
          "c": "3"
          x3: "y"
- name: a variable that refers to itself
  processor: ReplaceText
  properties: {Replacement Strategy: Substitute Variables, Evaluation Mode: Entire text}
  input:
  - text: "${a}"
    attributes:
      "a": "${b}"
      "b": "${a}"
  expect: failed
- name: a variable does not span lines
  processor: ReplaceText
  properties: {Replacement Strategy: Substitute Variables}
  input:
  - text: "${no:-a\nb}"
  expect:
    routes:
      success:
      - text: "${no:-a\nb}"
- name: variables over the buffer
  processor: ReplaceText
  properties:
    Maximum Buffer Size: "4 B"
    Replacement Strategy: Substitute Variables
    Evaluation Mode: Entire text
  input:
  - text: "12345"
  expect:
    routes:
      failure:
      - text: "12345"
- name: default search with no replacement ignores the buffer
  processor: ReplaceText
  properties:
    Replacement Value: ""
    Maximum Buffer Size: "4 B"
    Evaluation Mode: Entire text
  input:
  - text: "12345"
  expect:
    routes:
      success:
      - text: ""
- name: dot star keeps line endings and dollars
  processor: ReplaceText
  properties:
    Regular Expression: ".*"
    Replacement Value: "$1"
  input:
  - text: "a\r\n\nb"
  expect:
    routes:
      success:
      - text: "$1\r\n$1\n$1"
- name: a missing group at the start
  processor: ReplaceText
  properties:
    Regular Expression: "(a)"
    Replacement Value: "$2"
  input:
  - text: "a"
  expect: failed
- name: a missing group after another group
  processor: ReplaceText
  properties:
    Regular Expression: "(a)"
    Replacement Value: "$1$2"
  input:
  - text: "a"
  expect:
    routes:
      success:
      - text: "a$2"
- name: a missing group when there are none
  processor: ReplaceText
  properties:
    Regular Expression: "a"
    Replacement Value: "x$1"
  input:
  - text: "a"
  expect: failed
- name: a missing group is harmless without a match
  processor: ReplaceText
  properties:
    Regular Expression: "(z)"
    Replacement Value: "$2"
  input:
  - text: "a"
  expect:
    routes:
      success:
      - text: "a"
- name: a dollar before a letter makes everything literal
  processor: ReplaceText
  properties:
    Regular Expression: "(a)"
    Replacement Value: "$1 \\n $x $7"
  input:
  - text: "a"
  expect:
    routes:
      success:
      - text: "$1 \\n $x \\$7"
- name: an escaped dollar before a letter
  processor: ReplaceText
  properties:
    Regular Expression: "(a)"
    Replacement Value: "\\$x$1"
  input:
  - text: "a"
  expect:
    routes:
      success:
      - text: "\\$x$1"
- name: the whole match through an expression
  processor: ReplaceText
  properties:
    Regular Expression: "a+"
    Replacement Value: "${'$0':length()}"
  input:
  - {text: baab a}
  expect:
    routes:
      success:
      - {text: b2b 1}
- name: a search with an attribute and a group
  processor: ReplaceText
  properties:
    Regular Expression: "(${p})+-(\\d)"
    Replacement Value: "$2$1"
  input:
  - text: a.a.-1 ab-2
    attributes:
      "p": a.
  - text: b-3
    attributes:
      "p": "b"
  expect:
    routes:
      success:
      - text: "1a. ab-2"
        attributes:
          "p": a.
      - text: "3b"
        attributes:
          "p": "b"
- name: a search with an attribute that ends quoting
  processor: ReplaceText
  properties:
    Regular Expression: "${p}"
    Replacement Value: "X"
  input:
  - text: "a\\E.b a\\Exb"
    attributes:
      "p": "\\E."
  expect:
    routes:
      success:
      - text: "aXb a\\Exb"
        attributes:
          "p": "\\E."
- name: overlapping literal
  processor: ReplaceText
  properties:
    Regular Expression: aa
    Replacement Value: "b"
    Replacement Strategy: Literal Replace
  input:
  - text: "aaaaa\naa"
  expect:
    routes:
      success:
      - text: "bba\nb"
- name: literal with a line ending
  processor: ReplaceText
  properties:
    Regular Expression: "a\n"
    Replacement Value: "b"
    Replacement Strategy: Literal Replace
  input:
  - text: "a\na\r\n"
  expect:
    routes:
      success:
      - text: "ba\r\n"
- name: invalid empty literal
  processor: ReplaceText
  properties:
    Regular Expression: ""
    Replacement Value: "b"
    Replacement Strategy: Literal Replace
  input:
  - text: "a"
  expect: invalid
- name: lone carriage returns
  processor: ReplaceText
  properties:
    Replacement Value: "<"
    Replacement Strategy: Append
  input:
  - text: "\r\ra\r\r\n\n\r"
  expect:
    routes:
      success:
      - text: "<\r<\ra<\r<\r\n<\n<\r"
- name: lines of EBCDIC
  processor: ReplaceText
  properties:
    Regular Expression: "^b"
    Replacement Value: "é"
    Character Set: IBM037
  input:
  - {base64: gYIlgoEl}
  expect:
    routes:
      success:
      - {base64: gYIVUYEV}
- name: lines of Shift_JIS
  processor: ReplaceText
  properties:
    Regular Expression: "\\\\"
    Replacement Value: "/"
    Character Set: Shift_JIS
  input:
  - {base64: lVxcCpCF}
  expect:
    routes:
      success:
      - {base64: lVwvCpCF}
- name: UTF-16 without a match is untouched
  processor: ReplaceText
  properties:
    Regular Expression: "z"
    Replacement Value: "y"
    Character Set: UTF-16
    Evaluation Mode: Entire text
  input:
  - base64: "//5hAA=="
  expect:
    routes:
      success:
      - base64: "//5hAA=="
- name: always replace in UTF-16
  processor: ReplaceText
  properties:
    Replacement Value: "é"
    Character Set: UTF-16
    Replacement Strategy: Always Replace
    Evaluation Mode: Entire text
  input:
  - text: "x"
  expect:
    routes:
      success:
      - base64: "/v8A6Q=="
- name: undecodable bytes can be removed by name
  processor: ReplaceText
  properties:
    Regular Expression: "\\uFFFD"
    Replacement Value: ""
  input:
  - {base64: Yf9i}
  expect:
    routes:
      success:
      - {text: ab}
- name: commas outside quotes
  processor: ReplaceText
  properties:
    Regular Expression: ",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)"
    Replacement Value: "|"
  input:
  - text: "a,\"b,c\",d\n\"e,\",f\n"
  expect:
    routes:
      success:
      - text: "a|\"b,c\"|d\n\"e,\"|f\n"
- name: an attribute that the character set lacks
  processor: ReplaceText
  properties:
    Regular Expression: a
    Replacement Value: ${v}
    Character Set: ISO-8859-1
  input:
  - text: a
    attributes:
      v: €
  differs: Data that the character set lacks fails.
  expect: failed
  nifi_gives:
    routes:
      success:
      - text: '?'
        attributes:
          v: €
- name: broken UTF-16
  processor: ReplaceText
  properties:
    Regular Expression: a
    Replacement Value: b
    Character Set: UTF-16BE
  input:
  - base64: AGHYAA==
  differs: Bytes that are not valid in a multi-byte character set fail.
  expect: failed
  nifi_gives:
    routes:
      success:
      - base64: AGL//Q==
- name: a catastrophic search that cannot match
  processor: ReplaceText
  properties:
    Regular Expression: ^(a+)+$
    Replacement Value: b
  input:
  - text: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!
  expect:
    routes:
      success:
      - text: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!
