//! Bringing the items of another flow into a group, under ids of this one.

use std::collections::HashMap;

use millrace_flow::{
    Component, Entry, Flow, FlowIndex, Group, Id, Item, NoteKind, OWN_CONTEXT, Port, Position, RemoteGroup,
    ScheduledState, Service,
};

use crate::{Result, Transaction, derived_id, free_name, fresh_id};

/// An incoming flow, and the id here of each thing in it. Its root's id maps to the group that receives its contents.
pub(super) struct Arrival {
    pub flow: FlowIndex,
    pub ids: HashMap<Id, Id>,
}

impl Arrival {
    pub fn new(mut flow: Flow, group: &str) -> Self {
        // A group's services are seen as widely as the incoming flow needs, and go when it goes.
        let of_tasks = take_services_of_tasks(&mut flow);
        flow.root.services.extend(std::mem::replace(&mut flow.services, of_tasks));
        let flow = FlowIndex::from(flow);
        Self { ids: [(flow.root().clone(), group.into())].into(), flow }
    }

    /// Each entry inside the root, a group before its contents.
    pub fn contents(&self) -> impl Iterator<Item = &Entry> {
        self.flow.subtree(self.flow.root()).skip(1)
    }

    /// Gives an id to whatever has none yet.
    pub fn name_the_rest(&mut self, mut new_id: impl FnMut(&str) -> Id) {
        for entry in self.flow.entries() {
            let remote = entry.get::<RemoteGroup>().into_iter();
            let ports = remote.flat_map(|remote| remote.input_ports.iter().chain(&remote.output_ports));
            for id in ports.map(|port| port.id.as_str()).chain([&*entry.id]) {
                self.ids.entry(id.into()).or_insert_with(|| new_id(id));
            }
        }
    }

    fn translate(&self, id: &mut String) {
        self.ids.get(id.as_str()).inspect(|new| *id = new.to_string());
    }

    /// An entry's item under this flow's ids, and not running.
    pub fn item(&self, entry: &Entry) -> Item {
        let mut item = entry.item.clone();
        let is_service = |id: &&mut String| {
            self.flow.entry(id).is_some_and(|named| matches!(named.item, Item::Service(_) | Item::ExternalService(_)))
        };
        let references: Vec<_> = match &mut item {
            Item::Connection(connection) => vec![&mut connection.source, &mut connection.destination],
            Item::RemoteGroup(remote) => {
                remote.input_ports.iter_mut().chain(&mut remote.output_ports).map(|port| &mut port.id).collect()
            }
            Item::ParameterContext(context) => {
                let values = context.parameters.iter_mut().flat_map(|parameter| &mut parameter.value);
                values.filter(is_service).chain(&mut context.provider).collect()
            }
            item => {
                let values = item.component_mut().into_iter().flat_map(|component| component.properties.values_mut());
                values.filter(is_service).collect()
            }
        };
        references.into_iter().for_each(|id| self.translate(id));
        item.id_mut().into_iter().for_each(|id| self.translate(id));
        if item.state() == Some(ScheduledState::Running) {
            item.set_state(ScheduledState::Stopped);
        }
        item
    }
}

/// Reporting tasks belong to no group, so the services that they use, directly or not, must not either.
fn take_services_of_tasks(flow: &mut Flow) -> Vec<Service> {
    let named_by = |user: &Component| Vec::from_iter(user.properties.values().cloned());
    let mut named = Vec::from_iter(flow.reporting_tasks.iter().flat_map(|task| named_by(&task.component)));
    let mut taken = Vec::new();
    while let Some(id) = named.pop() {
        for service in flow.services.extract_if(.., |service| service.component.id == id) {
            named.extend(named_by(&service.component));
            taken.push(service);
        }
    }
    taken
}

/// Gives a component the secrets that an export left out, from the one that it stands for.
pub(super) fn recover_secrets(component: &mut Component, original: &Component) {
    if original.class != component.class {
        return;
    }
    for name in &original.sensitive_properties {
        let is_missing =
            component.notes.iter().any(|note| note.kind == NoteKind::MissingSecret && note.property == *name);
        let is_unset = component.sensitive_properties.contains(name) && !component.properties.contains_key(name);
        if let Some(secret) = original.properties.get(name).filter(|_| is_missing || is_unset) {
            component.set(name, Some(secret.clone()));
            component.sensitive_properties.insert(name.clone());
        }
    }
}

impl Transaction {
    /// Adds a flow as a new group, stopped. Its parameter contexts are merged by name with those that are here.
    pub fn import(&mut self, parent: &str, mut flow: Flow, name: Option<&str>, position: Position) -> Result<Id> {
        self.get::<Group>(parent)?;
        let name = name.into_iter().chain([flow.root.name.as_str()]).find(|name| !name.trim().is_empty());
        (flow.root.name, flow.root.position) = (name.unwrap_or("Imported flow").to_owned(), position);
        // Every YAML flow calls its own parameters the same, which is no reason to share them.
        let own_context = format!("{} parameters", flow.root.name);
        self.rename_apart(&mut flow, OWN_CONTEXT, &own_context);

        let id = fresh_id();
        let mut arrival = Arrival::new(flow, &id);
        self.bind_external_services(&mut arrival, parent);
        // A later version of the file, which `replace` is given, then finds its components again.
        arrival.name_the_rest(|old| derived_id(&id, old));
        let root = arrival.flow.top_level().filter(|entry| entry.id == *arrival.flow.root());
        root.for_each(|root| self.add_arrived(&id, Some(parent.into()), arrival.item(root)));
        self.adopt_instance_parts(&arrival, &id);
        arrival.contents().for_each(|entry| self.adopt(&arrival, entry, arrival.item(entry)));
        Ok(id)
    }

    /// Adds the contents of a flow's root to a group, stopped, with their top left corner at `origin`. Returns the
    /// ids of what is then directly in the group. What was copied from this flow gets its secrets back.
    pub fn paste(&mut self, group: &str, flow: Flow, origin: Option<Position>) -> Result<Vec<Id>> {
        self.get::<Group>(group)?;
        let mut arrival = Arrival::new(flow, group);
        self.bind_external_services(&mut arrival, group);
        arrival.name_the_rest(|_| fresh_id());
        self.adopt_instance_parts(&arrival, group);

        let root = arrival.flow.root();
        let positions = arrival.flow.children(root).filter_map(|entry| entry.item.position());
        let corner = positions.reduce(|one, other| Position { x: one.x.min(other.x), y: one.y.min(other.y) });
        let shift = origin.zip(corner).map(|(to, from)| (to.x - from.x, to.y - from.y)).unwrap_or_default();
        for entry in arrival.contents() {
            let mut item = arrival.item(entry);
            if let Some((copy, original)) =
                item.component_mut().zip(self.entry(&entry.id).and_then(|it| it.item.component()))
            {
                recover_secrets(copy, original);
            }
            if entry.parent.as_ref() == Some(root) {
                self.offer_context(group, arrival.flow.context_of(entry), &item);
                self.fit_into(group, &mut item, shift);
            }
            self.adopt(&arrival, entry, item);
        }
        Ok(arrival.flow.children(root).map(|entry| arrival.ids[&entry.id].clone()).collect())
    }

    /// Copies some items of one group into a group.
    pub fn duplicate(&mut self, ids: &[impl AsRef<str>], group: &str, origin: Option<Position>) -> Result<Vec<Id>> {
        let copy = self.copy(ids)?;
        self.paste(group, copy, origin)
    }

    fn fit_into(&self, group: &str, item: &mut Item, (right, down): (f64, f64)) {
        let shift = |at: &mut Position| *at = Position { x: at.x + right, y: at.y + down };
        item.position_mut().map(shift);
        let kind = item.kind();
        match item {
            Item::Connection(connection) => connection.bends.iter_mut().for_each(shift),
            Item::InputPort(port) | Item::OutputPort(port) => {
                let is_taken = |name: &str| {
                    self.children_of::<Port>(group)
                        .any(|(entry, other)| entry.item.kind() == kind && other.name == name)
                };
                port.name = free_name(&port.name, is_taken);
            }
            _ => {}
        }
    }

    /// A service that the incoming flow only names is the one in reach with its id, or the only one with its name.
    pub(super) fn bind_external_services(&self, arrival: &mut Arrival, group: &str) {
        for external in arrival.flow.top_level().filter(|entry| matches!(entry.item, Item::ExternalService(_))) {
            let in_reach = || self.services_in_scope(group).map(|(entry, _)| entry);
            let namesakes: Vec<_> = in_reach().filter(|entry| entry.item.name() == external.item.name()).collect();
            let only_namesake = namesakes.first().copied().filter(|_| namesakes.len() == 1);
            if let Some(service) = in_reach().find(|entry| entry.id == external.id).or(only_namesake) {
                arrival.ids.insert(external.id.clone(), service.id.clone());
            }
        }
    }

    /// Takes in what lies outside the incoming root, unless it is here already.
    pub(super) fn adopt_instance_parts(&mut self, arrival: &Arrival, group: &str) {
        let mut contexts = Vec::new();
        for entry in arrival.flow.top_level() {
            let id = &arrival.ids[&entry.id];
            let is_here = |id: &Id| self.entry(id).is_some();
            match arrival.item(entry) {
                Item::ParameterContext(context) => contexts.push(context),
                item @ Item::ExternalService(_) if !is_here(id) => self.add_arrived(id, Some(group.into()), item),
                item @ Item::Service(_) if !is_here(id) => self.add_arrived(id, None, item),
                item @ (Item::ReportingTask(_) | Item::ParameterProvider(_)) if !is_here(id) && !is_here(&entry.id) => {
                    self.add_arrived(id, None, item);
                }
                _ => {}
            }
        }
        self.merge_contexts(contexts);
    }

    pub(super) fn adopt(&mut self, arrival: &Arrival, entry: &Entry, item: Item) {
        let parent = entry.parent.as_ref().map(|parent| arrival.ids[parent].clone());
        self.add_arrived(&arrival.ids[&entry.id], parent, item);
    }

    fn add_arrived(&mut self, id: &Id, parent: Option<Id>, mut item: Item) {
        item.component_mut().into_iter().for_each(|component| self.catalogue.annotate(component));
        let order = self.entry(id).map_or(self.next_order(), |entry| entry.order);
        self.write(Entry { id: id.clone(), parent, order, item });
    }
}
