name: Hash and move files
processors:
  get:
    type: GetFile
    properties: {Input Directory: "#{folder}/in", Batch Size: 100, Polling Interval: 0 sec}
  hash:
    type: CryptographicHashContent
    terminate: [failure]
  put:
    type: PutFile
    properties: {Directory: "#{folder}/out"}
    terminate: [success, failure]
connections:
  - get -> hash
  - hash -> put
