//! Turns a Quartz cron expression, as NiFi 1 has, into Spring's dialect, as NiFi 2 has.

/// `None` if Spring cannot say the same.
pub(super) fn quartz_to_spring(quartz: &str) -> Option<String> {
    let fields: Vec<_> = quartz.split_whitespace().collect();
    let (time_and_date, [weekdays] | [weekdays, "*"]) = fields.split_at_checked(5)? else { return None };
    if quartz.contains("#{") || time_and_date.iter().any(|field| wraps_round(field)) {
        return None;
    }
    let weekdays: Option<Vec<_>> = weekdays.to_uppercase().split(',').map(convert_weekdays).collect();
    Some(format!("{} {}", time_and_date.join(" "), weekdays?.join(",")))
}

/// Quartz lets a range such as `22-2` run past the end.
fn wraps_round(field: &str) -> bool {
    const MONTHS: [&str; 12] = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
    field.to_uppercase().split([',', '/']).filter_map(|part| part.split_once('-')).any(|(first, last)| {
        matches!((number(first, &MONTHS), number(last, &MONTHS)), (Some(first), Some(last)) if first > last)
    })
}

/// In Quartz's order, where Sunday is 1. Names mean the same in both dialects.
const DAYS: [&str; 7] = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

fn convert_weekdays(part: &str) -> Option<String> {
    let day = |text| number(text, &DAYS).filter(|day| (1..=7).contains(day)).map(|day| day - 1);
    match part {
        "*" | "?" => return Some(part.into()),
        "L" => return Some("SAT".into()),
        _ => {}
    }
    if let Some(at) = part.find(['#', 'L']) {
        return Some(format!("{}{}", DAYS[day(&part[..at])?], &part[at..]));
    }
    let (range, step) = part.split_once('/').map_or((part, None), |(range, step)| (range, Some(step)));
    let (first, last) = match range.split_once('-') {
        Some((first, last)) => (day(first)?, day(last)?),
        None if range == "*" => (0, 6),
        None => (day(range)?, if step.is_some() { 6 } else { day(range)? }),
    };
    let step = step.map_or(Some(1), |step| step.parse().ok().filter(|step| *step > 0))?;
    let days = (first..=if last < first { last + 7 } else { last }).step_by(step);
    Some(days.map(|day| DAYS[day % 7]).collect::<Vec<_>>().join(","))
}

/// Counts from 1.
fn number(text: &str, names: &[&str]) -> Option<usize> {
    text.parse().ok().or_else(|| names.iter().position(|name| *name == text).map(|index| index + 1))
}

#[cfg(test)]
mod tests {
    use super::quartz_to_spring;

    #[test]
    fn weekdays_keep_their_meaning() {
        for (quartz, spring) in [
            ("0 0 9 ? * 2-6", "0 0 9 ? * MON,TUE,WED,THU,FRI"),
            ("0 0 9 ? * 1,7 *", "0 0 9 ? * SUN,SAT"),
            ("0 0 9 ? * fri-mon", "0 0 9 ? * FRI,SAT,SUN,MON"),
            ("0 0 9 ? * */3", "0 0 9 ? * SUN,WED,SAT"),
            ("0 0 9 ? * 6#3", "0 0 9 ? * FRI#3"),
            ("0 0 9 ? * 6L", "0 0 9 ? * FRIL"),
            ("0 0/5 * * * ? *", "0 0/5 * * * ?"),
            ("0 0 1 ? * *", "0 0 1 ? * *"),
        ] {
            assert_eq!(quartz_to_spring(quartz).as_deref(), Some(spring));
        }
    }

    #[test]
    fn what_spring_cannot_say_is_refused() {
        for quartz in ["0 0 9 * * ? 2030", "0 0 22-2 * * ?", "0 0 9 ? * 8", "#{when}", "* * * *", ""] {
            assert_eq!(quartz_to_spring(quartz), None, "{quartz}");
        }
    }
}
