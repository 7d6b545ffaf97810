//! The fields of a date and time: their values at a moment, their ranges and their English names.

use std::ops::RangeInclusive;

use super::{
    Zone,
    calendar::{Calendar, SECONDS_PER_DAY, days_since_sunday, week_of},
    instant::{NANOS_PER_MILLI, NANOS_PER_SECOND},
};

/// The Modified Julian Day of 1970-01-01.
pub(super) const JULIAN_DAY_OF_1970: i64 = 40_587;
const LAST_YEAR: i64 = 999_999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Era,
    YearOfEra,
    Year,
    WeekYear,
    Quarter,
    Month,
    WeekOfYear,
    WeekOfMonth,
    /// 2 for the second Tuesday of a month.
    WeekdayInMonth,
    DayOfYear,
    Day,
    JulianDay,
    /// Monday is 1.
    Weekday,
    /// Sunday is 1.
    LocalWeekday,
    AmPm,
    /// An index into [`DAY_PERIODS`].
    DayPeriod,
    /// 0 to 23.
    Hour,
    /// 1 to 24.
    ClockHour,
    /// 0 to 11.
    HalfDayHour,
    /// 1 to 12.
    HalfDayClockHour,
    Minute,
    Second,
    Milli,
    Nano,
    MilliOfDay,
    NanoOfDay,
}

const FIELD_COUNT: usize = Field::NanoOfDay as usize + 1;

/// The minutes of the day that midnight, noon, morning, afternoon, evening and night cover.
pub(super) const DAY_PERIODS: [std::ops::Range<i64>; 6] = [0..1, 720..721, 0..720, 720..1080, 1080..1260, 1260..1440];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Short,
    Full,
    Narrow,
}

impl Field {
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Era | Self::AmPm => 0..=1,
            Self::YearOfEra => 1..=LAST_YEAR,
            Self::Year | Self::WeekYear | Self::JulianDay => -LAST_YEAR..=LAST_YEAR,
            Self::Quarter => 1..=4,
            Self::Month => 1..=12,
            Self::WeekOfYear => 1..=53,
            Self::WeekOfMonth => 0..=6,
            Self::WeekdayInMonth => 1..=5,
            Self::DayOfYear => 1..=366,
            Self::Day => 1..=31,
            Self::Weekday | Self::LocalWeekday => 1..=7,
            Self::DayPeriod => 0..=5,
            Self::Hour | Self::ClockHour => 0..=24,
            Self::HalfDayHour => 0..=11,
            Self::HalfDayClockHour => 0..=12,
            Self::Minute | Self::Second => 0..=59,
            Self::Milli => 0..=999,
            Self::Nano => 0..=NANOS_PER_SECOND - 1,
            Self::MilliOfDay => 0..=SECONDS_PER_DAY * 1000 - 1,
            Self::NanoOfDay => 0..=SECONDS_PER_DAY * NANOS_PER_SECOND - 1,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Era => "era",
            Self::YearOfEra | Self::Year | Self::WeekYear => "year",
            Self::Quarter => "quarter",
            Self::Month => "month",
            Self::WeekOfYear | Self::WeekOfMonth | Self::WeekdayInMonth => "week",
            Self::DayOfYear => "day of the year",
            Self::Day | Self::JulianDay => "day",
            Self::Weekday | Self::LocalWeekday => "day of the week",
            Self::AmPm | Self::DayPeriod => "part of the day",
            Self::Hour | Self::ClockHour | Self::HalfDayHour | Self::HalfDayClockHour => "hour",
            Self::Minute => "minute",
            Self::Second => "second",
            Self::Milli | Self::MilliOfDay => "millisecond",
            Self::Nano | Self::NanoOfDay => "nanosecond",
        }
    }

    /// The name of each value, from the lowest up.
    #[rustfmt::skip]
    pub fn names(self, style: Style) -> &'static [&'static str] {
        match (self, style) {
            (Self::Era, Style::Short) => &["BC", "AD"],
            (Self::Era, Style::Full) => &["Before Christ", "Anno Domini"],
            (Self::Era, Style::Narrow) => &["B", "A"],
            (Self::Quarter, Style::Short) => &["Q1", "Q2", "Q3", "Q4"],
            (Self::Quarter, Style::Full) => &["1st quarter", "2nd quarter", "3rd quarter", "4th quarter"],
            (Self::Quarter, Style::Narrow) => &["1", "2", "3", "4"],
            (Self::Month, Style::Short) => &[
                "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
            ],
            (Self::Month, Style::Full) => &[
                "January", "February", "March", "April", "May", "June",
                "July", "August", "September", "October", "November", "December",
            ],
            (Self::Month, Style::Narrow) => &["J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"],
            (Self::Weekday, Style::Short) => &["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"],
            (Self::Weekday, Style::Full) => &[
                "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
            ],
            (Self::Weekday, Style::Narrow) => &["M", "T", "W", "T", "F", "S", "S"],
            (Self::AmPm, Style::Narrow) => &["a", "p"],
            (Self::AmPm, _) => &["AM", "PM"],
            (Self::DayPeriod, Style::Narrow) => &[
                "mi", "n", "in the morning", "in the afternoon", "in the evening", "at night",
            ],
            (Self::DayPeriod, _) => &[
                "midnight", "noon", "in the morning", "in the afternoon", "in the evening", "at night",
            ],
            _ => &[],
        }
    }
}

/// A reading of a calendar and a clock.
pub(super) struct Moment {
    calendar: Calendar,
    day: i64,
    date: (i64, i64, i64),
    second_of_day: i64,
    nano: i64,
}

impl Moment {
    pub fn new(calendar: Calendar, local_seconds: i64, nano: i64) -> Self {
        let day = local_seconds.div_euclid(SECONDS_PER_DAY);
        Self { calendar, day, date: calendar.date(day), second_of_day: local_seconds.rem_euclid(SECONDS_PER_DAY), nano }
    }

    pub fn get(&self, field: Field) -> i64 {
        let &Self { calendar, day, date: (year, month, day_of_month), second_of_day, nano } = self;
        let hour = second_of_day / 3600;
        match field {
            Field::Era => i64::from(year > 0),
            Field::YearOfEra => year.max(1 - year),
            Field::Year => year,
            Field::WeekYear => calendar.date(day + 6 - days_since_sunday(day)).0,
            Field::Quarter => (month + 2) / 3,
            Field::Month => month,
            Field::WeekOfYear => week_of(calendar.day(self.get(Field::WeekYear), 1, 1), day),
            Field::WeekOfMonth => week_of(calendar.day(year, month, 1), day),
            Field::WeekdayInMonth => (day - calendar.day(year, month, 1)) / 7 + 1,
            Field::DayOfYear => day - calendar.day(year, 1, 1) + 1,
            Field::Day => day_of_month,
            Field::JulianDay => day + JULIAN_DAY_OF_1970,
            Field::Weekday => days_since_sunday(day - 1) + 1,
            Field::LocalWeekday => days_since_sunday(day) + 1,
            Field::AmPm => hour / 12,
            Field::DayPeriod => {
                DAY_PERIODS.iter().take_while(|period| !period.contains(&(second_of_day / 60))).count() as i64
            }
            Field::Hour => hour,
            Field::ClockHour => (hour + 23) % 24 + 1,
            Field::HalfDayHour => hour % 12,
            Field::HalfDayClockHour => (hour + 11) % 12 + 1,
            Field::Minute => second_of_day / 60 % 60,
            Field::Second => second_of_day % 60,
            Field::Milli => nano / NANOS_PER_MILLI,
            Field::Nano => nano,
            Field::MilliOfDay => second_of_day * 1000 + nano / NANOS_PER_MILLI,
            Field::NanoOfDay => second_of_day * NANOS_PER_SECOND + nano,
        }
    }
}

/// What has been read from a text so far.
#[derive(Clone, Default)]
pub(super) struct Fields {
    values: [i64; FIELD_COUNT],
    /// When each field was last set, counting from 1. In 1.x, the latest of two rival fields wins.
    ranks: [u32; FIELD_COUNT],
    latest: u32,
    /// Seconds east of Greenwich.
    pub offset: Option<i64>,
    pub zone: Option<Zone>,
}

impl Fields {
    pub fn get(&self, field: Field) -> Option<i64> {
        (self.rank(field) > 0).then_some(self.values[field as usize])
    }

    pub fn rank(&self, field: Field) -> u32 {
        self.ranks[field as usize]
    }

    pub fn set(&mut self, field: Field, value: i64) {
        self.latest += 1;
        self.values[field as usize] = value;
        self.ranks[field as usize] = self.latest;
    }

    /// Sets the field, unless it already has another value.
    #[must_use]
    pub fn agree(&mut self, field: Field, value: i64) -> bool {
        let agrees = self.get(field).is_none_or(|known| known == value);
        if agrees {
            self.set(field, value);
        }
        agrees
    }
}
