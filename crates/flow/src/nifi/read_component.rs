//! Reads processors, services and reporting tasks from NiFi's forms.

use super::EXTRAS;
use super::read::Reader;
use crate::document::{Node, Object};
use crate::settings::{COMPONENT, PROCESSOR, REPORTING_TASK, Spelling};
use crate::{
    Bundle, Component, ExecutionNode, Format, NifiVersion, Processor, ReportingTask, Schedule, ScheduledState, Service,
    notes,
};

impl Reader<'_> {
    pub fn processor(&mut self, object: &mut Object<'_>, id: String) -> Processor {
        let component = self.component(object, id);
        let mut processor = Processor {
            schedule: self.catalogue.schedule(&component.class),
            component,
            run_duration_millis: self.value::<u64>(object, &["runDurationNanos"]) / 1_000_000,
            style: self.styles(object),
            position: self.position(object),
            ..Processor::default()
        };
        PROCESSOR.read(&mut processor, object, Spelling::Nifi, &mut self.report);
        restore_running(object, &mut processor.state);
        // An event-driven processor could have 0, for no limit.
        processor.concurrent_tasks = processor.concurrent_tasks.max(1);
        if self.schedule(object, &mut processor.schedule) == "PRIMARY_NODE_ONLY" {
            processor.execution_node = ExecutionNode::Primary;
        }
        for relationship in object.items(&["relationships"]) {
            let name = relationship.text_at("name").map(String::from);
            processor.auto_terminated.extend(name.clone().filter(|_| is_true(relationship, "autoTerminate")));
            processor.retried.extend(name.filter(|_| is_true(relationship, "retry")));
        }
        processor
    }

    fn styles(&mut self, object: &mut Object<'_>) -> std::collections::BTreeMap<String, String> {
        let styles = match object.get("styles") {
            Some(wrapper) => {
                let mut wrapper = self.object(wrapper);
                self.texts(&mut wrapper, &["style"])
            }
            None => self.texts(object, &["style"]),
        };
        styles.into_iter().collect()
    }

    pub fn reporting_task(&mut self, node: &Node) -> ReportingTask {
        let mut object = self.object(node);
        let id = self.identity(&mut object).id;
        let mut task = ReportingTask { component: self.component(&mut object, id), ..ReportingTask::default() };
        REPORTING_TASK.read(&mut task, &mut object, Spelling::Nifi, &mut self.report);
        restore_running(&mut object, &mut task.state);
        self.schedule(&mut object, &mut task.schedule);
        task
    }

    /// Reads services, and opens a scope with them.
    pub fn enter_services(&mut self, nodes: Vec<&Node>) -> Vec<Service> {
        let mut objects: Vec<_> = nodes.into_iter().map(|node| self.object(node)).collect();
        let identities: Vec<_> = objects.iter_mut().map(|object| self.identity(object)).collect();
        let scope =
            identities.iter().flat_map(|known| known.aliases.iter().map(|alias| (alias.clone(), known.id.clone())));
        self.service_scopes.push(scope.collect());
        let mut services = Vec::new();
        for (mut object, identity) in objects.into_iter().zip(identities) {
            let disabled = match self.format {
                Format::FlowJson => self.value::<String>(&mut object, &["scheduledState"]) == "DISABLED",
                Format::FlowXml => !self.value::<bool>(&mut object, &["enabled"]),
                _ => extra(&mut object, "disabled"),
            };
            let service = Service { component: self.component(&mut object, identity.id), disabled };
            if extra(&mut object, "instance") { &mut self.instance_services } else { &mut services }.push(service);
        }
        services
    }

    pub fn component(&mut self, object: &mut Object<'_>, id: String) -> Component {
        let class = object.required(&["type", "class"], &mut self.report);
        let bundle = self.bundle(object);
        let release = bundle.as_ref().filter(|bundle| bundle.group == "org.apache.nifi");
        let release = release.and_then(|bundle| bundle.version.parse::<NifiVersion>().ok());
        let mut component = Component {
            id,
            name: self.value(object, &["name"]),
            original_class: class.clone(),
            class,
            bundle,
            nifi1: self.xml || release.map_or(self.nifi1, NifiVersion::is_nifi1),
            ..Component::default()
        };
        COMPONENT.read(&mut component, object, Spelling::Nifi, &mut self.report);
        for (name, value) in self.texts(object, &["properties", "property"]) {
            self.property(&mut component, name, value);
        }
        if let Some(extras) = object.get(EXTRAS) {
            self.restore(&mut component, extras);
        }
        self.descriptors(&mut component, object);
        component
    }

    fn bundle(&mut self, object: &mut Object<'_>) -> Option<Bundle> {
        let part = |bundle: &Node, key| bundle.text_at(key).unwrap_or_default().to_owned();
        let stated = object.get("bundle").map(|bundle| ["group", "artifact", "version"].map(|key| part(bundle, key)));
        // Bundles came with NiFi 1.2. These two words are what NiFi has for an unknown one.
        let assumed = || ["default", "unknown", if self.xml { "1.0.0" } else { "unversioned" }].map(String::from);
        let [group, artifact, version] = stated.unwrap_or_else(assumed);
        Some(Bundle { group, artifact, version })
    }

    fn property(&mut self, component: &mut Component, name: String, mut value: String) {
        if let Some(decrypted) = self.decrypt(&value) {
            let Some(plain) = decrypted else { return component.lose_secret(&name) };
            component.sensitive_properties.insert(name.clone());
            value = plain;
        }
        if let Some(id) = self.service_scopes.iter().rev().find_map(|scope| scope.get(&value)) {
            component.service_properties.insert(name.clone());
            value.clone_from(id);
        } else if self.before_parameters {
            value = escape_parameters(&value);
        }
        component.properties.insert(name, value);
    }

    fn descriptors(&mut self, component: &mut Component, object: &mut Object<'_>) {
        for (name, descriptor) in self.pairs(object, &["propertyDescriptors", "descriptors"]) {
            // A template gives the service's interface here, and a flow definition true or false.
            if descriptor.text_at("identifiesControllerService").is_some_and(|value| !matches!(value, "false" | "")) {
                component.service_properties.insert(name.into());
            }
            let newly_secret = is_true(descriptor, "sensitive") && component.sensitive_properties.insert(name.into());
            // A user's own property exists only if it had a value.
            if newly_secret && is_true(descriptor, "dynamic") && !component.properties.contains_key(name) {
                component.lose_secret(name);
            }
        }
    }

    /// Undoes what our export did for NiFi 2's sake.
    fn restore(&mut self, component: &mut Component, extras: &Node) {
        let mut object = self.object(extras);
        object.read(&["nifi1"], &mut component.nifi1, &mut self.report);
        notes::read(component, &mut object, &mut self.report);
        for entry in object.map("properties", &mut self.report) {
            component.properties.get_mut(&entry.key).into_iter().for_each(|value| unconvert(value, &entry.node));
        }
    }

    /// Returns NiFi's name for the strategy.
    fn schedule(&mut self, object: &mut Object<'_>, schedule: &mut Schedule) -> String {
        let strategy: String = self.value(object, &["schedulingStrategy"]);
        match (strategy.as_str(), self.value::<Option<String>>(object, &["schedulingPeriod"])) {
            ("CRON_DRIVEN", Some(mut expression)) => {
                let conversion = object.get(EXTRAS).and_then(|extras| extras.get("cron"));
                conversion.into_iter().for_each(|conversion| unconvert(&mut expression, conversion));
                *schedule = Schedule::Cron(expression);
            }
            ("CRON_DRIVEN", None) => self.report.add(object.offset, "a cron schedule needs a `schedulingPeriod`"),
            ("TIMER_DRIVEN" | "PRIMARY_NODE_ONLY" | "", Some(period)) => *schedule = Schedule::Timer(period),
            ("TIMER_DRIVEN" | "PRIMARY_NODE_ONLY" | "EVENT_DRIVEN" | "", _) => {}
            _ => self.report.unknown(object.offset, "scheduling strategy", &strategy, ["TIMER_DRIVEN", "CRON_DRIVEN"]),
        }
        strategy
    }
}

/// Our export marks nothing as running, so that NiFi starts nothing on import.
pub(super) fn restore_running(object: &mut Object<'_>, state: &mut ScheduledState) {
    if *state == ScheduledState::Stopped && extra(object, "running") {
        *state = ScheduledState::Running;
    }
}

pub(super) fn extra(object: &mut Object<'_>, flag: &str) -> bool {
    object.get(EXTRAS).is_some_and(|extras| is_true(extras, flag))
}

fn is_true(node: &Node, key: &str) -> bool {
    node.text_at(key).is_some_and(|value| value.trim() == "true")
}

/// Gives a converted value back its original, unless someone has edited it since.
fn unconvert(value: &mut String, conversion: &Node) {
    if let Some(original) = conversion.text_at("was").filter(|_| conversion.text_at("now") == Some(value)) {
        *value = original.into();
    }
}

/// Doubles each run of `#` that would otherwise begin a parameter reference.
fn escape_parameters(value: &str) -> String {
    let (closed, rest) = value.split_at(value.rfind('}').map_or(0, |last| last + 1));
    let mut escaped = String::new();
    for piece in closed.split_inclusive('{') {
        let before = piece.strip_suffix('{').unwrap_or("");
        let text = before.trim_end_matches('#');
        escaped.extend([text, &before[text.len()..], &piece[text.len()..]]);
    }
    escaped + rest
}
