//! What a group lacks.

use millrace_api::Problem;
use millrace_control::{MissingParameter, NeedKind, Place};
use millrace_flow::ItemKind;

use super::{View, parent};
use crate::{
    Result,
    nifi::dto::{ComponentKind, Need, NeedDTO, NeedsEntity, NeedyComponent, ProblemDTO, TouchDTO, UnsetParameterDTO},
};

impl View<'_> {
    pub fn needs_of(&self, group: &str) -> Result<NeedsEntity> {
        let needs = self.needs(group)?;
        Ok(NeedsEntity {
            problems: needs.problems.into_iter().filter_map(|need| self.need(need)).collect(),
            parameters: needs.parameters.into_iter().map(|missing| self.unset_parameter(missing)).collect(),
            touches: needs.places.into_iter().filter_map(|place| self.touch(place)).collect(),
        })
    }

    fn need(&self, millrace_control::Need { component, kind, problem }: millrace_control::Need) -> Option<NeedDTO> {
        let need = match kind {
            NeedKind::Secret => Need::Secret,
            NeedKind::Parameter => Need::Parameter,
            NeedKind::File => Need::File,
            NeedKind::Service => Need::Service,
            NeedKind::Other => Need::Other,
        };
        let Problem { property, message, unsupported, .. } = problem;
        Some(NeedDTO {
            component: self.needy(&component)?,
            problem: ProblemDTO { property, message, offset: None, unsupported },
            need,
        })
    }

    fn unset_parameter(
        &self,
        MissingParameter { context, name, sensitive, .. }: MissingParameter,
    ) -> UnsetParameterDTO {
        let context = context.and_then(|id| self.entry(&id));
        let (context_id, context_name) =
            context.map(|context| (context.id.to_string(), context.item.name().into())).unzip();
        UnsetParameterDTO { context_id, context_name, name, sensitive }
    }

    fn touch(&self, place: Place) -> Option<TouchDTO> {
        Some(TouchDTO { component: self.needy(&place.component)?, kind: place.touch.into(), value: place.value })
    }

    fn needy(&self, id: &str) -> Option<NeedyComponent> {
        let entry = self.entry(id)?;
        let kind = entry.item.kind();
        Some(NeedyComponent {
            component_id: id.into(),
            component_kind: match kind {
                ItemKind::Processor => ComponentKind::Processor,
                ItemKind::Service => ComponentKind::Service,
                _ => ComponentKind::Other,
            },
            component_name: entry.item.name().into(),
            component_type: entry
                .item
                .component()
                .map_or_else(|| kind.to_string(), |component| component.class.clone()),
            group_id: parent(entry),
        })
    }
}
