nifi: "2.3.0"
cases:
- name: unique binary
  processor: GenerateFlowFile
  properties:
    filename: made
    File Size: "5000 B"
    Data Format: Binary
    Unique FlowFiles: 'true'
    Batch Size: "2"
    path: "./"
  compare: none
  then:
  - processor: UpdateAttribute
    properties:
      size: "${fileSize}"
  expect:
    routes:
      success:
      - attributes:
          filename: made
          size: "5000"
      - attributes:
          filename: made
          size: "5000"
- name: large shared text
  processor: GenerateFlowFile
  properties:
    filename: made
    File Size: "1.5 MB"
    Batch Size: "2"
    path: "./"
  compare: none
  then:
  - processor: UpdateAttribute
    properties:
      size: "${fileSize}"
  runs: 2
  expect:
    routes:
      success:
      - attributes:
          filename: made
          size: "1572864"
      - attributes:
          filename: made
          size: "1572864"
      - attributes:
          filename: made
          size: "1572864"
      - attributes:
          filename: made
          size: "1572864"
- name: text cannot see attributes
  processor: GenerateFlowFile
  properties:
    filename: made
    generate-ff-custom-text: "<${k}${filename}>"
    "k": "v"
    path: "./"
  expect:
    routes:
      success:
      - text: "<>"
        attributes:
          filename: made
          "k": "v"
- name: text that evaluates to nothing
  processor: GenerateFlowFile
  properties:
    filename: made
    generate-ff-custom-text: "${nope}"
    File Size: "5 B"
    path: "./"
  expect:
    routes:
      success:
      - text: ""
        attributes: {filename: made}
- name: attribute that fails to evaluate
  processor: GenerateFlowFile
  properties:
    filename: made
    "k": "${literal(1):divide(0)}"
    path: "./"
  expect: failed
- name: invalid empty text
  processor: GenerateFlowFile
  properties:
    filename: made
    generate-ff-custom-text: ""
    path: "./"
  expect: invalid
- name: invalid character set
  processor: GenerateFlowFile
  properties:
    filename: made
    character-set: nope
    path: "./"
  expect: invalid
