//! Numbers and names, as messages give them.

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// At most so many characters, ending in `…` if some are left out.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() { text.into() } else { format!("{text:.*}…", most.saturating_sub(1)) }
}
