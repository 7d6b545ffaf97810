//! References to parameters, outside and inside expressions.

use millrace_expression::{
    Dialect, Environment, Parameter, Template,
    parameters::{references, substitute},
};

use crate::{attributes, utc};

fn environment() -> Environment {
    let mut environment = utc(Dialect::V2);
    let parameters =
        [("p", Some("v")), ("two words", Some("w")), ("code", Some("${a}")), ("unset", None), ("secret", Some("s3"))];
    for (name, value) in parameters {
        environment
            .parameters
            .insert(name.into(), Parameter { value: value.map(Into::into), sensitive: name == "secret" });
    }
    environment
}

#[test]
fn references_are_replaced_and_escapes_undone() {
    let cases = [
        ("#{p}/#{'two words'}/#{two words}", Some("v/w/w")),
        ("##{p} ###{p} ####{p} #p ## #{", Some("#{p} #v ##{p} #p ## #{")),
        ("#{it's} #{'p} #{p}", Some("#{it's} #{'p} v")),
        ("#{secret}", Some("s3")),
        ("#{unset}", None),
        ("a#{unset}", Some("a")),
        ("", Some("")),
        ("${#{p}}", Some("${v}")),
    ];
    for (text, expected) in cases {
        assert_eq!(substitute(text, &environment(), false).unwrap().as_deref(), expected, "{text}");
    }
}

#[test]
fn references_are_listed_once_each() {
    let text = r#"#{a} ##{b} ${x:append(#{'c d'}):append(#{"e"})} #{a}"#;
    assert_eq!(references(text, true), ["a", "c d", "e"]);
}

#[test]
fn an_undefined_parameter_is_named() {
    for text in ["#{nope}", "${a:append(#{nope})}"] {
        assert_eq!(substitute(text, &environment(), true).unwrap_err().name, "nope");
    }
}

#[test]
fn inside_an_expression_a_parameter_is_plain_text_and_never_secret() {
    let cases = [
        ("#{code} ${#{code}} ${#{p}:toUpper()}", "mill ${a} V"),
        ("${a:append(#{'two words'}):append('#{p}')}", "millw#{p}"),
        ("${#{secret}:isNull()} ${#{unset}:isNull()}", "true true"),
        ("${text:evaluateELString()}", "[][][][#{p}]"),
    ];
    let scope = attributes(&[("a", "mill"), ("text", "[#{secret}][#{p}][${#{p}}][##{p}]")]);
    for (text, expected) in cases {
        let text = substitute(text, &environment(), true).unwrap().unwrap();
        assert_eq!(Template::compile(&text, &environment()).unwrap().evaluate(&scope).unwrap(), expected);
    }
    assert!(!format!("{:?}", environment()).contains("s3"));
}
