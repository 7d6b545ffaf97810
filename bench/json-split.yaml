name: Orders to lines
processors:
  get:
    type: GetFile
    properties: {Input Directory: "#{folder}/in", Batch Size: 100, Polling Interval: 0 sec}
  split:
    type: SplitJson
    properties: {JsonPath Expression: "$[*]"}
    terminate: [original, failure]
  extract:
    type: EvaluateJsonPath
    properties:
      Destination: flowfile-attribute
      id: $.id
      state: $.state
      country: $.customer.country
      sku: $.items[0].sku
      cents: $.cents
    terminate: [unmatched, failure]
  route:
    type: RouteOnAttribute
    properties:
      keep: ${state:equals('cancelled'):not()}
    terminate: [unmatched]
  update:
    type: UpdateAttribute
    properties:
      country: ${country:toUpper()}
      cents: ${cents:multiply(2)}
  line:
    type: ReplaceText
    properties:
      Replacement Strategy: Always Replace
      Evaluation Mode: Entire text
      Replacement Value: ${id},${country},${sku},${cents}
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
  - split [split] -> extract
  - extract [matched] -> route
  - route [keep] -> update
  - update -> line
  - line -> merge
  - merge [merged] -> name
  - name -> put
