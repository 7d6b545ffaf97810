//! How messages name things, and link to them.

use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{Millis, words::shortened};
use millrace_flow::{FlowIndex, Item};
use millrace_services::Expiry;
use url::form_urlencoded;

const LONGEST_TITLE: usize = 200;

/// The server, as people reach it.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// Without a final slash.
    pub url: String,
    /// Of the certificate that it was given.
    pub certificate: Option<Expiry>,
}

fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

impl Site {
    pub(super) fn link_to_alerts(&self) -> String {
        format!("{}/#/alerts", self.url)
    }

    /// `filter` is `id` or `source`.
    pub(super) fn link_to_bulletins(&self, filter: &str, value: &str) -> String {
        format!("{}/#/bulletins?{filter}={}", self.url, encoded(value))
    }

    pub(super) fn link_to(&self, flow: &FlowIndex, id: &str) -> String {
        let Some(entry) = flow.entry(id) else { return self.link_to_alerts() };
        let (url, group, id) = (&self.url, encoded(entry.parent.as_deref().unwrap_or("root")), encoded(id));
        match entry.item {
            Item::Service(_) => format!("{url}/#/groups/{group}/services?dialog=service~{id}"),
            Item::Group(_) => format!("{url}/#/groups/{id}"),
            _ => format!("{url}/#/groups/{group}?select={id}"),
        }
    }
}

/// An item's name, after those of the groups around it but the root.
pub fn title(flow: &FlowIndex, id: &str) -> Option<String> {
    let name_of = |id: &str| flow.entry(id).map_or("remote port", |entry| entry.item.name());
    let own = match &flow.entry(id)?.item {
        Item::Connection(link) if link.name.is_empty() => {
            format!("{} → {}", name_of(&link.source), name_of(&link.destination))
        }
        item => item.name().into(),
    };
    let groups = flow.ancestors(id).filter(|group| group.parent.is_some());
    Some(shortened(&groups.fold(own, |path, group| format!("{} / {path}", group.item.name())), LONGEST_TITLE))
}

/// In the server's time zone.
pub fn moment(time: Millis) -> String {
    let time = Timestamp::from_millisecond(time).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    time.strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
}

/// In its largest unit that gives at least two.
pub fn span(millis: Millis) -> String {
    let units = [("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000)];
    let (unit, length) = units.into_iter().find(|(_, length)| millis >= 2 * length).unwrap_or(("second", 1000));
    millrace_api::words::counted((millis.max(0) / length).unsigned_abs(), unit)
}
