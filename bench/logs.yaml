name: Log lines to JSON
processors:
  get:
    type: GetFile
    properties: {Input Directory: "#{folder}/in", Batch Size: 100, Polling Interval: 0 sec}
  split:
    type: SplitText
    properties: {Line Split Count: 1}
    terminate: [original, failure]
  extract:
    type: ExtractText
    properties:
      Enable Named Groups: true
      Include Capture Group 0: false
      log: '^(?<client>\S+) \S+ \S+ \[(?<time>[^\]]+)\] "(?<method>\S+) (?<target>\S+) [^"]*" (?<status>\d+) (?<size>\d+)'
    terminate: [unmatched]
  route:
    type: RouteOnAttribute
    properties:
      keep: ${log.target:equals('/health'):not()}
    terminate: [unmatched]
  json:
    type: AttributesToJSON
    properties:
      Attributes List: log.client,log.time,log.method,log.target,log.status,log.size
      Destination: flowfile-content
    terminate: [failure]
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
  - split [splits] -> extract
  - extract [matched] -> route
  - route [keep] -> json
  - json -> merge
  - merge [merged] -> name
  - name -> put
