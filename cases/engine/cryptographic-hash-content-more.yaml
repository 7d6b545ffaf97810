nifi: "2.3.0"
cases:
- name: hash with MD2
  processor: CryptographicHashContent
  properties: {hash_algorithm: MD2}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes: {content_MD2: aea45858e424a0942634d006bfc1354c}
- name: hash with SHA-512
  processor: CryptographicHashContent
  properties: {hash_algorithm: SHA-512}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes:
          content_SHA-512: "2cde12bd1bd0aba96111118674a986d1113dfaf5f3ef61e5db55417713b8818fb0a926937c463dc8110f12dd77ba6d46c9d61f400d5bc4e3f0fe070e0f46c59e"
- name: hash with SHA-512/256
  processor: CryptographicHashContent
  properties: {hash_algorithm: SHA-512/256}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes:
          content_SHA-512/256: "3504afa4c36f7804747744cd1432242d53cd81ceaee41fa441c5ca23d950a153"
- name: hash with SHA3-384
  processor: CryptographicHashContent
  properties: {hash_algorithm: SHA3-384}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes: {content_SHA3-384: ed69cb2d7b83aec9770def90e7c7c6dea1db684c189e8c47ed2670ab1adb0147f26902bdf1af3e54d6d0dc728a34c2e9}
- name: hash with BLAKE2-256
  processor: CryptographicHashContent
  properties: {hash_algorithm: BLAKE2-256}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes: {content_BLAKE2-256: a4854228e2f7ca0eaaaeaf2fea54a1bf7ab9110ca25c04d6223bb041d2bc598c}
- name: hash with BLAKE2-512
  processor: CryptographicHashContent
  properties: {hash_algorithm: BLAKE2-512}
  input:
  - text: "millrace é"
  expect:
    routes:
      success:
      - text: "millrace é"
        attributes: {content_BLAKE2-512: d82d7a014ea11e0bba55717d8be0dcdabc5641cd8c4742eb2f0cc3d2600d937a86fec40be39c1a9b883daa61e4b7d516b269053a3a2564ef5ce503a8fdc50fcf}
