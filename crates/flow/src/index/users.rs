//! Which components use a service.

use foldhash::{HashMap, HashSet};

use super::{Entry, FlowIndex, Id, ItemKind};

impl FlowIndex {
    /// The components that name any of these services, themselves or by a parameter. With `indirect`, also those that
    /// use such a component as a service. It looks at every component once.
    pub fn users_of_services(&self, services: &[Id], indirect: bool) -> Vec<&Entry> {
        if services.is_empty() {
            return Vec::new();
        }
        let wanted: HashSet<&str> = services.iter().map(|id| &**id).collect();
        let mut users = self.users_by_id(|id| wanted.contains(id) || (indirect && self.is_service(id)));
        let (mut pending, mut seen, mut found) = (Vec::from_iter(wanted), HashSet::default(), Vec::new());
        while let Some(service) = pending.pop() {
            for user in users.remove(service).into_iter().flatten().filter(|user| seen.insert(&user.id)) {
                pending.extend(indirect.then_some(&*user.id));
                found.push(user);
            }
        }
        found.sort_by_key(|user| user.order);
        found
    }

    /// For each service, the components that name it, once for each property that does and in no order.
    pub fn users_by_service(&self) -> HashMap<&str, Vec<&Entry>> {
        self.users_by_id(|id| self.is_service(id))
    }

    fn is_service(&self, id: &str) -> bool {
        self.entry(id).is_some_and(|named| named.item.kind() == ItemKind::Service)
    }

    fn users_by_id(&self, is_wanted: impl Fn(&str) -> bool) -> HashMap<&str, Vec<&Entry>> {
        let mut parameters = HashMap::default();
        let mut users = HashMap::<&str, Vec<&Entry>>::default();
        for entry in self.entries() {
            let Some(component) = entry.item.component() else { continue };
            for value in component.properties.values() {
                let mut id = value.as_str();
                if let Some(name) = value.strip_prefix("#{").and_then(|rest| rest.strip_suffix('}'))
                    && let Some(context) = self.context_of(entry)
                {
                    let values = parameters.entry(context).or_insert_with(|| self.parameter_values(context));
                    id = values.get(name.trim_matches('\'')).copied().unwrap_or(id);
                }
                if is_wanted(id) {
                    users.entry(id).or_default().push(entry);
                }
            }
        }
        users
    }

    fn parameter_values(&self, context: &str) -> HashMap<&str, &str> {
        let parameters = self.effective_parameters(context).into_iter();
        parameters.filter_map(|(_, parameter)| Some((parameter.name.as_str(), parameter.value.as_deref()?))).collect()
    }
}
