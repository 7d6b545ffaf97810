//! The data of the live events.

use std::collections::HashMap;

use millrace_control::Status;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    lookout::LiveBulletin,
    nifi::dto::{ConnectionStatusPredictionsSnapshotDTO, RunStatus},
};

/// The data of each server-sent event, under the event's name.
#[derive(Serialize, ToSchema)]
pub struct LiveEvents {
    flow: FlowEvent,
    status: StatusEvent,
    bulletins: BulletinsEvent,
}

/// Comes first, and then whenever anybody changes, starts or stops anything.
#[derive(Serialize, ToSchema)]
pub struct FlowEvent {
    pub version: u64,
}

/// Follows each `flow` event, and comes each second in which anything changed.
#[derive(Serialize, ToSchema)]
pub struct StatusEvent {
    /// The group and what is directly in it, by id. After the first event, only those that changed.
    pub components: HashMap<String, Figures>,
    pub instance: Figures,
}

/// The stored bulletins that began, came again or were acknowledged. The first has all that the canvas shows.
#[derive(Serialize, ToSchema)]
pub struct BulletinsEvent {
    pub bulletins: Vec<LiveBulletin>,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

/// Declares [`Figures`], each number with the way to read it off a [`Status`].
macro_rules! figures {
    ($status:ident: $($name:ident = $value:expr),+ $(,)?) => {
        /// A number that is left out is 0. Traffic is that of the last five minutes.
        #[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct Figures {
            #[serde(skip_serializing_if = "Option::is_none")]
            pub run_status: Option<RunStatus>,
            /// Of the instance only: what is in the holding queue.
            #[serde(skip_serializing_if = "is_zero")]
            pub flow_files_held: u64,
            /// Of a connection that is filling: 0 once it is full.
            #[serde(skip_serializing_if = "Option::is_none")]
            millis_until_full: Option<u64>,
            /// Of a connection whose level follows a line.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub predictions: Option<ConnectionStatusPredictionsSnapshotDTO>,
            /// When the oldest FlowFile that is queued was made, in milliseconds since 1970.
            #[serde(skip_serializing_if = "Option::is_none")]
            oldest_created_at: Option<i64>,
            $(#[serde(skip_serializing_if = "is_zero")] $name: u64),+
        }

        impl From<Status> for Figures {
            fn from($status: Status) -> Self {
                Self {
                    run_status: None,
                    flow_files_held: 0,
                    millis_until_full: $status.prediction.until_full().map(|time| time.as_millis() as u64),
                    predictions: None,
                    oldest_created_at: $status.oldest_created,
                    $($name: $value),+
                }
            }
        }
    };
}

figures! { status:
    active_thread_count = status.active_tasks as u64,
    flow_files_in = status.input.count,
    bytes_in = status.input.bytes,
    flow_files_out = status.output.count,
    bytes_out = status.output.bytes,
    bytes_read = status.read,
    bytes_written = status.written,
    task_count = status.tasks,
    tasks_duration_nanos = status.busy.as_nanos() as u64,
    flow_files_queued = status.queued.count,
    bytes_queued = status.queued.bytes,
    percent_use_count = status.percent_count.into(),
    percent_use_bytes = status.percent_bytes.into(),
    running_count = status.counts.running as u64,
    stopped_count = status.counts.stopped as u64,
    invalid_count = status.counts.invalid as u64,
    disabled_count = status.counts.disabled as u64,
}
