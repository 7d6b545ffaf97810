//! Builds the tree of our YAML for processors, services and reporting tasks.

use super::keys::{Prefix, choose};
use super::layout::Placement;
use super::write::{Writer, section};
use crate::document::Node;
use crate::settings::{COMPONENT, PROCESSOR, REPORTING_TASK};
use crate::{Bundle, Component, NoteKind, Processor, ReportingTask, Schedule, Service, notes};

impl Component {
    pub(super) fn id_and_name(&self) -> (&String, &str) {
        (&self.id, &self.name)
    }
}

impl<'f> Writer<'f> {
    pub fn processor(&mut self, processor: &Processor, prefix: &Prefix) -> (String, Node) {
        let Processor { component, style, position, .. } = processor;
        let placement = Placement { style: style.clone(), ..Placement::at(*position) };
        let (key, mut map) = self.begin(prefix, &component.id, &component.name, placement);
        let default = Processor::default();
        self.component(component, &mut map);
        write_schedule(&processor.schedule, &self.catalogue.schedule(&component.class), &mut map);
        PROCESSOR.write_changed(processor, &default, &mut map);
        (key, map)
    }

    pub fn task(&mut self, task: &ReportingTask, prefix: &Prefix) -> (String, Node) {
        let (key, mut map) = self.begin(prefix, &task.component.id, &task.component.name, Placement::default());
        let default = ReportingTask::default();
        self.component(&task.component, &mut map);
        write_schedule(&task.schedule, &default.schedule, &mut map);
        REPORTING_TASK.write_changed(task, &default, &mut map);
        (key, map)
    }

    pub fn enter_services(&mut self, services: &'f [Service], prefix: &Prefix) -> Node {
        self.open_scope(prefix, services.iter().map(|service| service.component.id_and_name()));
        section(services.iter().map(|Service { component, disabled }| {
            let key = self.service_key(&component.id).unwrap_or(&component.id).clone();
            let (key, mut map) = self.begin_as(key, prefix, &component.id, &component.name, Placement::default());
            self.component(component, &mut map);
            map.put_any("disabled", disabled.then(|| Node::literal(true)));
            (key, map)
        }))
    }

    pub fn leave_services(&mut self, services: &[Service]) {
        for service in services {
            if let Some(key) = self.service_keys.get_mut(service.component.id.as_str()).and_then(Vec::pop) {
                self.taken_service_keys.remove(&key);
            }
        }
    }

    /// The new keys hide none that is in scope, so that every service there can still be named.
    pub fn open_scope(&mut self, prefix: &Prefix, services: impl Iterator<Item = (&'f String, &'f str)>) {
        for (id, key) in choose(prefix, services, &mut self.taken_service_keys) {
            self.service_keys.entry(id).or_default().push(key);
        }
    }

    pub fn service_key(&self, id: &str) -> Option<&String> {
        self.service_keys.get(id)?.last()
    }

    pub fn component(&self, component: &Component, map: &mut Node) {
        let (class, short) = (component.class.as_str(), component.short_class());
        let has_short_name = component.bundle.is_none() && self.catalogue.class(short) == Some(class);
        map.put("type", if has_short_name { short } else { class });
        if let Some(Bundle { group, artifact, version }) = &component.bundle {
            map.put("bundle", format!("{group}:{artifact}:{version}"));
        }
        map.put_any("nifi1", (component.nifi1 != self.nifi1).then(|| Node::literal(component.nifi1)));
        let properties = component.properties.iter();
        let properties = properties.filter_map(|(name, value)| Some((name, self.property(component, name, value)?)));
        map.put_any("properties", Node::map(properties));
        let unstated = component.sensitive_properties.iter().filter(|name| {
            !self.catalogue.property(class, name).is_some_and(|property| property.sensitive)
                && !component.notes_of(NoteKind::MissingSecret).any(|note| note.property == **name)
        });
        map.put_any("sensitive", Node::list(unstated));
        notes::write(component, map);
        COMPONENT.write_changed(component, &Component::default(), map);
    }

    /// `None` if the value is the default.
    fn property(&self, component: &Component, name: &str, value: &String) -> Option<Node> {
        let info = self.catalogue.property(&component.class, name);
        match self.service_key(value).filter(|_| component.service_properties.contains(name)) {
            Some(key) if info.is_some_and(|info| info.names_service) => Some(key.into()),
            Some(key) => Some(Node::map([("service", key)])),
            // A component with a bundle has that release's defaults, which may not be today's.
            None if component.bundle.is_none() && info.is_some_and(|info| info.default.as_ref() == Some(value)) => None,
            None => Some(value.into()),
        }
    }
}

fn write_schedule(schedule: &Schedule, default: &Schedule, map: &mut Node) {
    match schedule {
        _ if schedule == default => {}
        Schedule::Timer(period) => map.put("every", period),
        Schedule::Cron(expression) => map.put("cron", expression),
    }
}
