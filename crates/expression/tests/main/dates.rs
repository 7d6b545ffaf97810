//! The `date` module, and the date functions that are newer than the NiFi that cases are recorded on. Their expected
//! values were worked out from the source of NiFi 2.11.

use jiff::{Timestamp, tz::TimeZone};
use millrace_expression::{
    Dialect, Environment, Template,
    date::{DatePattern, Instant, Zone},
};

use crate::{attributes, evaluate, utc};

#[test]
fn the_calendar_agrees_with_jiff_both_ways() {
    let pattern = DatePattern::compile("uuuu-MM-dd EEE DDD HH:mm:ss.SSS", Dialect::V2).unwrap();
    for millis in (-62_000_000_000_000..253_000_000_000_000).step_by(31_234_567_891) {
        let timestamp = Timestamp::from_millisecond(millis).unwrap();
        let text = pattern.format(timestamp, &Zone::UTC);
        assert_eq!(text, timestamp.strftime("%Y-%m-%d %a %j %H:%M:%S.%3f").to_string());
        assert_eq!(pattern.parse(&text, &Zone::UTC).unwrap().to_timestamp(), Some(timestamp));
    }
}

#[test]
fn the_ends_of_time_can_be_shown() {
    let pattern = DatePattern::compile("u", Dialect::V2).unwrap();
    let zone = Zone::named("Asia/Tokyo", Dialect::V2).unwrap();
    let years = [i64::MIN, i64::MAX].map(|millis| pattern.format(Instant::from_millis(millis), &zone));
    assert_eq!(years, ["-292275055", "292278994"]);
    assert_eq!(Instant::from_millis(i64::MIN).millis(), i64::MIN);
}

#[test]
fn the_servers_zone_applies_where_none_is_named() {
    let environment = Environment { zone: TimeZone::get("Europe/Paris").unwrap(), ..utc(Dialect::V2) };
    let template = Template::compile("${now()} ${a:toDate('HH'):format('HH', 'UTC')}", &environment).unwrap();
    assert_eq!(template.evaluate(&attributes(&[("a", "07")])).unwrap(), "Tue Mar 05 08:08:09 CET 2024 06");
}

#[test]
fn british_and_indian_time_are_not_taken_for_utc() {
    let expression = "${a:toDate('yyyy-MM-dd HH:mm z'):format('HH:mm')}";
    assert_eq!(evaluate(expression, &[("a", "2024-07-01 12:00 BST")]), "11:00");
    assert_eq!(evaluate(expression, &[("a", "2024-07-01 12:00 IST")]), "06:30");
}

#[test]
fn a_valid_date_is_in_the_calendar_and_on_the_clock() {
    let cases = [
        ("'yyyy-MM-dd'", " 2024-2-29 ", true),
        ("'yyyy-MM-dd'", "2023-02-29", false),
        ("'yyyy-MM-dd'", "2024-13-01", false),
        ("'yyyy-MM-dd'", "2024-01-01x", false),
        ("'MM-dd'", "02-29", true),
        ("'yyyy-MM-dd HH:mm', 'America/New_York'", "2024-03-10 02:30", false),
        ("'yyyy-MM-dd hh:mm a', 'America/New_York'", "2024-03-10 02:30 PM", true),
        ("'yyyy-MM-dd HH:mm', '-05:00'", "2024-03-10 02:30", true),
        ("${a}", "bogus", false),
    ];
    for (arguments, text, valid) in cases {
        assert_eq!(evaluate(&format!("${{a:isValidDate({arguments})}}"), &[("a", text)]), valid.to_string(), "{text}");
    }
}

#[test]
fn days_and_months_keep_the_clock_time() {
    let cases = [
        ("2024-03-09 12:00 -05", "plusDuration('1 day'", "2024-03-10 12:00 -04"),
        ("2024-03-09 12:00 -05", "plusDuration('24 HOURS'", "2024-03-10 13:00 -04"),
        ("2024-03-09 02:30 -05", "plusDuration('1 day'", "2024-03-10 03:30 -04"),
        ("2024-11-04 01:30 -05", "minusDuration('1 day'", "2024-11-03 01:30 -05"),
        ("2024-10-27 01:30 -04", "plusDuration(' 1  weeks '", "2024-11-03 01:30 -04"),
        ("2024-03-31 00:00 -04", "minusDuration('1 month'", "2024-02-29 00:00 -05"),
        ("2024-02-29 00:00 -05", "plusDuration('1 year'", "2025-02-28 00:00 -05"),
        ("2024-02-29 00:00 -05", "plusDuration('99999999999 years'", "plusDuration(): the result is out of range"),
    ];
    let (pattern, zone) = ("'yyyy-MM-dd HH:mm X'", "'America/New_York'");
    for (start, call, expected) in cases {
        let expression = format!("${{a:toDate({pattern}):{call}, {zone}):format({pattern}, {zone})}}");
        assert_eq!(evaluate(&expression, &[("a", start)]), expected, "{call}");
    }
}
