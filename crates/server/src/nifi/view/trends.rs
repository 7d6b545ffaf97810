//! Status history and bottlenecks.

use std::collections::BTreeMap;

use millrace_control::{
    RunState,
    monitor::{BUILD_TAG, Cause, Limit, Metric, StatusHistory, Strain, Unit, connection_name},
};
use millrace_flow::{Entry, Item};

use super::{View, group_of};
use crate::{Result, nifi::dto::*};

impl View<'_> {
    /// Of an entry, or with `None` of the node.
    pub fn status_history(&self, entry: Option<&Entry>, query: StatusHistoryQuery) -> Result<StatusHistoryEntity> {
        let StatusHistory { metrics, points, step } =
            self.control.status_history(entry.map(|entry| &*entry.id), query.start, query.end)?;
        let snapshot = |(timestamp, values)| StatusSnapshotDTO {
            timestamp,
            status_metrics: metrics.iter().map(|metric| metric.field).zip(values).collect(),
        };
        let of_node = || BTreeMap::from([("Name".into(), "This node".into()), ("Release".into(), BUILD_TAG.into())]);
        let status_history = StatusHistoryDTO {
            generated: self.now.clone(),
            component_details: entry.map_or_else(of_node, |entry| self.component_details(entry)),
            field_descriptors: metrics.iter().map(descriptor).collect(),
            aggregate_snapshots: points.into_iter().map(snapshot).collect(),
            step_millis: step.as_millis() as u64,
        };
        Ok(StatusHistoryEntity { can_read: true, status_history })
    }

    fn component_details(&self, entry: &Entry) -> BTreeMap<String, String> {
        let mut details = vec![("Id", entry.id.to_string()), ("Name", entry.item.name().into())];
        details.extend(entry.parent.as_deref().map(|group| ("Group Id", group.into())));
        match &entry.item {
            Item::Processor(processor) => details.push(("Type", processor.component.short_class().into())),
            Item::RemoteGroup(remote) => details.push(("Uri", remote.urls.clone())),
            Item::Connection(connection) => details.extend([
                ("Name", connection_name(connection)),
                ("Source Name", self.connectable(&connection.source).name),
                ("Destination Name", self.connectable(&connection.destination).name),
            ]),
            _ => {}
        }
        details.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub fn bottlenecks(&self, group: &str) -> Result<BottlenecksEntity> {
        let found = self.control.observed(self).bottlenecks(group)?;
        Ok(BottlenecksEntity {
            components: found.strains.into_iter().map(|(id, of)| (id.to_string(), strain(of))).collect(),
            limits: found.limits.into_iter().map(|limit| self.limit(limit)).collect(),
        })
    }

    fn limit(&self, Limit { entry, member, cause, waiting, explanation }: Limit) -> LimitDTO {
        let ConnectableDTO { id, name, r#type: kind, .. } = self.connectable(&entry.id);
        let reason = match cause {
            Cause::Busy(_) => LimitReason::Busy,
            Cause::NotRunning(RunState::Disabled) => LimitReason::Disabled,
            Cause::NotRunning(RunState::Invalid) => LimitReason::Invalid,
            Cause::NotRunning(_) => LimitReason::Stopped,
            Cause::Schedule => LimitReason::Schedule,
            Cause::Failing => LimitReason::Failing,
            Cause::Binning => LimitReason::Binning,
            Cause::GroupConcurrency => LimitReason::GroupConcurrency,
            Cause::Starved => LimitReason::Threads,
        };
        let (group_id, member_id) = (group_of(&entry), member.to_string());
        LimitDTO { id, group_id, name, kind, member_id, reason, explanation, flow_files_waiting: waiting }
    }
}

fn descriptor(&Metric { field, unit, label, description }: &Metric) -> StatusDescriptorDTO {
    let formatter = match unit {
        Unit::Count => StatusFormatter::Count,
        Unit::Time => StatusFormatter::Duration,
        Unit::Bytes => StatusFormatter::DataSize,
        Unit::Fraction => StatusFormatter::Fraction,
    };
    StatusDescriptorDTO { field, label, description, formatter }
}

fn strain(Strain { busy, busy_percent, wait, blocked_percent }: Strain) -> StrainDTO {
    StrainDTO {
        busy_millis: busy.as_millis() as u64,
        busy_percent,
        wait_millis: wait.as_millis() as u64,
        blocked_percent,
    }
}
