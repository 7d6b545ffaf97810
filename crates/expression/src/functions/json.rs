//! Functions that read and change JSON.

use millrace_json::{Edit, JsonPath, Scalar};

use super::{Check, Function, Input};
use crate::{
    EvaluationError,
    call::{Call, Prepared, Required, share},
    error::Result,
    text::{Text, java_trim},
    value::{Outcome, Type, Value},
};

const PATH: Input = Input::Prepared(|text, _| share(JsonPath::compile(text)), Check::Early);
const SCALAR: Input = Input::OneOf(&[Type::Text, Type::Number, Type::Boolean]);

pub(super) const FUNCTIONS: &[Function] = &[
    Function::text_test("isJson", &[], |text, _| Ok(is_json(java_trim(&text)).into())),
    on_json("jsonPath", &[PATH], |subject, call| {
        let (json, path) = document_and_path(subject, call)?;
        Value::built(path.read_text(&json).map_err(EvaluationError::new)?)
    }),
    on_json("jsonPathDelete", &[PATH], |subject, call| edit(subject, call, Edit::Delete)),
    on_json("jsonPathSet", &[PATH, SCALAR], |subject, call| {
        edit(subject, call, Edit::Set(scalar(&whole_characters(call.value(1)?))))
    }),
    on_json("jsonPathAdd", &[PATH, SCALAR], |subject, call| {
        edit(subject, call, Edit::Add(scalar(&whole_characters(call.value(1)?))))
    }),
    on_json("jsonPathPut", &[PATH, SCALAR, SCALAR], |subject, call| {
        // Unlike the other two, this one always writes a string.
        let value = call.text(2)?;
        let value = value.as_deref().map_or(Scalar::Null, Scalar::Text);
        edit(subject, call, Edit::Put { key: &call.text(1).required("the key")?, value })
    }),
];

const fn on_json(name: &'static str, arguments: &'static [Input], body: super::OnValue) -> Function {
    Function::new(name, Input::Text, arguments, Type::Text, body)
}

/// Like NiFi, this looks at the last character and parses the first value, so `{} {}` passes.
fn is_json(text: &str) -> bool {
    matches!(text.as_bytes(), [b'{', .., b'}'] | [b'[', .., b']'])
        && matches!(serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>().next(), Some(Ok(_)))
}

fn document_and_path<'a>(subject: Value<'a>, call: Call<'a, '_>) -> Result<(Text<'a>, Prepared<'a, JsonPath>)> {
    let json = subject.into_text().filter(|json| !json.is_empty());
    let json = json.ok_or_else(|| EvaluationError::new("the subject is missing or empty"))?;
    Ok((json, call.prepared(0).required("the path")?))
}

fn edit<'a>(subject: Value<'a>, call: Call<'a, '_>, edit: Edit<'_>) -> Outcome<'a> {
    let (json, path) = document_and_path(subject, call)?;
    Value::built(path.edit_text(&json, edit).map_err(EvaluationError::new)?)
}

fn whole_characters(value: Value<'_>) -> Value<'_> {
    if matches!(value, Value::Halves(_)) { value.into_text().into() } else { value }
}

fn scalar<'v>(value: &'v Value<'_>) -> Scalar<'v> {
    match value {
        Value::Text(text) => Scalar::Text(text),
        Value::Boolean(boolean) => Scalar::Bool(*boolean),
        Value::Whole(whole) => Scalar::Whole(*whole),
        Value::Decimal(decimal) => Scalar::Decimal(*decimal),
        _ => Scalar::Null,
    }
}
