//! How the text formats spell dates and times.

use jiff::{Timestamp, civil};
use millrace_expression::date::{DatePattern, Zone};

#[derive(Clone, Debug)]
pub struct TimeFormats {
    pub date: Option<DatePattern>,
    pub time: Option<DatePattern>,
    pub timestamp: Option<DatePattern>,
    pub zone: Zone,
}

pub struct WrittenTime {
    /// Since 1970. A date counts from its start in the zone, and a time falls on 1 January 1970.
    pub millis: i64,
    /// Absent if the type has no pattern.
    pub text: Option<String>,
}

impl TimeFormats {
    pub fn date(&self, date: civil::Date) -> Result<WrittenTime, jiff::Error> {
        Ok(self.spell(self.zone.rules().to_timestamp(date.into())?, self.date.as_ref()))
    }

    pub fn time(&self, time: civil::Time) -> Result<WrittenTime, jiff::Error> {
        Ok(self.spell(self.zone.rules().to_timestamp(time.on(1970, 1, 1))?, self.time.as_ref()))
    }

    pub fn timestamp(&self, timestamp: Timestamp) -> WrittenTime {
        self.spell(timestamp, self.timestamp.as_ref())
    }

    fn spell(&self, instant: Timestamp, pattern: Option<&DatePattern>) -> WrittenTime {
        let text = pattern.map(|pattern| pattern.format(instant, &self.zone));
        WrittenTime { millis: instant.as_nanosecond().div_euclid(1_000_000) as i64, text }
    }
}
