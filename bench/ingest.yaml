name: HTTP posts to files
processors:
  listen:
    type: ListenHTTP
    properties: {Listening Port: "#{port}", Base Path: in}
  merge:
    type: MergeContent
    properties:
      Minimum Number of Entries: 1000
      Delimiter Strategy: Text
      Demarcator: "\n"
      Max Bin Age: 1 sec
    terminate: [original, failure]
  name:
    type: UpdateAttribute
    properties: {filename: "${UUID()}"}
  put:
    type: PutFile
    properties: {Directory: "#{folder}/out"}
    terminate: [success, failure]
connections:
  - listen -> merge
  - merge [merged] -> name
  - name -> put
