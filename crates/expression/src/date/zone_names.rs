//! The English names of time zones, such as `CET` and `Pacific Daylight Time`.

use std::{collections::HashMap, sync::LazyLock};

use super::{Zone, cursor::Cursor};

/// Zones that share their names.
struct Family {
    /// Short, then full; of each, standard, daylight and generic.
    names: [[&'static str; 3]; 2],
    zones: Vec<&'static str>,
}

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let rows = include_str!("zone_names.txt").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| {
        let mut columns = row.split('|');
        let names = [(); 2].map(|()| [(); 3].map(|()| columns.next().unwrap_or_default()));
        Family { names, zones: columns.flat_map(str::split_whitespace).collect() }
    })
    .collect()
});

static BY_ZONE: LazyLock<HashMap<&str, &Family>> =
    LazyLock::new(|| FAMILIES.iter().flat_map(|family| family.zones.iter().map(move |id| (*id, family))).collect());

pub(super) fn name(id: &str, full: bool, generic: bool, daylight: bool) -> Option<&'static str> {
    let name = BY_ZONE.get(id)?.names[usize::from(full)][if generic { 2 } else { daylight.into() }];
    (!name.is_empty()).then_some(name)
}

/// A zone's name at the start of a text.
pub(super) struct Named {
    pub length: usize,
    pub zone: Zone,
    /// `None` if the name does not tell standard time from summer time.
    pub daylight: Option<bool>,
}

/// The longest name that comes next: a full one, a short one or either. A name of `preferred` stands for that zone.
pub(super) fn read(cursor: Cursor<'_>, full: Option<bool>, preferred: Option<&Zone>) -> Option<Named> {
    let own = preferred.and_then(|zone| Some((*BY_ZONE.get(zone.id())?, zone.id())));
    let families = own.into_iter().chain(FAMILIES.iter().map(|family| (family, family.zones[0])));
    let mut best = (0, "", None);
    for (family, id) in families {
        let styles =
            family.names.iter().zip([false, true]).filter(|(_, is_full)| full.is_none_or(|full| full == *is_full));
        for (&[standard, daylight, generic], _) in styles {
            let tells = standard != daylight;
            for (name, is_daylight) in [(standard, tells.then_some(false)), (daylight, Some(true)), (generic, None)] {
                if name.len() > best.0 && cursor.starts_with(name) {
                    best = (name.len(), id, is_daylight);
                }
            }
        }
    }
    Some(Named { length: best.0, zone: Zone::region(best.1, false)?, daylight: best.2 })
}
