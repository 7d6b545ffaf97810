//! Functions that start an expression or draw on its surroundings, rather than work on a value.

use std::{
    cell::Cell,
    convert::Infallible,
    io,
    net::IpAddr,
    sync::{
        OnceLock,
        atomic::{AtomicI64, Ordering},
    },
};

use super::{Function, Input, TO_STRING};
use crate::{
    EvaluationError,
    call::Call,
    date::Instant,
    node::{Context, Nesting},
    parameters,
    syntax::Compiler,
    template::write_parts,
    text::Text,
    value::{Outcome, Type, Value},
};

/// Limits on texts that `evaluateELString` evaluates. They come from data, so they are kept small.
const MAX_NESTED_TEXTS: usize = 8;
const MAX_DEPTH_IN_TEXT: usize = 16;
const MAX_NESTED_EVALUATIONS: usize = 10_000;

static NEXT_INT: AtomicI64 = AtomicI64::new(0);

pub(super) const FUNCTIONS: &[Function] = &[
    Function::subjectless("literal", &[Input::Any], Type::Text, |_, call| match call.value(0)? {
        Value::Null => Ok("null".into()),
        value => TO_STRING.apply(value, call),
    }),
    Function::subjectless("now", &[], Type::Date, |_, call| {
        Ok(Value::Date(Instant::from(call.context.scope.now()).millis()))
    }),
    Function::subjectless("UUID", &[], Type::Text, |_, _| Value::built(uuid::Uuid::new_v4().to_string())),
    Function::subjectless("nextInt", &[], Type::Number, |_, _| {
        Ok(Value::Whole(NEXT_INT.fetch_add(1, Ordering::Relaxed)))
    }),
    Function::subjectless("random", &[], Type::Number, |_, _| Ok(Value::Whole(fastrand::i64(0..)))),
    Function::subjectless("thread", &[], Type::Text, |_, _| {
        Value::built(std::thread::current().name().unwrap_or("unnamed"))
    }),
    Function::subjectless("hostname", &[Input::Flag], Type::Text, hostname).optional(1),
    Function::subjectless("ip", &[], Type::Text, |_, _| {
        static ADDRESS: OnceLock<String> = OnceLock::new();
        remember(&ADDRESS, || Ok(own_address()?.to_string()))
    }),
    Function::subjectless("getStateValue", &[Input::Text], Type::Text, |_, call| {
        Ok(call.text(0)?.and_then(|key| call.context.scope.state(&key)).map(Text::from).into())
    }),
    Function::on_text("evaluateELString", &[], evaluate_text),
];

/// Asks the system until it has answered once.
fn remember(answer: &'static OnceLock<String>, ask: impl Fn() -> io::Result<String>) -> Outcome<'static> {
    let answer = match answer.get() {
        Some(answer) => answer,
        None => {
            let fresh =
                ask().map_err(|error| EvaluationError::new(format_args!("cannot look up this host: {error}")))?;
            answer.get_or_init(|| fresh)
        }
    };
    Ok(answer.as_str().into())
}

fn own_address() -> io::Result<IpAddr> {
    let addresses = dns_lookup::lookup_host(&dns_lookup::get_hostname()?)?;
    addresses.min_by_key(IpAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
}

fn hostname<'a>(_: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    static SIMPLE: OnceLock<String> = OnceLock::new();
    static QUALIFIED: OnceLock<String> = OnceLock::new();
    let qualified = || Ok(dns_lookup::lookup_addr(&own_address()?)?);
    match call.value(0)?.boolean() {
        Some(true) => remember(&QUALIFIED, || qualified().or_else(|_: io::Error| dns_lookup::get_hostname())),
        _ => remember(&SIMPLE, dns_lookup::get_hostname),
    }
}

/// The text may come from anywhere, so every parameter in it is null.
fn evaluate_text<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    let Context { scope, settings, nesting } = *call.context;
    let counter = Cell::new(0);
    let nesting = nesting
        .map_or(Nesting { depth: 1, evaluations: &counter }, |outer| Nesting { depth: outer.depth + 1, ..*outer });
    nesting.evaluations.update(|count| count + 1);
    if nesting.depth > MAX_NESTED_TEXTS || nesting.evaluations.get() > MAX_NESTED_EVALUATIONS {
        return Err(EvaluationError::new("the texts evaluate one another too deeply or too often"));
    }
    let Ok(text) = parameters::replace(&text, true, |_| Ok::<_, Infallible>(None));
    let parts = Compiler::new(settings, None, MAX_DEPTH_IN_TEXT).template(&text.unwrap_or_default());
    let mut result = String::new();
    write_parts(
        &parts.map_err(EvaluationError::new)?,
        &Context { scope, settings, nesting: Some(&nesting) },
        &mut result,
    )?;
    Value::built(result)
}
