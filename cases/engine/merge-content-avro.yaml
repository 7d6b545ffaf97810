nifi: "2.3.0"
cases:
- name: Avro same schema
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgIwMTIzNDU2Nzg5YWJjZGVm}
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgQwMTIzNDU2Nzg5YWJjZGVm}
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro other schema
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgIwMTIzNDU2Nzg5YWJjZGVm}
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm0iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgQwMTIzNDU2Nzg5YWJjZGVm}
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro other codec
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgIwMTIzNDU2Nzg5YWJjZGVm}
  - base64: "T2JqAQQUYXZyby5jb2RlYw5kZWZsYXRlFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCBmMBADAxMjM0NTY3ODlhYmNkZWY="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro not Avro
  processor: MergeContent
  properties: {Merge Format: Avro}
  input:
  - {base64: T2JqAQQUYXZyby5jb2RlYwhudWxsFmF2cm8uc2NoZW1hkgF7InR5cGUiOiAicmVjb3JkIiwgIm5hbWUiOiAiciIsICJmaWVsZHMiOiBbeyJuYW1lIjogIm4iLCAidHlwZSI6ICJpbnQifV19ADAxMjM0NTY3ODlhYmNkZWYCAgIwMTIzNDU2Nzg5YWJjZGVm}
  - {text: text}
  compare: none
  expect:
    routes:
      failure:
      - {}
      - {}
- name: Avro Keep Only Common Metadata
  processor: MergeContent
  properties: {Merge Format: Avro, mergecontent-metadata-strategy: Keep Only Common Metadata}
  input:
  - base64: "T2JqAQYCbQJ4FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogInIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQAwMTIzNDU2Nzg5YWJjZGVmAgICMDEyMzQ1Njc4OWFiY2RlZg=="
  - base64: "T2JqAQYCbQJ5FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogInIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQAwMTIzNDU2Nzg5YWJjZGVmAgIEMDEyMzQ1Njc4OWFiY2RlZg=="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      failure:
      - {}
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
- name: Avro Ignore Metadata
  processor: MergeContent
  properties: {Merge Format: Avro, mergecontent-metadata-strategy: Ignore Metadata}
  input:
  - base64: "T2JqAQYCbQJ4FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogInIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQAwMTIzNDU2Nzg5YWJjZGVmAgICMDEyMzQ1Njc4OWFiY2RlZg=="
  - base64: "T2JqAQYCbQJ5FGF2cm8uY29kZWMIbnVsbBZhdnJvLnNjaGVtYZIBeyJ0eXBlIjogInJlY29yZCIsICJuYW1lIjogInIiLCAiZmllbGRzIjogW3sibmFtZSI6ICJuIiwgInR5cGUiOiAiaW50In1dfQAwMTIzNDU2Nzg5YWJjZGVmAgIEMDEyMzQ1Njc4OWFiY2RlZg=="
  compare: none
  differs: StandardProcessSession in 2.11 names a child of many parents by its uuid.
  expect:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
          filename: null
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
  nifi_gives:
    routes:
      merged:
      - attributes:
          merge.bin.age: null
          merge.count: "2"
          merge.reason: MIN_THRESHOLDS_REACHED
          mime.type: application/avro-binary
      original:
      - attributes: {merge.uuid: null}
      - attributes: {merge.uuid: null}
