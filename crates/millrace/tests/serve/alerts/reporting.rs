use rustix::process::Signal;
use serde_json::{Value, json};

use super::Served;
use crate::{
    network::{
        flow::{await_port, free_port},
        http::send,
        invoke_http::{caller, calls},
        tls::pem,
    },
    support::{Workspace, eventually},
};

const PROMETHEUS: &str = "org.apache.nifi.reporting.prometheus.PrometheusReportingTask";
const FLOW: &str = "
processors: {make: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: abc}}}
funnels: [end]
connections: [make -> end]
instance:
  reporting-tasks:
";

fn scrape(port: u16) -> String {
    await_port(port);
    let (status, answer) = send(port, "GET /metrics", &[], b"");
    assert_eq!(status, 200, "{answer}");
    answer
}

#[test]
fn a_task_is_added_changed_started_and_deleted_by_nifis_routes() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    served.get("/flow/reporting-task-types").has(200).says("MonitorMemory").says(PROMETHEUS);
    assert!(!served.get("/flow/processor-types").text().contains("MonitorMemory"));
    let add = |path, kind| served.post(path, json!({"revision": {"version": 0}, "component": {"type": kind}}));
    add("/controller/reporting-tasks", "GetFile").has(409);
    add("/process-groups/root/processors", "MonitorDiskUsage").has(409);
    let task = add("/controller/reporting-tasks", "MonitorDiskUsage").has(201).json();
    assert_eq!([&task["component"]["schedulingPeriod"], &task["status"]["validationStatus"]], ["5 mins", "INVALID"]);

    let path = format!("/reporting-tasks/{}", task["id"].as_str().unwrap());
    let change = |version: u32, component: Value| {
        served.put(&path, json!({"revision": {"version": version}, "component": component}))
    };
    change(1, json!({"schedulingPeriod": "often"})).has(400);
    let properties = json!({"Directory Location": ".", "Threshold": "0%", "Directory Display Name": "here"});
    change(1, json!({"schedulingPeriod": "0 sec", "properties": properties})).has(200);
    served.put(&format!("{path}/run-status"), json!({"revision": {"version": 2}, "state": "RUNNING"})).has(200);
    served.await_bulletin("message=disk+of+here+is+over", |found| found["count"].as_u64() > Some(2));
    let bulletins = served.get("/flow/controller/bulletins").json();
    assert_eq!(bulletins["reportingTaskBulletins"][0]["bulletin"]["sourceType"], "REPORTING_TASK");
    served.delete(&format!("{path}?version=3")).has(409).says("is running");

    drop(served);
    let mut served = Served::start(&workspace, &[]);
    served.process.await_log("The disk of here is over");
    served.put(&format!("{path}/run-status"), json!({"revision": {"version": 3}, "state": "STOPPED"})).has(200);
    served.delete(&format!("{path}?version=4")).has(200);
    assert_eq!(served.get("/flow/reporting-tasks").json()["reportingTasks"], json!([]));
}

#[test]
fn a_prometheus_task_from_nifi_1_serves_metrics_and_frees_its_port() {
    let port = free_port();
    let property = |name, value: &str| {
        format!("<property><name>prometheus-reporting-task-{name}</name><value>{value}</value></property>")
    };
    let properties = [property("metrics-endpoint-port", &port.to_string()), property("instance-id", "mill-1")].concat();
    let file = format!(
        "<flowController encoding-version='1.4'><rootGroup><id>r</id><name>Root</name></rootGroup><reportingTasks><reportingTask>
         <id>task</id><name>Metrics</name><class>{PROMETHEUS}</class><schedulingPeriod>60 sec</schedulingPeriod>
         <scheduledState>RUNNING</scheduledState><schedulingStrategy>TIMER_DRIVEN</schedulingStrategy>{properties}
         </reportingTask></reportingTasks></flowController>"
    );
    let workspace = Workspace::with(&[("flow.xml", &file)]);
    workspace.run(&["check", "flow.xml"]).exits(0).prints("ready Metrics").prints(&format!("listener {port} Metrics"));
    let served = Served::start(&workspace, &["flow.xml"]);
    let metrics = scrape(port);
    assert!(
        metrics.contains("nifi_amount_items_queued{instance=\"mill-1\"") && !metrics.contains("nifi_jvm"),
        "{metrics}"
    );
    assert_eq!(send(port, "GET /", &[], b"").0, 404);

    let component = json!({"properties": {"prometheus-reporting-task-metrics-send-jvm": "true"}});
    served.put("/reporting-tasks/task", json!({"revision": {"version": 0}, "component": component})).has(200);
    assert!(scrape(port).contains("nifi_jvm"));
    served.put("/reporting-tasks/task/run-status", json!({"revision": {"version": 1}, "state": "STOPPED"})).has(200);
    eventually("the port to close", || std::net::TcpStream::connect(("127.0.0.1", port)).is_err());
}

#[test]
fn tasks_work_under_run_and_keep_it_from_neither_idling_nor_ending() {
    let port = free_port();
    let flow = format!(
        "{FLOW}
    status: {{type: ControllerStatusReportingTask, every: 0 sec}}
    memory: {{type: MonitorMemory, every: 0 sec, properties: {{Usage Threshold: 1 KB, Reporting Interval: 1 day, Memory Pool: G1 Old Gen}}}}
    metrics: {{type: PrometheusReportingTask, properties: {{prometheus-reporting-task-metrics-endpoint-port: {port}}}}}"
    );
    let workspace = Workspace::with(&[("flow.yaml", &flow)]);
    let mut running = workspace.start(&["run", "flow.yaml"]);
    running.await_log("queued=1(+0) queued_bytes=3(+0)");
    running.await_log("type=GenerateFlowFile state=running in=0(+0) in_bytes=0(+0) out=1(+0) out_bytes=3(+0)");
    running.await_log("Memory is over its threshold of 1 KB");
    assert!(scrape(port).contains("component_name=\"make\""));
    assert_eq!(running.stop(Signal::TERM).exits(3).stderr.matches("Memory is over").count(), 1);
    workspace.run(&["run", "flow.yaml", "--until-idle"]).exits(3).prints("the funnel leads nowhere");
}

#[test]
fn check_says_which_tasks_are_in_the_way() {
    let check =
        |task: &str| Workspace::with(&[("flow.yaml", &format!("{FLOW}    task: {task}"))]).run(&["check", "flow.yaml"]);
    check("{type: MonitorMemory, properties: {Usage Threshold: half}}").exits(1).prints("'half' is neither a share");
    check("{type: MonitorDiskUsage, state: disabled}").exits(0).prints("which does not run");
    check("{type: org.apache.nifi.reporting.SiteToSiteStatusReportingTask}").exits(0).prints("unsupported task");
    check("{type: org.apache.nifi.reporting.SiteToSiteStatusReportingTask, state: running}")
        .exits(1)
        .prints("is not built");
}

#[test]
fn an_uploaded_task_arrives_stopped_with_the_service_that_it_uses() {
    let (kind, properties) = pem(Some(("server.key", "server.pem")), "ca.pem");
    let settings =
        json!({"prometheus-reporting-task-ssl-context": "tls", "prometheus-reporting-task-metrics-endpoint-port": "0"});
    let task = json!({"type": PROMETHEUS, "state": "running", "properties": settings});
    let flow = json!({"processors": {}, "instance": {"services": {"tls": {"type": kind, "properties": properties}}, "reporting-tasks": {"task": task}}});
    let workspace = Workspace::new();
    let mut served = Served::start(&workspace, &[]);
    let form =
        format!("--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"f.yaml\"\r\n\r\n{flow}\r\n--b--\r\n");
    let headers = [&*served.bearer(), "Content-Type: multipart/form-data; boundary=b"];
    served.send("POST /nifi-api/process-groups/root/process-groups/upload", &headers, form.as_bytes()).has(201);
    let task = served.get("/flow/reporting-tasks").json()["reportingTasks"][0].take();
    assert_eq!([&task["status"]["runStatus"], &task["status"]["validationStatus"]], ["STOPPED", "VALID"], "{task}");

    let start = json!({"revision": task["revision"], "state": "RUNNING"});
    served.put(&format!("/reporting-tasks/{}/run-status", task["id"].as_str().unwrap()), start).has(200);
    let port = served.process.await_log("listening on port ").replace(" of every interface", "");
    let [answer] = caller(json!({"SSL Context Service": "tls"}))
        .service("tls", kind, pem(None, "ca.pem").1)
        .fed(&calls(&format!("https://127.0.0.1:{port}"), &["/metrics"]))
        .run()
        .output("Response");
    assert!(answer.text().contains("nifi_amount_items_queued"), "{}", answer.text());
}
