//! Slows the guessing of passwords: from one address, and from all together.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

/// So many wrong passwords at once, and then one in each interval.
struct Allowance {
    burst: u32,
    interval: Duration,
}

const EACH: Allowance = Allowance { burst: 10, interval: Duration::from_secs(30) };
const ALL: Allowance = Allowance { burst: 100, interval: Duration::from_secs(1) };

/// For each address, and under `None` for all, when its failures will have been forgotten. The allowance for all
/// bounds the number of entries.
#[derive(Default)]
pub struct Throttle(HashMap<Option<IpAddr>, Instant>);

impl Throttle {
    /// How long until this address may try again.
    pub fn wait(&self, address: IpAddr, now: Instant) -> Duration {
        let wait = |(key, allowance): (_, Allowance)| {
            let debt = self.0.get(&key).map_or(Duration::ZERO, |clear| clear.saturating_duration_since(now));
            debt.saturating_sub(allowance.interval * (allowance.burst - 1))
        };
        accounts(address).map(wait).into_iter().max().unwrap_or_default()
    }

    pub fn note_failure(&mut self, address: IpAddr, now: Instant) {
        self.0.retain(|_, clear| *clear > now);
        for (key, allowance) in accounts(address) {
            *self.0.entry(key).or_insert(now) += allowance.interval;
        }
    }
}

fn accounts(address: IpAddr) -> [(Option<IpAddr>, Allowance); 2] {
    let network = match address {
        // One IPv6 machine has a whole /64 to choose from.
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    };
    [(Some(network), EACH), (None, ALL)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_waits_after_its_burst_and_others_do_not() {
        let (mut throttle, now) = (Throttle::default(), Instant::now());
        let [guesser, neighbour, other] = ["2001:db8::1", "2001:db8::2", "192.0.2.1"].map(|text| text.parse().unwrap());
        for _ in 0..EACH.burst {
            assert_eq!(throttle.wait(guesser, now), Duration::ZERO);
            throttle.note_failure(guesser, now);
        }
        assert_eq!(throttle.wait(neighbour, now), EACH.interval);
        assert_eq!(throttle.wait(other, now), Duration::ZERO);
        assert_eq!(throttle.wait(guesser, now + EACH.interval), Duration::ZERO);
    }

    #[test]
    fn many_addresses_share_one_allowance_and_are_forgotten() {
        let (mut throttle, now) = (Throttle::default(), Instant::now());
        let address = |number: u32| IpAddr::V4(number.into());
        (0..ALL.burst).for_each(|number| throttle.note_failure(address(number), now));
        assert_eq!(throttle.wait(address(1000), now), ALL.interval);
        throttle.note_failure(address(1000), now + Duration::from_secs(3600));
        assert_eq!(throttle.0.len(), 2);
    }
}
