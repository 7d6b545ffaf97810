flow: sort-logs.yaml
cases:
- name: lines are sorted by level once their bins are old enough
  parameters: {in: "#{sandbox}/in", out: "#{sandbox}/out"}
  files:
    in/app.log: &log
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
      files:
        in/app.log: *log
        out/info.log: {text: "07:00 INFO started\n07:02 INFO stopped\n"}
        out/error.log: {text: "07:01 ERROR disk full\n"}
        out/other.log: {text: "no level here\n"}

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
          attributes: {filename: warn.log}
