//! Turns successive listings into one FlowFile for each version of each file.

use jiff::{SignedDuration, Timestamp};
use millrace_api::prelude::*;

use super::{Fingerprint, Ledger};

#[derive(Properties)]
pub struct Tracking {
    /// How to tell which files have been listed before.
    #[property("Listing Strategy", default = "timestamps")]
    strategy: Strategy,

    /// How finely the file system records times. A second change within one such step would go unnoticed, so a file
    /// waits until its step is over.
    #[property("Target System Timestamp Precision", default = "auto-detect")]
    precision: Precision,

    /// The service in which NiFi remembers the listed files, and without which it refuses the flow. Millrace remembers
    /// them in the processor's own state, so the service is never enabled and may be of any type.
    #[property("Entity Tracking State Cache", required, when("Listing Strategy", "entities"))]
    _cache: Option<String>,

    /// How old a file may be.
    #[property("Entity Tracking Initial Listing Target", default = "all", when("Listing Strategy", "entities"))]
    target: Target,

    /// Files that were last changed longer ago than this are passed over.
    #[property("Entity Tracking Time Window", default = "3 hours")]
    #[property(when("Entity Tracking Initial Listing Target", "window"))]
    window: Env<Duration>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Target {
    /// Only files within the time window are listed.
    #[choice("window")]
    Window,
    /// Files of any age are listed, at first and later.
    #[choice("all")]
    All,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Strategy {
    /// Lists a file when it appears, however old it is, and again when its time or size changes.
    #[choice("timestamps")]
    Timestamps,
    /// The same, with an optional time window.
    #[choice("entities")]
    Entities,
    /// Lists every file every time.
    #[choice("none")]
    None,
}

#[derive(Choice, Clone, Copy)]
enum Precision {
    /// Seconds if a file's time has no fraction.
    #[choice("auto-detect")]
    Detect,
    /// Milliseconds or finer: no file waits.
    #[choice("millis")]
    Millis,
    /// Whole seconds.
    #[choice("seconds")]
    Seconds,
    /// Whole minutes.
    #[choice("minutes")]
    Minutes,
}

impl Precision {
    /// Whether a further change now could leave the file's time as it is.
    fn is_unsettled(self, modified: Timestamp, now: Timestamp) -> bool {
        let step = match self {
            Self::Minutes => SignedDuration::from_mins(1),
            Self::Seconds => SignedDuration::from_secs(1),
            Self::Detect if modified.subsec_nanosecond() == 0 => SignedDuration::from_secs(1),
            Self::Detect | Self::Millis => return false,
        };
        now.duration_since(modified).abs() < step
    }
}

impl Tracking {
    pub fn source(&self) -> Source {
        if self.strategy == Strategy::None { Source::Repeating } else { Source::Polling }
    }

    pub fn begin<T>(&self, cx: &Context) -> Listing<T> {
        let (tracked, now) = (self.strategy != Strategy::None, cx.clock().now());
        let window = (self.target == Target::Window).then(|| *self.window.get());
        let oldest = window.and_then(|window| now.checked_sub(window).ok()).unwrap_or(Timestamp::MIN);
        Listing { ledger: Ledger::load(cx), tracked, precision: self.precision, now, oldest, new: Vec::new() }
    }
}

/// One listing, in which each new file is a `T`.
pub struct Listing<T> {
    ledger: Ledger,
    tracked: bool,
    precision: Precision,
    now: Timestamp,
    oldest: Timestamp,
    new: Vec<(Timestamp, Fingerprint, T)>,
}

impl<T: Ord> Listing<T> {
    /// Considers a file. `keep` is called if it is new, and may leave it for a later listing.
    pub fn offer(
        &mut self,
        folder: &str,
        name: &str,
        size: u64,
        modified: Timestamp,
        keep: impl FnOnce() -> Option<T>,
    ) {
        let fingerprint = Fingerprint::of(folder, name, &[size.into(), modified.as_nanosecond()]);
        let is_passed_over = self.tracked
            && (self.ledger.meet(fingerprint)
                || modified < self.oldest
                || self.precision.is_unsettled(modified, self.now));
        if !is_passed_over {
            self.new.extend(keep().map(|file| (modified, fingerprint, file)));
        }
    }

    /// Sends on the new files, oldest first, and says whether there were any. `complete` means that no file was missed.
    /// Each call of `send` gets up to `per_commit` files.
    pub fn finish(
        mut self,
        session: &mut Session,
        complete: bool,
        per_commit: usize,
        mut send: impl FnMut(&mut dyn ExactSizeIterator<Item = &T>, &mut Session) -> Result<()>,
    ) -> Result<bool> {
        if complete {
            self.ledger.forget_missing(session);
        }
        self.new.sort_unstable_by(|a, b| (a.0, &a.2).cmp(&(b.0, &b.2)));
        for part in self.new.chunks(per_commit) {
            send(&mut part.iter().map(|(_, _, found)| found), session)?;
            if self.tracked {
                Ledger::add(session, &part.iter().map(|(_, fingerprint, _)| *fingerprint).collect::<Vec<_>>());
            }
            session.commit_now()?;
        }
        Ok(!self.new.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_waits_only_while_its_time_could_repeat() {
        let at = |millis| Timestamp::from_millisecond(millis).unwrap();
        assert!(Precision::Detect.is_unsettled(at(5000), at(5999)));
        assert!(!Precision::Detect.is_unsettled(at(5000), at(6000)));
        assert!(!Precision::Detect.is_unsettled(at(5001), at(5001)));
        assert!(Precision::Minutes.is_unsettled(at(60_000), at(119_000)));
        assert!(!Precision::Minutes.is_unsettled(at(86_400_000), at(0)), "a time in the future never repeats");
    }
}
