//! Figures.

use millrace_control::{
    Control, Status,
    monitor::{Forecast, Prediction, connection_name},
};
use millrace_flow::{Connection, Entry, Group, ItemKind, Port, Processor, RemoteGroup};

use super::{View, group_of};
use crate::nifi::{dto::*, text};

impl View<'_> {
    pub fn processor_status(&self, entry: &Entry, processor: &Processor) -> ProcessorStatusDTO {
        let (subject, run_status, status) = (subject(entry), self.run_state(&entry.id).into(), self.status(&entry.id));
        let aggregate_snapshot = ProcessorStatusSnapshotDTO {
            subject: subject.clone(),
            r#type: processor.component.short_class().into(),
            run_status,
            validation_errors: self.validation_errors(&entry.id),
            execution_node: processor.execution_node.into(),
            traffic: traffic(&status),
            content: content(&status),
            task_count: status.tasks,
            tasks: text::count(status.tasks),
            tasks_duration_nanos: status.busy.as_nanos() as u64,
            tasks_duration: text::duration(status.busy),
            threads: threads(&status),
        };
        ProcessorStatusDTO { subject, run_status, stats_last_refreshed: self.now.clone(), aggregate_snapshot }
    }

    pub fn run_status_details(&self, entry: &Entry, _: &Processor) -> ProcessorRunStatusDetailsEntity {
        let run_status_details = ProcessorRunStatusDetailsDTO {
            named: entry.into(),
            run_status: self.run_state(&entry.id).into(),
            active_thread_count: self.status(&entry.id).active_tasks,
            validation_errors: self.validation_errors(&entry.id),
        };
        ProcessorRunStatusDetailsEntity { envelope: self.envelope(entry), run_status_details }
    }

    pub fn port_status(&self, entry: &Entry, _: &Port) -> PortStatusDTO {
        let (subject, run_status, status) = (subject(entry), self.run_state(&entry.id).into(), self.status(&entry.id));
        let aggregate_snapshot = PortStatusSnapshotDTO {
            subject: subject.clone(),
            run_status,
            validation_errors: self.validation_errors(&entry.id),
            transmitting: false,
            traffic: traffic(&status),
            threads: threads(&status),
        };
        PortStatusDTO { subject, run_status, stats_last_refreshed: self.now.clone(), aggregate_snapshot }
    }

    pub fn connection_status(&self, entry: &Entry, connection: &Connection) -> ConnectionStatusDTO {
        let (subject, status) =
            (Subject { name: connection_name(connection), ..subject(entry) }, self.status(&entry.id));
        let (source, destination) = (self.connectable(&connection.source), self.connectable(&connection.destination));
        let ends = ConnectionEnds {
            source_id: source.id,
            source_name: source.name,
            destination_id: destination.id,
            destination_name: destination.name,
        };
        let aggregate_snapshot = ConnectionStatusSnapshotDTO {
            subject: subject.clone(),
            ends: ends.clone(),
            traffic: traffic(&status),
            queued: queued(&status),
            percent_use_count: status.percent_count.into(),
            percent_use_bytes: status.percent_bytes.into(),
            predictions: predictions(self.control, &status),
            flow_file_availability: match status.queued.count {
                0 => FlowFileAvailability::ActiveQueueEmpty,
                _ if status.penalized => FlowFileAvailability::HeadOfQueuePenalized,
                _ => FlowFileAvailability::FlowfileAvailable,
            },
            oldest_created_at: status.oldest_created,
        };
        ConnectionStatusDTO { subject, ends, stats_last_refreshed: self.now.clone(), aggregate_snapshot }
    }

    pub fn remote_group_status(&self, entry: &Entry, remote: &RemoteGroup) -> RemoteProcessGroupStatusDTO {
        let (target_uri, status) = (remote.urls.clone(), self.status(&entry.id));
        let subject = RemoteSubject { subject: subject(entry), target_uri, transmission_status: "NotTransmitting" };
        let aggregate_snapshot = RemoteProcessGroupStatusSnapshotDTO {
            subject: subject.clone(),
            outside: outside(&status),
            active_thread_count: status.active_tasks,
        };
        RemoteProcessGroupStatusDTO { subject, stats_last_refreshed: self.now.clone(), aggregate_snapshot }
    }

    pub fn connection_statistics(&self, entry: &Entry, _: &Connection) -> Option<ConnectionStatisticsDTO> {
        let (id, interval) = (entry.id.to_string(), self.control.monitor_options().prediction?.interval);
        let aggregate_snapshot = ConnectionStatisticsSnapshotDTO {
            id: id.clone(),
            predicted: predicted(self.status(&id).prediction),
            prediction_interval_millis: interval.as_millis() as u64,
        };
        Some(ConnectionStatisticsDTO { id, stats_last_refreshed: self.now.clone(), aggregate_snapshot })
    }

    /// With the status of its members, down to this many levels.
    pub fn group_status(&self, entry: &Entry, group: &Group, levels: usize) -> ProcessGroupStatusDTO {
        self.group_status_of(entry, group, &self.status(&entry.id), levels)
    }

    pub(super) fn group_status_of(
        &self,
        entry: &Entry,
        group: &Group,
        status: &Status,
        levels: usize,
    ) -> ProcessGroupStatusDTO {
        let (id, name) = (entry.id.to_string(), group.name.clone());
        let aggregate_snapshot = ProcessGroupStatusSnapshotDTO {
            id: id.clone(),
            name: name.clone(),
            traffic: traffic(status),
            content: content(status),
            queued: queued(status),
            threads: threads(status),
            outside: outside(status),
            flow_files_transferred: status.transferred.count,
            bytes_transferred: status.transferred.bytes,
            transferred: text::count_and_size(status.transferred.count, status.transferred.bytes),
            processing_nanos: status.busy.as_nanos() as u64,
            members: levels.checked_sub(1).map(|below| self.member_snapshots(&id, below)).unwrap_or_default(),
        };
        ProcessGroupStatusDTO { id, name, stats_last_refreshed: self.now.clone(), aggregate_snapshot }
    }

    fn member_snapshots(&self, group: &str, levels: usize) -> MemberSnapshots {
        let members = || self.children(group);
        let ports = |kind| {
            self.show_all(kind, members(), |view, entry, port| {
                PortStatusSnapshotEntity::new(&entry.id, view.port_status(entry, port).aggregate_snapshot)
            })
        };
        let connections = self.show_all(ItemKind::Connection, members(), |view, entry, connection| {
            ConnectionStatusSnapshotEntity::new(&entry.id, view.connection_status(entry, connection).aggregate_snapshot)
        });
        let processors = self.show_all(ItemKind::Processor, members(), |view, entry, processor| {
            ProcessorStatusSnapshotEntity::new(&entry.id, view.processor_status(entry, processor).aggregate_snapshot)
        });
        let groups = self.show_all(ItemKind::Group, members(), |view, entry, group| {
            ProcessGroupStatusSnapshotEntity::new(&entry.id, view.group_status(entry, group, levels).aggregate_snapshot)
        });
        let remotes = self.show_all(ItemKind::RemoteGroup, members(), |view, entry, remote| {
            let snapshot = view.remote_group_status(entry, remote).aggregate_snapshot;
            RemoteProcessGroupStatusSnapshotEntity::new(&entry.id, snapshot)
        });
        MemberSnapshots {
            connection_status_snapshots: Some(connections),
            processor_status_snapshots: Some(processors),
            process_group_status_snapshots: Some(groups),
            input_port_status_snapshots: Some(ports(ItemKind::InputPort)),
            output_port_status_snapshots: Some(ports(ItemKind::OutputPort)),
            remote_process_group_status_snapshots: Some(remotes),
        }
    }

    pub fn controller_status(&self) -> ControllerStatusDTO {
        let status = self.status(self.root());
        let (flow_files_queued, bytes_queued) = (status.queued.count, status.queued.bytes);
        let queued = format!("{} / {}", text::count(flow_files_queued), text::size(bytes_queued));
        ControllerStatusDTO {
            threads: threads(&status),
            queued,
            flow_files_queued,
            bytes_queued,
            counts: counts(&status),
        }
    }
}

fn subject(entry: &Entry) -> Subject {
    Subject { id: entry.id.to_string(), group_id: group_of(entry), name: entry.item.name().into() }
}

fn traffic(Status { input, output, .. }: &Status) -> Traffic {
    Traffic {
        flow_files_in: input.count,
        bytes_in: input.bytes,
        input: text::count_and_size(input.count, input.bytes),
        flow_files_out: output.count,
        bytes_out: output.bytes,
        output: text::count_and_size(output.count, output.bytes),
    }
}

fn outside(Status { received, sent, .. }: &Status) -> OutsideTraffic {
    OutsideTraffic {
        flow_files_received: received.count,
        bytes_received: received.bytes,
        received: text::count_and_size(received.count, received.bytes),
        flow_files_sent: sent.count,
        bytes_sent: sent.bytes,
        sent: text::count_and_size(sent.count, sent.bytes),
    }
}

/// `None` if prediction is off.
pub fn predictions(control: &Control, status: &Status) -> Option<ConnectionStatusPredictionsSnapshotDTO> {
    let prediction_interval_seconds = control.monitor_options().prediction?.interval.as_secs();
    Some(ConnectionStatusPredictionsSnapshotDTO {
        predicted: predicted(status.prediction),
        prediction_interval_seconds,
    })
}

fn predicted(Prediction { count, bytes }: Prediction) -> Predicted {
    let known = |value: Option<u128>| value.map_or(-1, |value| value.try_into().unwrap_or(i64::MAX));
    let until = |forecast: Forecast| known(forecast.until_full.map(|time| time.as_millis()));
    let level = |forecast: Forecast| known(forecast.expected.map(|(level, _)| level.into()));
    let percent = |forecast: Forecast| known(forecast.expected.map(|(_, percent)| percent.into()));
    Predicted {
        predicted_millis_until_count_backpressure: until(count),
        predicted_millis_until_bytes_backpressure: until(bytes),
        predicted_count_at_next_interval: level(count),
        predicted_bytes_at_next_interval: level(bytes),
        predicted_percent_count: percent(count),
        predicted_percent_bytes: percent(bytes),
    }
}

fn content(&Status { read, written, .. }: &Status) -> ContentTraffic {
    ContentTraffic { bytes_read: read, read: text::size(read), bytes_written: written, written: text::size(written) }
}

fn queued(Status { queued, .. }: &Status) -> Queued {
    Queued {
        flow_files_queued: queued.count,
        bytes_queued: queued.bytes,
        queued: text::count_and_size(queued.count, queued.bytes),
        queued_count: text::count(queued.count),
        queued_size: text::size(queued.bytes),
    }
}

fn threads(status: &Status) -> Threads {
    Threads { active_thread_count: status.active_tasks, terminated_thread_count: 0 }
}

pub fn counts(Status { counts, .. }: &Status) -> StateCounts {
    StateCounts {
        running_count: counts.running,
        stopped_count: counts.stopped,
        invalid_count: counts.invalid,
        disabled_count: counts.disabled,
        inactive_remote_port_count: counts.remote_ports,
        absent: AbsentCounts::default(),
    }
}
