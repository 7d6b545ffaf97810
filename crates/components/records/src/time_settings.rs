//! The properties that say how dates and times are spelled.

use millrace_api::{
    Loader, PropertyList, PropertySpec, PropertyType,
    expression::date::{DatePattern, Zone},
    prelude::*,
};
use millrace_record::TimeFormats;

#[derive(Properties)]
pub struct TimeSettings {
    /// A Java date pattern for dates, such as `yyyy-MM-dd`. Without one, they are milliseconds since 1970.
    #[property("Date Format", non_empty)]
    date: Option<Pattern>,

    /// The same for times of day.
    #[property("Time Format", non_empty)]
    time: Option<Pattern>,

    /// The same for timestamps.
    #[property("Timestamp Format", non_empty)]
    timestamp: Option<Pattern>,

    #[property(flatten)]
    zone: FlowZone,
}

impl From<TimeSettings> for TimeFormats {
    fn from(TimeSettings { date, time, timestamp, zone }: TimeSettings) -> Self {
        let [date, time, timestamp] = [date, time, timestamp].map(|pattern| Some(pattern?.0));
        Self { date, time, timestamp, zone: zone.0 }
    }
}

struct Pattern(DatePattern);

impl PropertyType for Pattern {
    fn describe(_: &mut PropertySpec) {}

    fn from_text(_name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        DatePattern::compile(text, loader.environment().dialect).map(Self).map_err(Problem::new)
    }
}

struct FlowZone(Zone);

impl Properties for FlowZone {
    fn describe(_: &mut PropertyList) {}

    fn load(loader: &mut Loader<'_>) -> Option<Self> {
        Some(Self(loader.environment().zone.clone().into()))
    }
}
