name: Deliver numbered messages
parameters:
  port: "0"
processors:
  listen:
    type: ListenHTTP
    properties: {Listening Port: "#{port}"}
  fetch:
    type: GetFile
    properties: {Input Directory: in, Polling Interval: 0 sec}
    yield: 10 millis
  split:
    type: SplitText
    properties: {Line Split Count: 1}
    terminate: [original]
  merge:
    type: MergeContent
    properties:
      Minimum Number of Entries: 300
      Maximum Number of Entries: 700
      Max Bin Age: 1 sec
      Delimiter Strategy: Text
      Demarcator: "\n"
    terminate: [original]
  name:
    type: UpdateAttribute
    properties:
      filename: ${uuid}
  deliver:
    type: PutFile
    properties: {Directory: out}
    terminate: [success]
  reject:
    type: PutFile
    properties: {Directory: failed, Conflict Resolution Strategy: replace}
    terminate: [success, failure]
connections:
  - listen -> name
  - fetch -> split
  - split [splits] -> merge
  - merge [merged] -> name
  - name -> deliver
  - split [failure] -> reject
  - merge [failure] -> reject
  - deliver [failure] -> reject
