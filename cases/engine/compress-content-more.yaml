nifi: "2.3.0"
cases:
- name: snappy round trip
  processor: CompressContent
  properties: {Compression Format: snappy}
  input:
  - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
  - text: ""
  then:
  - processor: CompressContent
    properties: {Mode: decompress, Compression Format: snappy}
  expect:
    routes:
      success:
      - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
      - text: ""
- name: snappy-hadoop bytes
  processor: CompressContent
  properties: {Compression Format: snappy-hadoop}
  input:
  - {text: mill}
  - text: ""
  expect:
    routes:
      success:
      - text: "\0\0\0\x04\0\0\0\x06\x04\fmill"
        attributes: {mime.type: application/x-snappy-hadoop}
      - text: ""
        attributes: {mime.type: application/x-snappy-hadoop}
- name: snappy bytes
  processor: CompressContent
  properties: {Compression Format: snappy}
  input:
  - {text: mill}
  - text: ""
  expect:
    routes:
      success:
      - base64: "glNOQVBQWQAAAAABAAAAAQAAAAYEDG1pbGw="
        attributes: {mime.type: application/x-snappy}
      - base64: "glNOQVBQWQAAAAABAAAAAQ=="
        attributes: {mime.type: application/x-snappy}
- name: snappy-hadoop by mime type
  processor: CompressContent
  properties: {Mode: decompress}
  input:
  - text: "x"
    attributes: {mime.type: application/x-snappy-hadoop}
  expect:
    routes:
      failure:
      - text: "x"
        attributes: {mime.type: application/x-snappy-hadoop}
- name: bzip2 streams joined
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: bzip2}
  input:
  - {base64: QlpoOTFBWSZTWbtwGxAAAAEBAAIBoAAhmBmBYXckU4UJC7cBsQBCWmg5MUFZJlNZzdyNmgAAAIGAAACEgCAAIZgZhGF3JFOFCQzdyNmg}
  expect:
    routes:
      success:
      - {text: onetwo}
- name: lzma streams joined
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: lzma}
  input:
  - base64: "XQAAgAD//////////wA3m4jeWCP///c8QABdAACAAP//////////ADodyix3Y///94AAAA=="
  differs: Joined streams are all decompressed.
  expect:
    routes:
      success:
      - {text: onetwo}
  nifi_gives:
    routes:
      success:
      - {text: one}
- name: xz with padding
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: xz-lzma2}
  input:
  - base64: "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4ABZABBdADaaSeqozIM4cEPhlox1QAAAn9bQ+Dr3VMEAASxab2YJkh+2830BAAAAAARZWgAAAAAAAAAA"
  expect:
    routes:
      success:
      - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
- name: lz4 skippable frame
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: lz4-framed}
  input:
  - base64: "UCpNGAIAAABhYgQiTRhUQK4UAAAAr21pbGwgcmFjZSAKADhQcmFjZSAFoBM2AAAAAP4mOa0="
  expect:
    routes:
      success:
      - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
- name: zstd skippable frame
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: zstd}
  input:
  - {base64: UCpNGAIAAABhYii1L/0gWo0AAFBtaWxsIHJhY2UgAQBdtCAB}
  expect:
    routes:
      success:
      - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
- name: gzip with a tail
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: gzip}
  input:
  - base64: "H4sIAAAAAAACA8vNzMlRKEpMTlXIpTILADuP/JlaAAAAdGFpbA=="
  expect:
    routes:
      failure:
      - base64: "H4sIAAAAAAACA8vNzMlRKEpMTlXIpTILADuP/JlaAAAAdGFpbA=="
- name: deflate with a tail
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: deflate}
  input:
  - base64: "eJzLzczJUShKTE5VyKUyCwC05R/SdGFpbA=="
  differs: Bytes after the stream are not dropped.
  expect: failed
  nifi_gives:
    routes:
      success:
      - {text: 'mill race mill race mill race mill race mill race mill race mill race mill race mill race '}
- name: deflate of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: deflate}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: bzip2 of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: bzip2}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: xz-lzma2 of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: xz-lzma2}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: lzma of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: lzma}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: snappy of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: snappy}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: snappy framed of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: snappy framed}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: lz4-framed of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: lz4-framed}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
- name: zstd of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: zstd}
  input:
  - text: ""
  expect:
    routes:
      success:
      - text: ""
- name: brotli of no bytes
  processor: CompressContent
  properties: {Mode: decompress, Compression Format: brotli}
  input:
  - text: ""
  expect:
    routes:
      failure:
      - text: ""
