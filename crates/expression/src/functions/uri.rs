//! `getUri`, which builds a URI from its parts as `java.net.URI` does.

use std::net::{Ipv4Addr, Ipv6Addr};

use super::{Function, Input};
use crate::{
    EvaluationError,
    call::Call,
    error::{Result, excerpt},
    value::{Outcome, Type, Value},
};

pub(super) const FUNCTIONS: &[Function] =
    &[Function::subjectless("getUri", &[Input::Text; 7], Type::Text, |_, call| build(call))];

/// The punctuation that each part keeps as it is.
const IN_USER: &str = "-_.!~*'();:&=+$,";
const IN_PATH: &str = "-_.!~*'();:&=+$,@/";
const IN_QUERY: &str = "-_.!~*'();:&=+$,@/?[]";

fn build<'a>(call: Call<'a, '_>) -> Outcome<'a> {
    let (scheme, user, host) = (call.text(0)?, call.text(1)?, call.text(2)?);
    let port = call.text(3)?.and_then(|port| port.parse::<i32>().ok());
    let port = port.ok_or_else(|| EvaluationError::new("the port must be a number, or -1 for none"))?;
    let path = call.text(4)?.unwrap_or_default();
    let mut uri = String::new();
    if let Some(scheme) = &scheme {
        let is_scheme_char = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
        let valid = scheme.starts_with(|c: char| c.is_ascii_alphabetic()) && scheme.chars().all(is_scheme_char);
        check(valid, "scheme", scheme)?;
        check(path.is_empty() || path.starts_with('/'), "absolute path", &path)?;
        uri.extend([scheme, ":"]);
    }
    if let Some(host) = &host {
        check(is_host(host) || (host.is_empty() && user.is_none() && port == -1), "host", host)?;
        check(port >= -1, "port", &port.to_string())?;
        uri.push_str("//");
        if let Some(user) = user {
            quote(&user, IN_USER, &mut uri);
            uri.push('@');
        }
        uri.extend(if host.contains(':') && !host.starts_with('[') { ["[", host, "]"] } else { ["", host, ""] });
        uri.extend((port != -1).then(|| format!(":{port}")));
    }
    quote(&path, IN_PATH, &mut uri);
    for (mark, part) in [('?', call.text(5)?), ('#', call.text(6)?)] {
        if let Some(part) = part {
            uri.push(mark);
            quote(&part, IN_QUERY, &mut uri);
        }
    }
    let after_scheme = &uri[scheme.as_ref().map_or(0, |scheme| scheme.len() + 1)..];
    check(
        after_scheme != "//" && !(scheme.is_some() && (after_scheme.is_empty() || after_scheme.starts_with('#'))),
        "URI",
        &uri,
    )?;
    Value::built(uri)
}

fn check(valid: bool, what: &str, text: &str) -> Result<()> {
    if valid { Ok(()) } else { Err(EvaluationError::new(format_args!("{} is not a valid {what}", excerpt(text)))) }
}

fn is_host(host: &str) -> bool {
    let address = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let address = address.split_once('%').map_or(address, |(address, _scope)| address);
    let name = host.strip_suffix('.').unwrap_or(host);
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let ends_well = name.rsplit_once('.').is_none_or(|(_, last)| last.starts_with(|c: char| c.is_ascii_alphabetic()));
    address.parse::<Ipv6Addr>().is_ok()
        || host.parse::<Ipv4Addr>().is_ok()
        || (name.split('.').all(is_label) && ends_well)
}

/// Beyond ASCII, only spaces and control characters are escaped.
fn quote(text: &str, punctuation: &str, out: &mut String) {
    for c in text.chars() {
        if c.is_ascii_alphanumeric()
            || punctuation.contains(c)
            || !(c.is_ascii() || c.is_whitespace() || c.is_control())
        {
            out.push(c);
        } else {
            out.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encoding::percent_encode_byte));
        }
    }
}
