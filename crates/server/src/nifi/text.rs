//! Numbers and times as NiFi words them, beside the plain values.

use std::time::Duration;

use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

/// `1,234,567`
pub fn count(number: impl Into<i128>) -> String {
    let mut text = number.into().to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `12 bytes` or `1.5 KB`
pub fn size(bytes: u64) -> String {
    let units = [(1u64 << 40, "TB"), (1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB")];
    match units.into_iter().find(|(unit, _)| bytes > *unit) {
        Some((unit, name)) => format!("{} {name}", (bytes as f64 / unit as f64 * 100.0).round() / 100.0),
        None => format!("{} bytes", count(bytes)),
    }
}

/// `3 (12 bytes)`
pub fn count_and_size(flow_files: u64, bytes: u64) -> String {
    format!("{} ({})", count(flow_files), size(bytes))
}

/// `00:01:02.345`
pub fn duration(duration: Duration) -> String {
    let seconds = duration.as_secs();
    format!("{:02}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, duration.subsec_millis())
}

pub fn local(time: Timestamp) -> ZonedDateTime {
    ZonedDateTime::new(time, TimeZone::system())
}

/// `06:20:05 UTC`
pub fn time_of_day(time: Timestamp) -> String {
    local(time).strftime("%H:%M:%S %Z").to_string()
}

/// `01/31/2027 06:20:08.334 UTC`
pub fn date_and_time(time: Timestamp) -> String {
    local(time).strftime("%m/%d/%Y %H:%M:%S%.3f %Z").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_nifis_do() {
        assert_eq!(
            [0, 999, 1000, -123, -123_456, 1_234_567].map(count),
            ["0", "999", "1,000", "-123", "-123,456", "1,234,567"]
        );
        assert_eq!([0, 1024, 1536, 5 << 30].map(size), ["0 bytes", "1,024 bytes", "1.5 KB", "5 GB"]);
        assert_eq!(duration(Duration::from_millis(3_723_045)), "01:02:03.045");
    }
}
