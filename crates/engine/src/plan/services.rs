//! Validates a component against its type, and the services that it names with it.

use std::{cell::RefCell, sync::Arc};

use millrace_api::{ComponentKind, Definition, Problem, ServiceSlot, SharedValues, host::Loaded};
use millrace_flow::{Component, Item, NoteKind, Service};

use super::{Kind, Place, Planner, Recipe, Report};

#[derive(Default)]
pub struct ServiceEntry {
    state: State,
    needed: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Unchecked,
    Checking,
    Checked(Box<Report>, Option<Arc<Recipe>>),
}

impl Planner<'_> {
    /// `Err` if the type is not known. Otherwise the problems are in the [`Loaded`].
    pub(super) fn validate(
        &mut self,
        component: &Component,
        kind: Kind,
        place: &Place,
        needed: bool,
    ) -> Result<(Recipe, Loaded), Problem> {
        let is_kind = |definition: &&Arc<Definition>| match definition.kind {
            ComponentKind::Processor => kind == Kind::Processor,
            ComponentKind::Service => kind == Kind::Service,
            ComponentKind::ReportingTask => kind == Kind::ReportingTask,
        };
        let Some(definition) = self.basis.registry.find(&component.class).filter(is_kind) else {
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
                Err(problem) => {
                    loaded.problems.push(match component.properties.iter().find(|(_, value)| **value == id) {
                        Some((property, _)) => problem.of(property),
                        None => problem,
                    })
                }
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
    fn slot(&self, id: &str, place: &Place) -> Result<Arc<ServiceSlot>, String> {
        let Some(entry) = self.flow.entry(id) else { return Err(format!("the flow has no service '{id}'; add it")) };
        let name = entry.item.name();
        let class = match &entry.item {
            Item::Service(service) => &service.component.class,
            Item::ExternalService(_) => {
                return Err(format!("the service '{name}' was outside the exported group; add it to the flow"));
            }
            other => return Err(format!("the {} '{name}' is not a service", other.kind())),
        };
        if !self.flow.can_see(place.group.as_deref(), entry) {
            return Err(format!("the service '{name}' belongs to a group that is not around this component"));
        }
        match self.basis.registry.find(class).and_then(|definition| definition.interface) {
            Some(interface) => Ok(Arc::new(ServiceSlot::new(name, interface))),
            None => Err(format!("the service '{name}' is of a type that is not built")),
        }
    }

    fn check_service(&mut self, id: &str, needed: bool) -> Result<Arc<Recipe>, Problem> {
        let found = self.flow.entry(id).and_then(|found| Some((found, found.get::<Service>()?)));
        let (found, service) = found.ok_or_else(|| Problem::new("a service is missing"))?;
        let place = self.place(found.parent.as_ref());
        let entry = self.services.entry(found.id.clone()).or_default();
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
        for id in self.services.keys().cloned().collect::<Vec<_>>() {
            self.check_service(&id, false).ok();
        }
        for entry in std::mem::take(&mut self.services).into_values() {
            if let State::Checked(mut report, _) = entry.state {
                let problems = std::mem::take(&mut report.problems);
                self.plan.reports.push(report.with(problems, entry.needed));
            }
        }
    }
}
