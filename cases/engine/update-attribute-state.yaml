cases:
- name: state survives a restart, and a FlowFile that fails leaves it alone
  flow:
    processors:
      sum:
        type: UpdateAttribute
        properties:
          Store State: Store state locally
          Stateful Variables Initial Value: 0
          total: ${getStateValue('total'):plus(${n})}
          share: ${literal(10):divide(${n})}
        terminate: [success, failure]
  steps:
  - put: {sum: [{attributes: {n: 2}}]}
  - expect:
      routes:
        sum.success: [{attributes: {n: 2, total: 2, share: 5}}]
  - restart
  - put: {sum: [{attributes: {n: 0}}, {attributes: {n: 5}}]}
  - expect:
      routes:
        sum.failure: [{attributes: {n: 0}}]
        sum.success: [{attributes: {n: 5, total: 7, share: 2}}]
