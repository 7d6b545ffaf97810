//! Cron schedules in Quartz's dialect (NiFi 1.x) and Spring's (NiFi 2.x).

use croner::parser::{CronParser, Seconds, Year};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};
use millrace_flowfile::Millis;

const DAY_OF_MONTH: usize = 3;
const DAY_OF_WEEK: usize = 5;

#[derive(Clone, Debug)]
pub struct Cron {
    pattern: croner::Cron,
    /// The 2 of `L-2`, which the pattern leaves to us.
    days_before_last: Option<i8>,
    zone: TimeZone,
}

impl Cron {
    pub fn parse(text: &str, quartz: bool, zone: TimeZone) -> Result<Self, String> {
        let mut fields: Vec<String> = text.split_whitespace().map(str::to_uppercase).collect();
        if !(fields.len() == 6 || (quartz && fields.len() == 7) || (!quartz && text.starts_with('@'))) {
            let year = if quartz { ", and perhaps a year" } else { "" };
            return Err(format!("'{text}' is not six fields: second, minute, hour, day, month, weekday{year}"));
        }
        let mut days_before_last = None;
        if fields.len() >= 6 {
            if let Some(days) = fields[DAY_OF_MONTH].strip_prefix("L-").and_then(|days| days.parse().ok()) {
                (days_before_last, fields[DAY_OF_MONTH]) = (Some(days), "*".into());
            }
            if quartz && fields[DAY_OF_WEEK] == "L" {
                fields[DAY_OF_WEEK] = "SAT".into();
            }
            for (field, range) in
                fields.iter_mut().zip([(0, 59), (0, 59), (0, 23), (1, 31), (1, 12)]).filter(|_| quartz)
            {
                *field = field.split(',').map(|part| unwrap_range(part, range)).collect::<Vec<_>>().join(",");
            }
        }
        let parser = CronParser::builder()
            .seconds(if fields.len() == 1 { Seconds::Optional } else { Seconds::Required })
            .year(Year::Optional)
            .dom_and_dow(true)
            .alternative_weekdays(quartz)
            .sloppy_ranges(true)
            .build();
        let pattern =
            parser.parse(&fields.join(" ")).map_err(|error| format!("'{text}' is not a cron schedule: {error}"))?;
        Ok(Self { pattern, days_before_last, zone })
    }

    /// The first firing after `time`, or `Millis::MAX` if there is none.
    pub fn next_after(&self, time: Millis) -> Millis {
        let next = || {
            let mut time = ZonedDateTime::new(Timestamp::from_second(time.div_euclid(1000)).ok()?, self.zone.clone());
            loop {
                time = self.pattern.find_next_occurrence(&time, false).ok()?;
                if self.days_before_last.is_none_or(|days| time.days_in_month() - time.day() == days) {
                    return Some(time.timestamp().as_millisecond());
                }
                time = time.end_of_day().ok()?.with().subsec_nanosecond(0).build().ok()?;
            }
        };
        next().unwrap_or(Millis::MAX)
    }
}

/// Spells out a range that runs past the end, such as hours `22-2`.
fn unwrap_range(part: &str, (least, most): (u32, u32)) -> String {
    let (range, step) = part.split_once('/').unwrap_or((part, "1"));
    let numbers = range
        .split_once('-')
        .and_then(|(first, last)| Some((first.parse().ok()?, last.parse().ok()?, step.parse().ok()?)));
    match numbers {
        Some((first, last, step @ 1..)) if last < first && first <= most => (first..=most)
            .chain(least..=last)
            .step_by(step)
            .map(|value| value.to_string())
            .collect::<Vec<_>>()
            .join(","),
        _ => part.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first firing after a Friday noon.
    fn next(text: &str, quartz: bool) -> String {
        let friday: Timestamp = "2027-01-01T12:00:00Z".parse().unwrap();
        let next = Cron::parse(text, quartz, TimeZone::UTC).unwrap().next_after(friday.as_millisecond());
        Timestamp::from_millisecond(next).map_or("never".into(), |time| time.to_string())
    }

    #[test]
    fn each_dialect_numbers_its_own_weekdays() {
        assert_eq!(next("0 0 9 ? * 2", true), "2027-01-04T09:00:00Z");
        assert_eq!(next("0 0 9 ? * 2", false), "2027-01-05T09:00:00Z");
        assert_eq!(next("0 0 9 13 * FRI", false), "2027-08-13T09:00:00Z");
    }

    #[test]
    fn rarer_forms_fire_when_they_should() {
        assert_eq!(next("0 0/15 * * * ?", true), "2027-01-01T12:15:00Z");
        assert_eq!(next("0 0 22-2/3 * * ?", true), "2027-01-01T22:00:00Z");
        assert_eq!(next("0 0 6 L-2 * ?", true), "2027-01-29T06:00:00Z");
        assert_eq!(next("0 0 6 * * ? 2020", true), "never");
        assert_eq!(next("@daily", false), "2027-01-02T00:00:00Z");
        assert!(Cron::parse("0 0 * * *", false, TimeZone::UTC).is_err());
    }
}
