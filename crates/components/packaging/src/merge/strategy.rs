//! Which FlowFiles belong together, and in what order.

use std::num::NonZeroU64;

use millrace_api::{Held, prelude::*};

use crate::bins::{Insertion, Limits, Reason, Role};

const IDENTIFIER: &str = "fragment.identifier";
const INDEX: &str = "fragment.index";
const COUNT: &str = "fragment.count";

#[derive(Choice)]
#[expect(clippy::large_enum_variant, reason = "there is one for each processor")]
pub enum Strategy {
    /// Fills bins in the order of arrival, within limits on their size.
    #[choice("Bin-Packing Algorithm")]
    BinPacking(Packing),
    /// Rebuilds what was split. FlowFiles with the same `fragment.identifier` are merged in the order of
    /// `fragment.index`, once there are `fragment.count` of them. A bin that must leave sooner goes to `failure`.
    #[choice("Defragment")]
    Defragment,
}

#[derive(Properties)]
pub struct Packing {
    /// The name of an attribute. Only FlowFiles that agree on its value share a bin.
    #[property("Correlation Attribute Name", non_empty)]
    correlation: Option<Expr>,

    /// How many FlowFiles a bin waits for.
    #[property("Minimum Number of Entries", default = "1")]
    min_entries: NonZeroU64,

    /// How many FlowFiles fill a bin.
    #[property("Maximum Number of Entries", default = "1000")]
    max_entries: NonZeroU64,

    /// How much content a bin waits for.
    #[property("Minimum Group Size", default = "0 B")]
    min_size: DataSize,

    /// How much content fills a bin. A larger FlowFile is merged alone.
    #[property("Maximum Group Size")]
    max_size: Option<DataSize>,

    /// A test. A FlowFile that passes it ends its bin, however small that is.
    #[property("Bin Termination Check")]
    termination: Option<Expr>,

    /// Where the FlowFile that ends a bin goes.
    #[property("FlowFile Insertion Strategy", default = "Last in Bin", when("Bin Termination Check"))]
    insertion: Insertion,
}

impl Strategy {
    pub fn defragments(&self) -> bool {
        matches!(self, Self::Defragment)
    }

    pub fn limits(&self) -> Limits {
        let Self::BinPacking(packing) = self else { return Limits::default() };
        Limits {
            min_entries: packing.min_entries.get(),
            max_entries: packing.max_entries.get(),
            min_bytes: packing.min_size.0,
            max_bytes: packing.max_size.map_or(u64::MAX, |size| size.0),
            ..Limits::default()
        }
    }

    pub fn check(&self, problems: &mut Problems) {
        let Self::BinPacking(packing) = self else { return };
        if packing.min_entries > packing.max_entries {
            problems.invalid("Minimum Number of Entries", "it cannot be more than 'Maximum Number of Entries'");
        }
        if packing.max_size.is_some_and(|most| packing.min_size > most) {
            problems.invalid("Minimum Group Size", "it cannot be more than 'Maximum Group Size'");
        }
        if packing.termination.as_ref().is_some_and(|test| !test.template().is_boolean()) {
            problems.invalid("Bin Termination Check", "it must be one expression that gives true or false");
        }
    }

    /// The FlowFile's group, which is copied to `buffer`, and its role there.
    #[inline]
    pub fn place<'a>(&self, file: &FlowFile, buffer: &'a mut String) -> Result<(Option<&'a str>, Role)> {
        let (group, role) = match self {
            Self::BinPacking(Packing { correlation, termination, insertion, .. }) => {
                let group = match correlation {
                    Some(name) => file.get(&name.text(file)?),
                    None => None,
                };
                match termination {
                    Some(test) if test.test(file)? => (group, Role::Terminator(*insertion)),
                    _ => (group, Role::Plain),
                }
            }
            Self::Defragment => match file.get(INDEX).filter(|index| !index.is_empty()) {
                Some(index) => {
                    let count = file.get(COUNT).and_then(|count| whole_number(&count));
                    (file.get(IDENTIFIER), Role::Fragment { index: whole_number(&index), count })
                }
                None => (None, Role::Loner),
            },
        };
        let Some(group) = group else { return Ok((None, role)) };
        buffer.clear();
        buffer.push_str(&group);
        Ok((Some(buffer), role))
    }
}

fn whole_number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// Puts fragments in the order of their indexes. If they are not a whole, it says why.
pub fn sort_fragments(fragments: &mut Vec<Held>, reason: Reason, session: &mut Session) -> Result<Option<Error>> {
    let (mut expected, mut fault) = (None, None);
    let mut indexed = Vec::with_capacity(fragments.len());
    for held in fragments.drain(..) {
        let file = session.resume(held)?;
        let index = read_fragment(&file, &mut expected).unwrap_or_else(|error| {
            fault.get_or_insert(error);
            0
        });
        indexed.push((index, session.hold(file)));
    }
    let found = indexed.len() as u64;
    let occasion = match reason {
        Reason::Timeout => " within 'Max Bin Age'",
        Reason::TooManyBins => " before 'Maximum Number of Bins' was exceeded",
        _ => "",
    };
    let fault = fault.or_else(|| match expected {
        None => Some(Error::new(format_args!("no fragment with '{COUNT}' came{occasion}"))),
        Some(count) if count != found => {
            Some(Error::new(format_args!("'{COUNT}' is {count}, and {found} came{occasion}")))
        }
        Some(_) => None,
    });
    if fault.is_none() {
        indexed.sort_by_key(|(index, _)| *index);
    }
    fragments.extend(indexed.into_iter().map(|(_, held)| held));
    Ok(fault.map(|fault| fault.context("the fragments do not make a whole")))
}

/// The fragment's index. Its count must agree with `expected`, or becomes it.
fn read_fragment(file: &FlowFile, expected: &mut Option<u64>) -> Result<u64> {
    let number = |name: &str| {
        let parse =
            |text: &str| whole_number(text).with_context(|| format!("'{name}' is '{text}', not a whole number"));
        file.get(name).as_deref().map(parse).transpose()
    };
    let index = number(INDEX)?.with_context(|| format!("one has no '{INDEX}'"))?;
    if let Some(count) = number(COUNT)?
        && let Some(earlier) = expected.replace(count).filter(|earlier| *earlier != count)
    {
        bail!("'{COUNT}' is {earlier} in one and {count} in another");
    }
    Ok(index)
}
