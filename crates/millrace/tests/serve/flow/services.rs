//! Controller services and what uses them.

use super::*;

const PROXY: &str = "StandardProxyConfigurationService";
const PROPERTY: &str = "Proxy Configuration Service";

#[test]
fn a_property_offers_the_services_that_fit_and_are_in_reach() {
    let api = Api::start();
    let (group, sibling) = (api.group(ROOT, "group"), api.group(ROOT, "sibling"));
    api.add(ROOT, "controller-services", json!({"type": PROXY, "name": "outer"}));
    api.add(&sibling, "controller-services", json!({"type": PROXY, "name": "out of reach"}));
    api.add(&group, "controller-services", json!({"type": "StandardSSLContextService", "name": "unfit"}));
    let processor = api.read(&api.processor(&group, "InvokeHTTP", json!({})));
    let descriptor = &processor["component"]["config"]["descriptors"][PROPERTY];
    assert_eq!(each(&descriptor["allowableValues"], "/allowableValue/displayName"), json!(["outer"]));

    let interface = descriptor["identifiesControllerService"].as_str().unwrap().replace(' ', "+");
    let types = api.read(&format!("/flow/controller-service-types?serviceType={interface}"));
    assert_eq!(each(&types["controllerServiceTypes"], "/type"), json!([format!("org.apache.nifi.proxy.{PROXY}")]));
    api.add("/controller", "controller-services", json!({"type": PROXY, "name": "instance"}));
    let names = |path: &str| each(&api.read(path)["controllerServices"], "/component/name");
    assert_eq!(names(&format!("/flow{group}/controller-services")), json!(["unfit", "outer"]));
    assert_eq!(names(&format!("/flow{group}/controller-services?includeAncestorGroups=false")), json!(["unfit"]));
    assert_eq!(names("/flow/controller/controller-services"), json!(["instance"]));
}

#[test]
fn a_service_is_enabled_changed_in_use_and_disabled() {
    let api = Api::start();
    let service = api.add(ROOT, "controller-services", json!({"type": PROXY}));
    let config = json!({
        "properties": {"HTTP URL": "http://localhost/", PROPERTY: id(&service)},
        "autoTerminatedRelationships": ["Original", "Response", "Retry", "No Retry", "Failure"],
    });
    let user = api.processor(ROOT, "InvokeHTTP", config);
    // With an input that stays empty, it calls nobody.
    api.connect(ROOT, &api.add(ROOT, "funnels", json!({})), &user);
    assert_eq!(api.read(&user)["component"]["validationStatus"], "INVALID");

    api.set(&service, "RUNNING").has(400);
    api.put(&format!("/flow{ROOT}/controller-services"), json!({"state": "ENABLED"})).has(200);
    let schedule_users = |state| {
        let answer = api.put(&format!("{service}/references"), json!({"state": state})).has(200).json();
        each(&answer["controllerServiceReferencingComponents"], "/component/state")
    };
    assert_eq!(schedule_users("RUNNING"), json!(["RUNNING"]));
    assert_eq!(api.change(&service, json!({"name": "renamed"})).has(200).json()["component"]["state"], "ENABLED");
    api.set(&service, "DISABLED").has(409);
    api.remove(&service).has(409);

    assert_eq!(schedule_users("STOPPED"), json!(["STOPPED"]));
    assert_eq!(api.set(&service, "DISABLED").has(200).json()["status"]["runStatus"], "DISABLED");
    api.remove(&service).has(200);
}
