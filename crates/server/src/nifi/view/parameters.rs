//! Parameter contexts.

use std::collections::HashMap;

use millrace_control::Asset;
use millrace_flow::{Entry, Item, ItemKind, Parameter, ParameterContext};

use super::{View, parent};
use crate::nifi::dto::{
    AffectedComponentDTO, AffectedComponentEntity, AffectedType, NamedDTO, ParameterContextDTO, ParameterContextEntity,
    ParameterDTO, ParameterEntity, ParameterProviderDTO, ParameterProviderEntity,
};

impl View<'_> {
    pub fn context(&self, entry: &Entry, context: &ParameterContext) -> ParameterContextEntity {
        self.context_with(entry, context, context.parameters.iter().map(|parameter| (entry, parameter)))
    }

    /// With the parameters that it inherits.
    pub fn effective_context(&self, entry: &Entry, context: &ParameterContext) -> ParameterContextEntity {
        self.context_with(entry, context, self.effective_parameters(&context.name))
    }

    fn context_with<'p>(
        &self,
        entry: &Entry,
        context: &ParameterContext,
        parameters: impl IntoIterator<Item = (&'p Entry, &'p Parameter)>,
    ) -> ParameterContextEntity {
        let assets = self.control.assets().unwrap_or_default();
        let mut users_by_owner = HashMap::new();
        let describe = |(owner, parameter): (&Entry, &Parameter)| {
            let users = users_by_owner.entry(owner.id.clone()).or_insert_with(|| self.users_by_parameter(&owner.id));
            let users = users.remove(&parameter.name).unwrap_or_default();
            ParameterEntity { can_write: true, parameter: self.parameter(entry, owner, parameter, &assets, users) }
        };
        let inherited = context.inherits.iter().filter_map(|name| self.context_named(name));
        let component = ParameterContextDTO {
            id: entry.id.to_string(),
            name: context.name.clone(),
            description: context.description.clone(),
            parameters: parameters.into_iter().map(describe).collect(),
            bound_process_groups: self.show_all(ItemKind::Group, self.bound_groups(&entry.id), Self::group),
            inherited_parameter_contexts: inherited.map(|(entry, _)| entry.into()).collect(),
        };
        ParameterContextEntity { envelope: self.envelope(entry), component }
    }

    fn parameter(
        &self,
        context: &Entry,
        owner: &Entry,
        parameter: &Parameter,
        assets: &[Asset],
        users: Vec<&Entry>,
    ) -> ParameterDTO {
        let value = parameter.shown();
        let assets = assets.iter().filter(|asset| value.is_some_and(|value| asset.is_named_by(value)));
        let users = users.into_iter().filter(|user| user.item.component().is_some());
        ParameterDTO {
            name: parameter.name.clone(),
            description: Some(parameter.description.clone()).filter(|text| !text.is_empty()),
            sensitive: parameter.sensitive,
            value: value.map(str::to_owned),
            provided: owner.get::<ParameterContext>().is_some_and(|owner| owner.provider.is_some()),
            referenced_assets: assets
                .map(|asset| NamedDTO { id: asset.id.clone(), name: asset.name.clone() })
                .collect(),
            referencing_components: users.map(|user| self.affected(user)).collect(),
            parameter_context: owner.into(),
            inherited: owner.id != context.id,
        }
    }

    pub fn provider(&self, entry: &Entry) -> Option<ParameterProviderEntity> {
        let Item::ParameterProvider(provider) = &entry.item else { return None };
        let component = ParameterProviderDTO { named: entry.into(), facts: self.type_facts(entry, provider) };
        Some(ParameterProviderEntity { envelope: self.envelope(entry), component })
    }

    pub fn affected(&self, user: &Entry) -> AffectedComponentEntity {
        let is_service = user.item.kind() == ItemKind::Service;
        let reference_type = if is_service { AffectedType::ControllerService } else { AffectedType::Processor };
        AffectedComponentEntity {
            envelope: self.envelope(user),
            bulletins: self.bulletins_of(&user.id),
            component: AffectedComponentDTO {
                facts: self.user_facts(user),
                process_group_id: parent(user),
                reference_type,
            },
            process_group: self.ancestors(&user.id).next().map(NamedDTO::from),
            reference_type,
        }
    }
}
