//! Each plain setting: its field, its key in our YAML, and its keys in NiFi's forms.

use super::{Fields, fields};
use crate::{
    Component, Connection, Group, Parameter, ParameterContext, Port, Processor, RemoteGroup, RemotePort, ReportingTask,
};

pub(crate) static COMPONENT: Fields<Component> = fields! {
    comments: "comments", ["comments", "comment"];
    annotation: "annotation", ["annotationData"];
    bulletin_level: "bulletin-level", ["bulletinLevel"];
};

pub(crate) static PROCESSOR: Fields<Processor> = fields! {
    auto_terminated: "terminate", ["autoTerminatedRelationships", "autoTerminatedRelationship"];
    concurrent_tasks: "concurrent-tasks", ["concurrentlySchedulableTaskCount", "maxConcurrentTasks"];
    run_duration_millis: "run-duration-ms", ["runDurationMillis"];
    penalty: "penalty", ["penaltyDuration", "penalizationPeriod"];
    yield_duration: "yield", ["yieldDuration", "yieldPeriod"];
    execution_node: "execution-node", ["executionNode"];
    retried: "retry", ["retriedRelationships", "retriedRelationship"];
    retry_count: "retry-count", ["retryCount"];
    backoff: "backoff", ["backoffMechanism"];
    max_backoff: "max-backoff", ["maxBackoffPeriod"];
    state: "state", ["scheduledState", "state"];
};

pub(crate) static REPORTING_TASK: Fields<ReportingTask> = fields! {
    state: "state", ["scheduledState"];
};

pub(crate) static CONNECTION: Fields<Connection> = fields! {
    name: "name", ["name"];
    limits.max_count: "max-count", ["backPressureObjectThreshold", "maxWorkQueueSize"];
    limits.max_size: "max-size", ["backPressureDataSizeThreshold", "maxWorkQueueDataSize"];
    limits.expiration: "expiration", ["flowFileExpiration"];
    prioritizers: "prioritizers", ["prioritizers", "queuePrioritizerClass"];
    load_balance: "load-balance", ["loadBalanceStrategy"];
    partition_attribute: "partition-attribute", ["partitioningAttribute", "loadBalancePartitionAttribute"];
    load_balance_compression: "compression", ["loadBalanceCompression"];
};

pub(crate) static GROUP: Fields<Group> = fields! {
    comments: "comments", ["comments", "comment"];
    parameter_context: "parameter-context", ["parameterContextName"];
    concurrency: "concurrency", ["flowFileConcurrency", "flowfileConcurrency"];
    outbound_policy: "outbound", ["flowFileOutboundPolicy", "flowfileOutboundPolicy"];
    execution_engine: "engine", ["executionEngine"];
    stateless_concurrent_tasks: "stateless-tasks", ["maxConcurrentTasks"];
    stateless_timeout: "stateless-timeout", ["statelessFlowTimeout"];
    default_limits.max_count: "default-max-count", ["defaultBackPressureObjectThreshold"];
    default_limits.max_size: "default-max-size", ["defaultBackPressureDataSizeThreshold"];
    default_limits.expiration: "default-expiration", ["defaultFlowFileExpiration"];
    log_file_suffix: "log-file-suffix", ["logFileSuffix"];
    held_in_registry: "held-in-registry", [];
};

pub(crate) static PORT: Fields<Port> = fields! {
    comments: "comments", ["comments"];
    concurrent_tasks: "concurrent-tasks", ["concurrentlySchedulableTaskCount", "maxConcurrentTasks"];
    state: "state", ["scheduledState", "state"];
    remote_access: "remote-access", ["allowRemoteAccess"];
    failure: "failure", [];
};

pub(crate) static REMOTE_GROUP: Fields<RemoteGroup> = fields! {
    comments: "comments", ["comments", "comment"];
    urls: "urls", ["targetUris", "urls"];
    transport: "transport", ["transportProtocol"];
    timeout: "timeout", ["communicationsTimeout", "timeout"];
    yield_duration: "yield", ["yieldDuration", "yieldPeriod"];
    network_interface: "network-interface", ["localNetworkInterface", "networkInterface"];
    proxy_host: "proxy-host", ["proxyHost"];
    proxy_port: "proxy-port", ["proxyPort"];
    proxy_user: "proxy-user", ["proxyUser"];
    proxy_password: "proxy-password", ["proxyPassword"];
};

pub(crate) static REMOTE_PORT: Fields<RemotePort> = fields! {
    target_id: "target-id", ["targetId"];
    concurrent_tasks: "concurrent-tasks", ["concurrentlySchedulableTaskCount", "maxConcurrentTasks"];
    compress: "compress", ["useCompression"];
    state: "state", ["scheduledState"];
};

/// NiFi's JSON holds these in a map of their own.
pub(crate) static REMOTE_BATCH: Fields<RemotePort> = fields! {
    batch_count: "batch-count", ["count", "batchCount"];
    batch_size: "batch-size", ["size", "batchSize"];
    batch_duration: "batch-duration", ["duration", "batchDuration"];
};

pub(crate) static CONTEXT: Fields<ParameterContext> = fields! {
    description: "description", ["description"];
    inherits: "inherits", ["inheritedParameterContexts", "inheritedParameterContextId"];
    provider: "provider", ["parameterProvider", "parameterProviderId"];
    provider_group: "provider-group", ["parameterGroupName"];
};

pub(crate) static PARAMETER: Fields<Parameter> = fields! {
    sensitive: "sensitive", ["sensitive"];
    description: "description", ["description"];
};
