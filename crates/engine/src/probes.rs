//! Connections that are added to a flow to feed a component and to catch what it sends, for tests and previews.

use millrace_flow::{Connection, Flow, Funnel, QueueLimits};

pub fn feed_id(component: &str) -> String {
    format!("feed {component}")
}

/// Adds a connection into a component, and returns its id.
pub fn add_feed(flow: &mut Flow, component: &str) -> String {
    let id = feed_id(component);
    add_connection(flow, Connection { id, destination: component.into(), ..Connection::default() })
}

/// Adds a connection that collects what a port, or a processor's relationship, sends. Returns its id.
pub fn add_tap(flow: &mut Flow, component: &str, relationship: Option<&str>) -> String {
    let id = format!("tap {component} {}", relationship.unwrap_or_default());
    let relationships = relationship.into_iter().map(str::to_owned).collect();
    add_connection(flow, Connection { id, source: component.into(), relationships, ..Connection::default() })
}

/// The open end gets a funnel, which never runs. In the root group, the queue holds up no group's batch.
fn add_connection(flow: &mut Flow, mut connection: Connection) -> String {
    let (id, funnel) = (connection.id.clone(), format!("end of {}", connection.id));
    let open_end = if connection.source.is_empty() { &mut connection.source } else { &mut connection.destination };
    open_end.clone_from(&funnel);
    connection.limits = QueueLimits { max_count: 0, max_size: "0 B".into(), ..QueueLimits::default() };
    if flow.root.connections.iter().all(|known| known.id != id) {
        flow.root.funnels.push(Funnel { id: funnel, ..Funnel::default() });
        flow.root.connections.push(connection);
    }
    id
}
