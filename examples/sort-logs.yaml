# Sorts the lines of log files by level, and writes each batch of a level to a new file.
# From the top of the repository:
#
#   millrace run examples/sort-logs.yaml --until-idle
name: Sort logs
parameters:
  in: examples/sample-logs
  out: examples/output
processors:
  read:
    type: GetFile
    every: 1 min
    properties: {Input Directory: "#{in}", Keep Source File: true}
  split:
    type: SplitText
    properties: {Line Split Count: 1}
    terminate: [original]
  parse:
    type: ExtractText
    properties:
      level: ^\S+ (INFO|WARN|ERROR)\b
  merge:
    type: MergeContent
    properties:
      Correlation Attribute Name: level
      Minimum Number of Entries: 1000
      Max Bin Age: 10 sec
      Delimiter Strategy: Text
      Demarcator: "\n"
      Footer: "\n"
    terminate: [original]
  name:
    type: UpdateAttribute
    properties:
      filename: ${level:replaceNull('other'):toLower()}-${uuid}.log
  write:
    type: PutFile
    properties: {Directory: "#{out}"}
    terminate: [success]
funnels: [problems]
connections:
  - read -> split
  - split [splits] -> parse
  - parse [matched, unmatched] -> merge
  - merge [merged] -> name
  - name -> write
  - split [failure] -> problems
  - merge [failure] -> problems
  - write [failure] -> problems

layout:
  /read: {at: [0, 0]}
  /split: {at: [528, 0]}
  /parse: {at: [1056, 0]}
  /problems: {at: [680, 240]}
  /merge: {at: [1056, 400]}
  /name: {at: [528, 400]}
  /write: {at: [0, 400]}
