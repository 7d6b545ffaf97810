//! Writes processors, services and reporting tasks into a NiFi 2 flow definition.

use super::EXTRAS;
use super::cron::quartz_to_spring;
use super::write::{Writer, identified, placed};
use crate::document::Node;
use crate::settings::{COMPONENT, PROCESSOR, REPORTING_TASK};
use crate::{
    Bundle, Component, NifiVersion, NoteKind, Processor, ReportingTask, Schedule, ScheduledState, Service, notes,
};

impl Writer<'_> {
    pub fn processor(&mut self, processor: &Processor, group: &str) -> Node {
        let component = &processor.component;
        let mut map = placed("PROCESSOR", &component.id, Some(group), processor.position);
        let (state, mut extras) = stopped(processor.state);
        self.component(component, &mut map, &mut extras);
        self.schedule(component, &processor.schedule, &mut map, &mut extras);
        PROCESSOR.write_nifi(&Processor { state, ..processor.clone() }, &mut map);
        map.put("style", Node::map(&processor.style));
        map.put_any(EXTRAS, extras);
        map
    }

    pub fn task(&mut self, task: &ReportingTask) -> Node {
        let mut map = identified("REPORTING_TASK", &task.component.id, None);
        let (state, mut extras) = stopped(task.state);
        self.component(&task.component, &mut map, &mut extras);
        self.schedule(&task.component, &task.schedule, &mut map, &mut extras);
        REPORTING_TASK.write_nifi(&ReportingTask { state, ..task.clone() }, &mut map);
        map.put_any(EXTRAS, extras);
        map
    }

    pub fn service(&mut self, service: &Service, group: &str, of_instance: bool) -> Node {
        let mut map = identified("CONTROLLER_SERVICE", &service.component.id, Some(group));
        let mut extras = Node::map(flag("disabled", service.disabled).into_iter().chain(flag("instance", of_instance)));
        self.component(&service.component, &mut map, &mut extras);
        map.put("scheduledState", "DISABLED");
        map.put("controllerServiceApis", Node::list(Vec::<Node>::new()));
        map.put_any(EXTRAS, extras);
        map
    }

    pub fn provider(&mut self, provider: &Component) -> Node {
        let (mut map, mut extras) = (identified("PARAMETER_PROVIDER", &provider.id, None), Node::empty_map());
        self.component(provider, &mut map, &mut extras);
        map.put_any(EXTRAS, extras);
        map
    }

    fn component(&mut self, component: &Component, map: &mut Node, extras: &mut Node) {
        map.put("name", &component.name);
        map.put("type", &component.class);
        let Bundle { group, artifact, version } = component.bundle.clone().unwrap_or_default();
        let implies_nifi2 =
            group == "org.apache.nifi" && version.parse().is_ok_and(|known: NifiVersion| !known.is_nifi1());
        map.put("bundle", Node::map([("group", group), ("artifact", artifact), ("version", version)]));
        map.put("properties", Node::map(&component.properties));
        map.put("propertyDescriptors", descriptors(component));
        COMPONENT.write_nifi(component, map);

        extras.put_any("nifi1", (component.nifi1 || !implies_nifi2).then(|| Node::literal(component.nifi1)));
        let originals = self.conversion.originals.get(&component.id).into_iter().flatten();
        let originals =
            originals.filter_map(|(name, was)| Some((name, conversion(was, component.properties.get(name)?))));
        extras.put_any("properties", Node::map(originals));
        notes::write(component, extras);
        for note in component.notes_of(NoteKind::Unsupported) {
            self.warnings.push(format!("{}: {}", component.name, note.message));
        }
        let mut texts = component.properties.values().chain(&component.annotation);
        if component.nifi1 && texts.any(|text| text.contains("toDate") || text.contains(":format(")) {
            let warning = "NiFi 2 parses dates strictly, and reads some letters of date patterns differently";
            self.warnings.push(format!("{}: {warning}", component.name));
        }
    }

    fn schedule(&mut self, component: &Component, schedule: &Schedule, map: &mut Node, extras: &mut Node) {
        let (strategy, period) = match schedule {
            Schedule::Timer(period) => ("TIMER_DRIVEN", period.clone()),
            Schedule::Cron(expression) if component.nifi1 => match quartz_to_spring(expression) {
                Some(converted) => {
                    extras.put("cron", conversion(expression, &converted));
                    ("CRON_DRIVEN", converted)
                }
                None => {
                    let warning = format!("the cron schedule `{expression}` cannot be put in NiFi 2's dialect");
                    self.warnings.push(format!("{}: {warning}", component.name));
                    ("CRON_DRIVEN", expression.clone())
                }
            },
            Schedule::Cron(expression) => ("CRON_DRIVEN", expression.clone()),
        };
        map.put("schedulingStrategy", strategy);
        map.put("schedulingPeriod", period);
    }
}

/// NiFi needs these to tell secrets and service references from other properties.
fn descriptors(component: &Component) -> Node {
    let unset_secrets = component.sensitive_properties.iter().filter(|name| !component.properties.contains_key(*name));
    Node::map(component.properties.keys().chain(unset_secrets).map(|name| {
        let descriptor = Node::map([
            ("name", name.into()),
            ("displayName", name.into()),
            ("identifiesControllerService", Node::literal(component.service_properties.contains(name))),
            ("sensitive", Node::literal(component.sensitive_properties.contains(name))),
        ]);
        (name, descriptor)
    }))
}

fn conversion(was: &str, now: &str) -> Node {
    Node::map([("was", was), ("now", now)])
}

pub(super) fn flag(name: &'static str, on: bool) -> Option<(&'static str, Node)> {
    on.then(|| (name, Node::literal(true)))
}

/// The state to export, which is never running, and extras that keep the real one.
pub(super) fn stopped(state: ScheduledState) -> (ScheduledState, Node) {
    let running = state == ScheduledState::Running;
    (if running { ScheduledState::Stopped } else { state }, Node::map(flag("running", running)))
}
