//! Every metric's name, type and help.
//!
//! NiFi has gauges whose names end in `_total` or `_count`, which Prometheus keeps for other types. `promtool` refuses
//! those as gauges and accepts them as `untyped`, which is stored and queried just the same.

use super::{Registry, exposition::Family};

macro_rules! families {
    ($($registry:ident { $($constant:ident: $kind:ident $name:ident $help:literal)+ })+) => {$($(
        pub const $constant: &Family =
            &Family { name: stringify!($name), registry: Registry::$registry, kind: stringify!($kind), help: $help };
    )+)+};
}

families! {
    Nifi {
        ITEMS_IN: gauge nifi_amount_items_input "FlowFiles that came in, in five minutes"
        ITEMS_OUT: gauge nifi_amount_items_output "FlowFiles that went on, in five minutes"
        ITEMS_QUEUED: gauge nifi_amount_items_queued "FlowFiles that are queued"
        SIZE_IN: untyped nifi_size_content_input_total "Bytes that came in, in five minutes"
        SIZE_OUT: untyped nifi_size_content_output_total "Bytes that went on, in five minutes"
        SIZE_QUEUED: untyped nifi_size_content_queued_total "Bytes that are queued"
        FILES_SENT: gauge nifi_amount_flowfiles_sent "FlowFiles delivered outside, in five minutes"
        FILES_RECEIVED: gauge nifi_amount_flowfiles_received "FlowFiles taken from outside, in five minutes"
        FILES_TRANSFERRED: gauge nifi_amount_flowfiles_transferred "FlowFiles into and out of queues, in five minutes"
        FILES_REMOVED: gauge nifi_amount_flowfiles_removed "FlowFiles that ended here, in five minutes"
        BYTES_SENT: gauge nifi_amount_bytes_sent "Bytes delivered outside, in five minutes"
        BYTES_RECEIVED: gauge nifi_amount_bytes_received "Bytes taken from outside, in five minutes"
        BYTES_TRANSFERRED: gauge nifi_amount_bytes_transferred "Bytes into and out of queues, in five minutes"
        BYTES_READ: gauge nifi_amount_bytes_read "Bytes of content read, in five minutes"
        BYTES_WRITTEN: gauge nifi_amount_bytes_written "Bytes of content made, in five minutes"
        ALL_SENT: gauge nifi_total_bytes_sent "Bytes delivered outside, since the start"
        ALL_RECEIVED: gauge nifi_total_bytes_received "Bytes taken from outside, since the start"
        ALL_READ: gauge nifi_total_bytes_read "Bytes of content read, since the start"
        ALL_WRITTEN: gauge nifi_total_bytes_written "Bytes of content made, since the start"
        ACTIVE: gauge nifi_amount_threads_active "Tasks under way"
        TERMINATED: gauge nifi_amount_threads_terminated "Always 0, since a terminated task can do nothing more"
        TASK_TIME: gauge nifi_total_task_duration "Milliseconds in tasks, in five minutes"
        LINEAGE: gauge nifi_average_lineage_duration "Milliseconds that data had been in the flow when it left here"
        COUNTERS: gauge nifi_processor_counters "A processor's counter"
        MAX_BYTES: gauge nifi_backpressure_bytes_threshold "The bytes at which a queue is full, or 0"
        MAX_COUNT: gauge nifi_backpressure_object_threshold "The FlowFiles at which a queue is full, or 0"
        FULL: gauge nifi_backpressure_enabled "1 if a queue is full"
        PERCENT_BYTES: gauge nifi_percent_used_bytes "A queue's percentage of its size threshold"
        PERCENT_COUNT: untyped nifi_percent_used_count "A queue's percentage of its count threshold"
        TRANSMITTING: gauge nifi_transmitting "1 if a port is exchanging data with another instance"
        ACTIVE_REMOTE: untyped nifi_active_remote_port_count "A remote group's ports that transmit"
        INACTIVE_REMOTE: untyped nifi_inactive_remote_port_count "A remote group's ports that do not transmit"
        FLOW_FILE_TOTAL: gauge nifi_flow_file_repo_total_space_bytes "The size of the data folder's disk"
        FLOW_FILE_USED: gauge nifi_flow_file_repo_used_space_bytes "What is used of the data folder's disk"
        FLOW_FILE_FREE: gauge nifi_flow_file_repo_free_space_bytes "What is free of the data folder's disk"
        CONTENT_TOTAL: gauge nifi_content_repo_total_space_bytes "The size of the data folder's disk"
        CONTENT_USED: gauge nifi_content_repo_used_space_bytes "What is used of the data folder's disk"
        CONTENT_FREE: gauge nifi_content_repo_free_space_bytes "What is free of the data folder's disk"
        PROVENANCE_TOTAL: gauge nifi_provenance_repo_total_space_bytes "The size of the data folder's disk"
        PROVENANCE_USED: gauge nifi_provenance_repo_used_space_bytes "What is used of the data folder's disk"
        PROVENANCE_FREE: gauge nifi_provenance_repo_free_space_bytes "What is free of the data folder's disk"
        REPOSITORY: gauge millrace_repository_bytes "What a repository itself takes"
        STATES: gauge millrace_components "Processors and ports in a state"
        HELD: gauge millrace_held_flowfiles "FlowFiles in the holding queue"
        OLDEST: gauge millrace_oldest_flowfile_timestamp_seconds "When the oldest FlowFile that is queued was made"
        LONGEST_TASK: gauge millrace_longest_task_seconds "For how long the oldest task under way has run"
    }
    Connection {
        UNTIL_BYTES: gauge nifi_time_to_bytes_backpressure_prediction "Milliseconds until a queue is full by size, or -1"
        UNTIL_COUNT: gauge nifi_time_to_count_backpressure_prediction "Milliseconds until a queue is full by count, or -1"
        NEXT_BYTES: gauge nifi_bytes_at_next_interval_prediction "The bytes that a queue is expected to have, or -1"
        NEXT_COUNT: gauge nifi_count_at_next_interval_prediction "The FlowFiles that a queue is expected to have, or -1"
    }
    Jvm {
        MEMORY: gauge nifi_jvm_heap_used "The process's resident memory, in bytes"
        MEMORY_SHARE: gauge nifi_jvm_heap_usage "The process's share of the memory of its machine or container"
        THREADS: untyped nifi_jvm_thread_count "The process's threads"
        UPTIME: gauge nifi_jvm_uptime "Seconds since the process began"
        FILE_SHARE: gauge nifi_jvm_file_descriptor_usage "The process's open files, as a share of its limit"
        CPU: counter process_cpu_seconds_total "The CPU time that the process has used"
    }
    Bulletin {
        BULLETIN: gauge nifi_bulletin "A bulletin of the last five minutes"
    }
    Cluster {
        CLUSTERED: gauge cluster_is_clustered "1 if this is a node of a cluster"
        CONNECTED: gauge cluster_is_connected_to_cluster "1 if this is a connected node of a cluster"
        CONNECTED_NODES: untyped cluster_connected_node_count "The cluster's connected nodes"
        NODES: untyped cluster_total_node_count "The cluster's nodes"
    }
    VersionInfo {
        VERSION: gauge nifi_version_info "The release and the system, as labels"
    }
}
