//! When a queue will be full, from a least-squares line through its recent levels.
//!
//! A line through the whole window would be too flat for a queue that began to fill within it. So each stretch that
//! ends now gets a line, and the one whose slope is most certain wins.

use std::time::Duration;

use millrace_flowfile::Millis;
use millrace_store::Depth;

use super::percent;

/// Fewer levels than this fall on a line by chance too often.
const FEWEST_LEVELS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PredictionOptions {
    /// How far back it looks.
    pub window: Duration,
    /// How far ahead the expected level is.
    pub interval: Duration,
    /// The least R² of a line that is believed.
    pub score: f64,
}

impl Default for PredictionOptions {
    fn default() -> Self {
        Self { window: Duration::from_mins(5), interval: Duration::from_mins(3), score: 0.9 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prediction {
    pub count: Forecast,
    pub bytes: Forecast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// Zero once it is full. `None` if it is not known to be filling.
    pub until_full: Option<Duration>,
    /// The level after the interval, and that as a percentage of the threshold. `None` if no line fits.
    pub expected: Option<(u64, u8)>,
}

impl Prediction {
    /// By whichever threshold comes first.
    pub fn until_full(&self) -> Option<Duration> {
        self.count.until_full.into_iter().chain(self.bytes.until_full).min()
    }
}

impl PredictionOptions {
    pub(super) fn predict(&self, levels: &[(Millis, Depth)], queued: Depth, full_at: Depth) -> Prediction {
        let trend = |of: fn(Depth) -> u64| {
            let levels = Vec::from_iter(levels.iter().map(|&(time, depth)| (time, of(depth))));
            Trend { slope: slope(&levels, self.score), level: of(queued), full_at: of(full_at) }
        };
        let (count, bytes) = (trend(|depth| depth.count), trend(|depth| depth.bytes));
        // Back pressure stops both at whichever threshold comes first.
        let filling = [count.until_full(), bytes.until_full()].into_iter().flatten().fold(self.interval, Duration::min);
        Prediction { count: count.forecast(self.interval, filling), bytes: bytes.forecast(self.interval, filling) }
    }
}

/// One measure of a queue.
#[derive(Clone, Copy)]
struct Trend {
    slope: Option<f64>,
    level: u64,
    full_at: u64,
}

impl Trend {
    fn until_full(self) -> Option<Duration> {
        let (Self { slope, full_at, .. }, room) = (self, self.full_at.saturating_sub(self.level));
        match slope {
            _ if room == 0 => Some(Duration::ZERO),
            Some(slope) if slope > 0.0 && full_at != u64::MAX => Duration::try_from_secs_f64(room as f64 / slope).ok(),
            _ => None,
        }
    }

    /// It rises for no longer than `filling`.
    fn forecast(self, interval: Duration, filling: Duration) -> Forecast {
        let Self { slope, level, full_at } = self;
        let expect = |slope: f64| {
            let time = if slope > 0.0 { filling } else { interval };
            let expected = ((level as f64 + slope * time.as_secs_f64()).round() as u64).min(full_at.max(level));
            (expected, percent(expected, full_at))
        };
        Forecast { until_full: self.until_full(), expected: slope.map(expect) }
    }
}

/// The change in a second.
fn slope(levels: &[(Millis, u64)], least_score: f64) -> Option<f64> {
    let &(now, latest) = levels.last().filter(|_| levels.len() >= FEWEST_LEVELS)?;
    if has_come_to_rest(levels) {
        return Some(0.0);
    }
    let lines = levels.iter().rev().scan(Sums::default(), |sums, &(time, level)| {
        sums.add((time - now) as f64 / 1000.0, level as f64 - latest as f64);
        Some(sums.line())
    });
    let believed = lines.skip(FEWEST_LEVELS - 1).filter(|line| line.score >= least_score);
    believed.min_by(|one, other| one.doubt.total_cmp(&other.doubt)).map(|line| line.slope)
}

/// Whether it has stood still for over twice as long as between any two of its changes.
fn has_come_to_rest(levels: &[(Millis, u64)]) -> bool {
    let mut pauses = levels.chunk_by(|one, next| one.1 == next.1).map(<[_]>::len);
    let last = pauses.next_back().unwrap_or_default();
    last >= FEWEST_LEVELS && last > 2 * pauses.skip(1).max().unwrap_or_default()
}

#[derive(Default)]
struct Sums {
    count: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

struct Line {
    slope: f64,
    /// R², which is not a number if the level never changed.
    score: f64,
    /// The slope's variance, relative to its square.
    doubt: f64,
}

impl Sums {
    fn add(&mut self, x: f64, y: f64) {
        (self.count, self.x, self.y) = (self.count + 1.0, self.x + x, self.y + y);
        (self.xx, self.xy, self.yy) = (self.xx + x * x, self.xy + x * y, self.yy + y * y);
    }

    fn line(&self) -> Line {
        let Self { count, x, y, xx, xy, yy } = *self;
        let (xx, xy, yy) = (xx - x * x / count, xy - x * y / count, yy - y * y / count);
        let score = xy * xy / (xx * yy);
        Line { slope: xy / xx, score, doubt: (1.0 - score) / (score * (count - 2.0)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slope of five minutes of levels, each given by its second.
    fn slope_of(level: impl Fn(u64) -> u64) -> Option<f64> {
        slope(&Vec::from_iter((0..=300).step_by(5).map(|second| (second as Millis * 1000, level(second)))), 0.9)
    }

    /// Up to 99, with no trend.
    fn noise(second: u64) -> u64 {
        second.wrapping_mul(second).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(20) % 100
    }

    #[track_caller]
    fn assert_near(slope: Option<f64>, real: f64) {
        assert!(slope.is_some_and(|slope| (slope / real - 1.0).abs() < 0.1), "{slope:?} for {real}");
    }

    #[test]
    fn the_latest_trend_counts() {
        for began in [0, 60, 150, 240] {
            assert_near(slope_of(|second| second.saturating_sub(began) * 30 + noise(second)), 30.0);
            assert_near(slope_of(|second| second * 5 + second.saturating_sub(began) * 25), 30.0);
        }
        assert_near(slope_of(|second| second.min(250) * 30 - second.saturating_sub(250) * 90), -90.0);
    }

    #[test]
    fn the_first_threshold_stops_both_measures() {
        let depth = |second: u64| Depth { count: second * 10, bytes: second * 1000 };
        let levels = Vec::from_iter((0..=30).map(|second| (second as Millis * 1000, depth(second))));
        let Prediction { count, bytes } =
            PredictionOptions::default().predict(&levels, depth(30), Depth { count: 500, bytes: 200_000 });
        assert_eq!((count.expected, bytes.expected), (Some((500, 100)), Some((50_000, 25))));
    }

    #[test]
    fn batches_are_averaged() {
        for phase in (0..60).step_by(5) {
            assert_near(slope_of(|second| (second + phase) / 60 * 600), 10.0);
        }
    }

    #[test]
    fn a_level_without_a_trend_predicts_no_filling() {
        assert_eq!(slope_of(noise), None);
        assert_eq!(slope_of(|second| if second < 290 { 0 } else { 500 }), None);
        assert_eq!(slope_of(|_| 500), Some(0.0));
        assert_eq!(slope_of(|second| second.min(270) * 30), Some(0.0));
    }
}
