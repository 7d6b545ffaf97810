nifi: "2.3.0"
cases:
- name: uuid cannot be set
  processor: UpdateAttribute
  properties:
    uuid: "x"
  input:
  - text: "a"
    attributes:
      "n": "4"
  then:
  - processor: UpdateAttribute
    properties:
      length: "${uuid:length()}"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          length: "36"
          "n": "4"
- name: delete by a computed pattern
  processor: UpdateAttribute
  properties:
    Delete Attributes Expression: "${p}"
  input:
  - text: "a"
    attributes:
      "p": "a|p"
      "a": "1"
      "b": "2"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          "b": "2"
- name: delete by a bad computed pattern
  processor: UpdateAttribute
  properties:
    Delete Attributes Expression: "${p}"
  input:
  - text: "a"
    attributes:
      "p": "("
  expect: failed
- name: empty delete pattern
  processor: UpdateAttribute
  properties:
    Delete Attributes Expression: ""
  input:
  - text: "a"
    attributes:
      "n": "4"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          "n": "4"
- name: delete pattern that is a test
  processor: UpdateAttribute
  properties:
    Delete Attributes Expression: "${n:gt(3)}"
  input:
  - text: "a"
    attributes:
      "n": "4"
  expect: invalid
- name: a counter
  processor: UpdateAttribute
  properties:
    Store State: Store state locally
    Stateful Variables Initial Value: "0"
    "c": "${getStateValue('c'):plus(1)}"
  input:
  - text: "a"
  - text: "b"
  - text: "c"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          "c": "1"
      - text: "b"
        attributes:
          "c": "2"
      - text: "c"
        attributes:
          "c": "3"
- name: state of another name is null
  processor: UpdateAttribute
  properties:
    Store State: Store state locally
    Stateful Variables Initial Value: "0"
    "c": "${getStateValue('x'):isNull()}"
  input:
  - text: "a"
    attributes:
      "n": "4"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          "c": 'true'
          "n": "4"
- name: empty initial value
  processor: UpdateAttribute
  properties:
    Store State: Store state locally
    Stateful Variables Initial Value: ""
    "c": "${getStateValue('c'):append('x')}"
  input:
  - text: "a"
  - text: "b"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          "c": "x"
      - text: "b"
        attributes:
          "c": xx
- name: copies see the same state
  processor: UpdateAttribute
  properties:
    Store State: Store state locally
    Stateful Variables Initial Value: "0"
    "c": "${getStateValue('c'):plus(1)}"
  input:
  - text: "a"
    attributes:
      "n": "4"
  - text: "b"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_CLONE</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value>1</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>x</name></rules><rules><actions><attribute>k</attribute><id>2ak</id><value>2</value></actions><conditions><expression>${n:gt(3)}</expression><id>2c0</id></conditions><id>2</id><name>y</name></rules></criteria>"
  unordered: true
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "x"
          "c": "1"
          "k": "1"
          "n": "4"
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "y"
          "c": "1"
          "k": "2"
          "n": "4"
      - text: "b"
        attributes:
          UpdateAttribute.matchedRule: "x"
          "c": "2"
          "k": "1"
          "n": "4"
      - text: "b"
        attributes:
          UpdateAttribute.matchedRule: "y"
          "c": "2"
          "k": "2"
          "n": "4"
- name: an overridden property is not evaluated
  processor: UpdateAttribute
  properties:
    "k": "${n:divide(0)}"
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value>v</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>r</name></rules></criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "r"
          "k": "v"
          "n": "4"
- name: spaces in a rule
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value> v </value></actions><actions><attribute>b</attribute><id>1ab</id><value>  </value></actions><actions><attribute>e</attribute><id>1ae</id><value></value></actions><actions><attribute>c</attribute><id>1ac</id><value><![CDATA[<x>]]> &amp; y</value></actions><conditions><expression> ${n:gt(3)} </expression><id>1c0</id></conditions><id>1</id><name> r </name></rules></criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: " r "
          "b": "  "
          "c": "<x> & y"
          "e": ""
          "k": " v "
          "n": "4"
- name: "a rule's delete replaces the property's"
  processor: UpdateAttribute
  properties:
    Delete Attributes Expression: "a"
  input:
  - text: "a"
    attributes:
      "n": "4"
      "a": "1"
      "b": "2"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>Delete Attributes Expression</attribute><id>1aDelete Attributes Expression</id><value>b</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>r</name></rules></criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "r"
          "a": "1"
          "n": "4"
- name: "an expression in a rule's name"
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value>v</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>r${n}</name></rules></criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: r4
          "k": "v"
          "n": "4"
- name: a parameter in a rule
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value>#{sandbox}</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>r</name></rules></criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "r"
          "k": "#{sandbox}"
          "n": "4"
- name: indented rules with a declaration and comments
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<?xml version=\"1.0\"?>\n<criteria>\n  <flowFilePolicy>USE_ORIGINAL</flowFilePolicy>\n  <rules>\n  <actions>\n  <attribute>k</attribute>\n  <id>1ak</id>\n  <value>v</value>\n  </actions>\n  <conditions>\n  <expression>${n:gt(3)}</expression>\n  <id>1c0</id>\n  </conditions>\n  <comments>why</comments>\n  <id>1</id>\n  <name>r</name>\n  </rules>\n  </criteria>"
  expect:
    routes:
      success:
      - text: "a"
        attributes:
          UpdateAttribute.matchedRule: "r"
          "k": "v"
          "n": "4"
- name: invalid rule without actions
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name>r</name></rules></criteria>"
  expect: invalid
- name: invalid rule without a name
  processor: UpdateAttribute
  properties: {}
  input:
  - text: "a"
    attributes:
      "n": "4"
  annotation: "<criteria><flowFilePolicy>USE_ORIGINAL</flowFilePolicy><rules><actions><attribute>k</attribute><id>1ak</id><value>v</value></actions><conditions><expression>${n:gt(3)}</expression><id>1c0</id></conditions><id>1</id><name> </name></rules></criteria>"
  expect: invalid
- name: invalid blank attribute name
  processor: UpdateAttribute
  properties:
    " ": "v"
  input:
  - text: "a"
    attributes:
      "n": "4"
  expect: invalid
