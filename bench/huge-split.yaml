name: Split one file and merge its lines
processors:
  get:
    type: GetFile
    properties: {Input Directory: "#{folder}/in", Batch Size: 100, Polling Interval: 0 sec}
  split:
    type: SplitText
    properties: {Line Split Count: 1}
    terminate: [original, failure]
  merge:
    type: MergeContent
    properties:
      Minimum Number of Entries: 1000
      Delimiter Strategy: Text
      Demarcator: "\n"
    terminate: [original, failure]
  name:
    type: UpdateAttribute
    properties: {filename: "${UUID()}"}
  put:
    type: PutFile
    properties: {Directory: "#{folder}/out"}
    terminate: [success, failure]
connections:
  - get -> split
  - split [splits] -> merge
  - merge [merged] -> name
  - name -> put
