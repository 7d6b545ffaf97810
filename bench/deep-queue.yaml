name: Fill a queue
processors:
  generate:
    type: GenerateFlowFile
    every: 0 sec
    properties: {Batch Size: 1000, File Size: 100 B, Unique FlowFiles: true}
funnels: [end]
connections:
  - generate -> end: {max-count: 10000000, max-size: 0 B}
