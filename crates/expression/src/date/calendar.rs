//! Conversions between dates and days since 1970, for any year. Weeks start on Sunday, and week 1 holds day 1.

pub(super) const SECONDS_PER_DAY: i64 = 86_400;
pub(super) const DAYS_PER_400_YEARS: i64 = 146_097;
const DAYS_PER_4_YEARS: i64 = 1461;
/// 1582-10-15.
const FIRST_GREGORIAN_DAY: i64 = -141_427;
/// 1 March of the year 0 in each calendar. Counting from March puts the leap day last.
const GREGORIAN_ORIGIN: i64 = -719_468;
const JULIAN_ORIGIN: i64 = -719_470;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Calendar {
    Gregorian,
    /// Java's `GregorianCalendar`, which is Julian until October 1582.
    JulianThenGregorian,
}

impl Calendar {
    /// The number of a day. A month or day past its limit carries over.
    pub fn day(self, year: i64, month: i64, day: i64) -> i64 {
        let (year, month) = (year + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
        let julian = year * 365 + year.div_euclid(4) + (153 * month + 2) / 5 + day - 1;
        let gregorian = GREGORIAN_ORIGIN + julian - year.div_euclid(100) + year.div_euclid(400);
        if self.is_julian(gregorian) { JULIAN_ORIGIN + julian } else { gregorian }
    }

    /// The year, month and day of a day number.
    pub fn date(self, day: i64) -> (i64, i64, i64) {
        let (centuries, days) = if self.is_julian(day) {
            (0, day - JULIAN_ORIGIN)
        } else {
            let quarter_days = 4 * (day - GREGORIAN_ORIGIN) + 3;
            (quarter_days.div_euclid(DAYS_PER_400_YEARS), quarter_days.rem_euclid(DAYS_PER_400_YEARS) / 4)
        };
        let year = centuries * 100 + (4 * days + 3).div_euclid(DAYS_PER_4_YEARS);
        let day_of_year = (4 * days + 3).rem_euclid(DAYS_PER_4_YEARS) / 4;
        let month = (5 * day_of_year + 2) / 153;
        (year + month / 10, (month + 2) % 12 + 1, day_of_year - (153 * month + 2) / 5 + 1)
    }

    pub fn month_length(self, year: i64, month: i64) -> i64 {
        self.day(year, month + 1, 1) - self.day(year, month, 1)
    }

    fn is_julian(self, day: i64) -> bool {
        self == Self::JulianThenGregorian && day < FIRST_GREGORIAN_DAY
    }
}

/// 0 for a Sunday, up to 6 for a Saturday.
pub(super) fn days_since_sunday(day: i64) -> i64 {
    (day + 4).rem_euclid(7)
}

/// The week that `day` lies in, in the month or year that starts on `first`.
pub(super) fn week_of(first: i64, day: i64) -> i64 {
    (day - first + days_since_sunday(first)) / 7 + 1
}

/// The day with a weekday (Monday is 1) in a week of the month or year that starts on `first`.
pub(super) fn day_in_week(first: i64, week: i64, weekday: i64) -> i64 {
    first - days_since_sunday(first) + (week - 1) * 7 + weekday.rem_euclid(7)
}

/// The `count`th day with a weekday (Monday is 1), from `first` on.
pub(super) fn nth_weekday(first: i64, count: i64, weekday: i64) -> i64 {
    first + (weekday - days_since_sunday(first)).rem_euclid(7) + (count - 1) * 7
}
