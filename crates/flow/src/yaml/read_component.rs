//! Reads processors, services and reporting tasks from our YAML.

use std::collections::HashMap;

use super::keys::Prefix;
use super::read::{Keyed, Reader};
use crate::catalogue::is_service_name;
use crate::document::{Entry, Node, Object};
use crate::settings::{COMPONENT, PROCESSOR, REPORTING_TASK, Spelling};
use crate::{Bundle, Component, Processor, ReportingTask, Schedule, Service, notes};

impl Reader<'_> {
    pub fn processor(&mut self, thing: &Keyed<'_>) -> Processor {
        let (component, mut object) = self.component(thing);
        let style = thing.placement.style.clone();
        let schedule = self.catalogue.schedule(&component.class);
        let mut processor =
            Processor { component, schedule, style, position: thing.position(), ..Processor::default() };
        self.schedule(&mut object, &mut processor.schedule);
        PROCESSOR.read(&mut processor, &mut object, Spelling::Ours, &mut self.report);
        if processor.concurrent_tasks == 0 {
            self.report.add(thing.offset, "`concurrent-tasks` must be at least 1");
        }
        object.refuse_other_keys(&mut self.report);
        processor
    }

    pub fn reporting_task(&mut self, thing: &Keyed<'_>) -> ReportingTask {
        let (component, mut object) = self.component(thing);
        let mut task = ReportingTask { component, ..ReportingTask::default() };
        self.schedule(&mut object, &mut task.schedule);
        REPORTING_TASK.read(&mut task, &mut object, Spelling::Ours, &mut self.report);
        object.refuse_other_keys(&mut self.report);
        task
    }

    /// Reads the `services` section, and opens a scope with them.
    pub fn enter_services(&mut self, object: &mut Object<'_>, prefix: &Prefix) -> Vec<Service> {
        let things = self.keyed(object, "services", prefix);
        self.service_scopes.push(things.iter().map(|thing| (thing.key.into(), thing.id.clone())).collect());
        let service = |thing| {
            let (component, mut object) = self.component(thing);
            let disabled = object.value(&["disabled"], &mut self.report);
            object.refuse_other_keys(&mut self.report);
            Service { component, disabled }
        };
        things.iter().map(service).collect()
    }

    /// Also returns the settings, for the caller to read the rest.
    pub fn component<'d>(&mut self, thing: &Keyed<'d>) -> (Component, Object<'d>) {
        let (mut object, name) = self.named(thing);
        let mut component = Component { id: thing.id.clone(), name, nifi1: self.nifi1, ..Component::default() };
        component.original_class = object.required(&["type"], &mut self.report);
        component.bundle = object.get("bundle").map(|node| self.bundle(node));
        component.class = self.class(&component, object.get("type").map_or(thing.offset, |node| node.offset));
        object.read(&["nifi1"], &mut component.nifi1, &mut self.report);
        object.read(&["sensitive"], &mut component.sensitive_properties, &mut self.report);
        for entry in object.map("properties", &mut self.report) {
            self.property(&mut component, entry);
        }
        COMPONENT.read(&mut component, &mut object, Spelling::Ours, &mut self.report);
        notes::read(&mut component, &mut object, &mut self.report);
        (component, object)
    }

    /// A name with a package, or with a bundle, may be that of a type that we lack.
    fn class(&mut self, component: &Component, offset: usize) -> String {
        let name = &component.original_class;
        if name.is_empty() || name.trim_matches('.').contains('.') || component.bundle.is_some() {
            return name.clone();
        }
        self.catalogue.class(name).map(str::to_owned).unwrap_or_else(|| {
            self.report.unknown(offset, "type", name, self.catalogue.short_names());
            String::new()
        })
    }

    fn bundle(&mut self, node: &Node) -> Bundle {
        let parts: Vec<_> = node.text().into_iter().flat_map(|text| text.splitn(3, ':')).collect();
        let [group, artifact, version] = parts[..] else {
            self.report.add(node.offset, node.expected("group:artifact:version"));
            return Bundle::default();
        };
        Bundle { group: group.into(), artifact: artifact.into(), version: version.into() }
    }

    fn property(&mut self, component: &mut Component, Entry { key, offset, node }: &Entry) {
        if node.is_null() {
            return self.report.add(*offset, format_args!("`{key}` has no value; write \"\" for empty text"));
        }
        let marked = node.get("service").filter(|_| node.entries().len() == 1);
        let mut value = self.text(marked.unwrap_or(node));
        let declared = self.catalogue.property(&component.class, key).is_some_and(|property| property.names_service);
        if (marked.is_some() || declared) && is_service_name(&value) {
            component.service_properties.insert(key.clone());
            match self.service_scopes.iter().rev().find_map(|scope| scope.get(&value)) {
                Some(id) => value.clone_from(id),
                None => {
                    let known = self.service_scopes.iter().flat_map(HashMap::keys);
                    self.report.unknown(node.offset, "service", &value, known);
                }
            }
        }
        component.properties.insert(key.clone(), value);
    }

    fn schedule(&mut self, object: &mut Object<'_>, schedule: &mut Schedule) {
        match (object.get("every"), object.get("cron")) {
            (Some(_), Some(cron)) => self.report.add(cron.offset, "give `every` or `cron`, not both"),
            (Some(every), None) => *schedule = Schedule::Timer(self.text(every)),
            (None, Some(cron)) => *schedule = Schedule::Cron(self.text(cron)),
            (None, None) => {}
        }
    }
}
