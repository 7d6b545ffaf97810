# One of each kind of item, with few defaults. stored-items.jsonl is how the first format stores them.
name: Stored
parameter-contexts:
  base: {parameters: {word: {value: a, description: A word}}}
  top: {inherits: [base], description: On top}
parameter-context: top
variables: {old: style}
external-services: [outside]
instance:
  reporting-tasks: {task: {type: org.example.Task, cron: 0 * * * * *}}
  parameter-providers: {provider: {type: org.example.Provider}}
services: {voice: {type: Word, disabled: true, properties: {text: x, after: outside}}}
processors:
  step:
    type: Step
    comments: Hello
    annotation: <rules/>
    properties: {word: "#{word}", speaker: voice}
    missing-secrets: [secret]
    bulletin-level: error
    every: 2 sec
    state: running
    terminate: [failure]
    concurrent-tasks: 3
    penalty: 1 sec
    yield: 2 sec
    retry: [failure]
    retry-count: 4
    backoff: yield
    max-backoff: 5 sec
    execution-node: primary
funnels: [out]
labels: [A note]
remote-groups: {far: {urls: "http://127.0.0.1:1", transport: HTTP, inputs: {door: {compress: true}}}}
groups:
  inner:
    concurrency: single-batch
    outbound: batch
    default-max-count: 7
    inputs: {entry: {state: disabled}}
    outputs: [exit]
connections:
  - step -> out: {max-count: 5, max-size: 1 MB, expiration: 1 min, prioritizers: [newest, org.example.Order]}
