cases:
- name: a file is listed once it is old enough, and not again after a restart
  flow:
    processors:
      list: {type: ListFile, properties: {Input Directory: "#{sandbox}", Minimum File Age: 1 min}, terminate: [success]}
  clock: 2020-01-01T00:00:00Z
  steps:
  - write: {report.csv: {text: a}}
  - expect: {routes: {list.success: []}}
  - advance: 2 mins
  - expect: {routes: {list.success: [{attributes: {filename: report.csv}}]}}
  - restart
  - advance: 1 hour
  - expect: {}

- name: data waits in the holding queue and before a funnel, until it expires there
  flow:
    parameters: {dividend: 1}
    groups:
      inner:
        inputs: [in]
        processors:
          divide: {type: UpdateAttribute, properties: {quotient: unset}}
        funnels: [end]
        connections:
          - in -> divide
          - divide -> end: {expiration: 1 hour}
  parameters: {dividend: 12}
  properties: {inner/divide/quotient: "${literal(#{dividend}):divide(${n})}"}
  steps:
  - put:
      inner/in: [{attributes: {n: 0}}, {attributes: {n: 4}}]
  - expect:
      routes: {divide.success: [{attributes: {quotient: 3}}]}
      waiting: {holding queue: 1, divide (success) -> funnel: 1}
  - advance: 2 hours
  - expect:
      waiting: {holding queue: 1}
