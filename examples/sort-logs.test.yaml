flow: sort-logs.yaml
cases:
- name: lines are sorted by level once their bins are old enough
  unordered: true
  parameters: {in: "#{sandbox}/in", out: "#{sandbox}/out"}
  files:
    in/app.log:
      text: |
        07:00 INFO started
        07:01 ERROR disk full
        07:02 INFO stopped
        no level here
  steps:
  - expect:
      waiting: {merge: 4}
  - advance: 10 sec
  - expect:
      routes:
        write.success:
        - text: "07:00 INFO started\n07:02 INFO stopped\n"
        - text: "07:01 ERROR disk full\n"
        - text: "no level here\n"

- name: a restart loses no line that waits in a bin
  parameters: {out: "#{sandbox}"}
  stopped: [read]
  steps:
  - put:
      split: [{text: "07:00 WARN slow\n07:01 WARN slower\n"}]
  - restart
  - advance: 10 sec
  - expect:
      routes:
        write.success:
        - text: "07:00 WARN slow\n07:01 WARN slower\n"
          attributes: {level: WARN}
