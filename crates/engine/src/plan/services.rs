//! Validates a component against its type, and the services that it names with it.

use std::{cell::RefCell, sync::Arc};

use millrace_api::{Definition, Problem, ServiceSlot, SharedValues, host::Loaded};
use millrace_flow::{Component, NoteKind, Service};

use super::{Kind, Place, Planner, Recipe, Report};

pub struct ServiceEntry<'a> {
    service: &'a Service,
    place: Place<'a>,
    state: State,
    needed: bool,
}

enum State {
    Unchecked,
    Checking,
    Checked(Box<Report>, Option<Arc<Recipe>>),
}

impl<'a> Planner<'a> {
    pub(super) fn add_service(&mut self, service: &'a Service, place: &Place<'a>) {
        let entry = ServiceEntry { service, place: place.clone(), state: State::Unchecked, needed: false };
        self.services.insert(&service.component.id, entry);
    }

    /// `Err` if the type is not known. Otherwise the problems are in the [`Loaded`].
    pub(super) fn validate(
        &mut self,
        component: &Component,
        kind: Kind,
        place: &Place<'a>,
        needed: bool,
    ) -> Result<(Recipe, Loaded), Problem> {
        let is_kind = |definition: &&Arc<Definition>| definition.interface.is_some() == (kind == Kind::Service);
        let Some(definition) = self.registry.find(&component.class).filter(is_kind) else {
            let name = component.short_class();
            return Err(Problem::unsupported(format_args!(
                "{name} is not built. Replace it; `millrace components` lists the types that are."
            )));
        };
        let mut recipe = Recipe::new(component, definition.clone(), &place.environment);
        let named = RefCell::new(Vec::new());
        let find = |id: &str| self.slot(id, place).inspect(|_| named.borrow_mut().push(id.to_owned()));
        let mut loaded = recipe.load(&find, &SharedValues::default());
        for id in named.into_inner() {
            match self.check_service(&id, needed) {
                Ok(service) => drop(recipe.services.insert(id, service)),
                Err(problem) => loaded.problems.push(problem),
            }
        }
        for note in &component.notes {
            let problem = match note.kind {
                NoteKind::MissingSecret if component.properties.contains_key(&note.property) => continue,
                NoteKind::MissingSecret => Problem::new(&note.message),
                NoteKind::Unsupported => Problem::unsupported(&note.message),
            };
            loaded.problems.retain(|other| other.property.as_ref() != Some(&note.property));
            loaded.problems.push(problem.of(&note.property));
        }
        recipe.secrets = std::mem::take(&mut loaded.secrets);
        Ok((recipe, loaded))
    }

    /// An empty slot with the interface of the service, if `place` can see it.
    fn slot(&self, id: &str, place: &Place<'a>) -> Result<Arc<ServiceSlot>, String> {
        let Some(entry) = self.services.get(id) else {
            return Err(match self.flow.external_services.iter().find(|external| external.id == id) {
                Some(external) => {
                    format!("the service '{}' was outside the exported group; add it to the flow", external.name)
                }
                None => format!("the flow has no service '{id}'; add it"),
            });
        };
        let Component { name, class, .. } = &entry.service.component;
        if !place.ancestry.starts_with(&entry.place.ancestry) {
            return Err(format!("the service '{name}' belongs to a group that is not around this component"));
        }
        match self.registry.find(class).and_then(|definition| definition.interface) {
            Some(interface) => Ok(Arc::new(ServiceSlot::new(name, interface))),
            None => Err(format!("the service '{name}' is of a type that is not built")),
        }
    }

    fn check_service(&mut self, id: &str, needed: bool) -> Result<Arc<Recipe>, Problem> {
        let entry = self.services.get_mut(id).ok_or_else(|| Problem::new("a service is missing"))?;
        let (service, place) = (entry.service, entry.place.clone());
        let about = |complaint| format!("the service '{}' {complaint}", service.component.name);
        entry.needed |= needed;
        let (report, recipe) = match std::mem::replace(&mut entry.state, State::Checking) {
            State::Checking => return Err(Problem::new(about("depends on itself"))),
            State::Checked(report, recipe) => (report, recipe),
            State::Unchecked => {
                let report = Report::of(Kind::Service, &service.component, &place.path);
                match self.validate(&service.component, Kind::Service, &place, needed) {
                    Ok((recipe, Loaded { problems, touches, .. })) => {
                        let recipe = problems.is_empty().then(|| Arc::new(recipe));
                        (Box::new(Report { problems, touches, ..report }), recipe)
                    }
                    Err(problem) => (Box::new(Report { problems: vec![problem], ..report }), None),
                }
            }
        };
        if let Some(entry) = self.services.get_mut(id) {
            entry.state = State::Checked(report, recipe.clone());
        }
        match recipe {
            Some(_) if service.disabled => Err(Problem::new(about("is disabled"))),
            Some(recipe) => Ok(recipe),
            None => Err(Problem::new(about("is not ready"))),
        }
    }

    pub(super) fn report_services(&mut self) {
        for id in self.services.keys().copied().collect::<Vec<_>>() {
            self.check_service(id, false).ok();
        }
        for entry in std::mem::take(&mut self.services).into_values() {
            if let State::Checked(mut report, _) = entry.state {
                let problems = std::mem::take(&mut report.problems);
                self.plan.reports.push(report.with(problems, entry.needed));
            }
        }
    }
}
