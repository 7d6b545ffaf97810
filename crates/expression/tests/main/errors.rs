//! Where errors point, what they say, and the limits that raise them.

use millrace_expression::{Dialect, Template};

use crate::{evaluate, utc};

#[test]
fn a_syntax_error_points_at_the_character() {
    // The error is expected where the `‸` stands.
    let cases = [
        ("é ${a:‸toupper()}", "did you mean toUpper?"),
        ("${a:‸toUpperCase()}", "did you mean toUpper?"),
        ("${a:trim‸}", "expected '(' after trim"),
        ("${a ‸b}", "expected ':' or '}'"),
        ("${‸length}", "write ${'length'}"),
        ("${‸1st}", "must be in quotes"),
        ("${a:append(‸x)}", "expected a quoted string"),
        ("${a:append('x', ‸'y')}", "append() takes 1 argument, not 2"),
        ("${a:substring(‸)}", "substring() takes 1 or 2 arguments, not 0"),
        ("${a:in(‸)}", "in() takes 1 or more arguments"),
        ("${a:isNull():‸plus(1)}", "plus() cannot be applied to a Boolean"),
        ("${a:find(‸'(')}", "regular expression"),
        ("${a:format('yyyy', ‸'Mars')}", "unknown time zone \"Mars\""),
        ("${a:format(‸'yyyy-MM-ddTHH')}", "'T' is not a pattern letter"),
        ("${a:plusDuration(‸'-1 day')}", "not an amount of time"),
        (r#"${a:append("\n\n${b:‸nope()}")}"#, "no function \"nope\""),
        ("${‸allAttributes('a'):trim()}", "must end with a test, count() or join()"),
        ("${allAttributes('a'):count():‸gt(1)}", "nothing can follow count()"),
        ("${anyAttribute(‸${a}):isNull()}", "does not depend on attributes"),
    ];
    for (marked, message) in cases {
        let error = Template::compile(&marked.replace('‸', ""), &utc(Dialect::V2)).unwrap_err();
        assert_eq!(Some(error.offset), marked.find('‸'), "{marked}: {error}");
        assert!(error.message.contains(message), "{marked}: {error}");
    }
}

#[test]
fn a_syntax_error_is_shown_with_a_caret() {
    let text = "first\n\té ${a b}\nlast";
    let error = Template::compile(text, &utc(Dialect::V2)).unwrap_err();
    assert_eq!(error.render(text), "expected ':' or '}', not \"b\"\n\té ${a b}\n\t      ^");
}

#[test]
fn a_failure_names_the_innermost_function() {
    assert_eq!(evaluate("${a:append(${a:divide(0)})}", &[("a", "1")]), "divide(): division by zero");
    assert_eq!(
        evaluate("${a:toDate('yyyy-MM-dd')}", &[("a", "2024/03/05")]),
        r#"toDate(): "2024/03/05" is not a date in the format "yyyy-MM-dd": '/' at character 5 does not fit"#
    );
}

#[test]
fn nesting_is_bounded() {
    let nested = |depth| format!("{}'x'{}", "${a:append(".repeat(depth), ")}".repeat(depth));
    assert_eq!(evaluate(&nested(64), &[]), "x");
    let error = Template::compile(&nested(100_000), &utc(Dialect::V2)).unwrap_err();
    assert_eq!(error.message, "expressions are nested too deeply");
    assert_eq!(evaluate(&format!("${{a{}}}", ":plus(1)".repeat(50_000)), &[("a", "0")]), "50000");
}

#[test]
fn texts_cannot_evaluate_one_another_for_ever() {
    let deep = format!("{}${{a:evaluateELString()}}{}", "${literal(".repeat(15), ")}".repeat(15));
    let wide = |name| format!("${{{name}:evaluateELString()}}").repeat(200);
    for scope in [[("a", &*deep), ("b", ""), ("c", "")], [("a", &wide("b")), ("b", &wide("c")), ("c", "")]] {
        assert!(evaluate("${a:evaluateELString()}", &scope).contains("too deeply or too often"));
    }
}

#[test]
fn results_are_bounded() {
    let calls = [
        "repeat(9999999999)",
        "padLeft(2000000000)",
        "toRadix(2, 2000000000)",
        "repeat(1000):replace('1', ${a:repeat(1000000)})",
        "repeat(1000):replace('', ${a:repeat(1000000)})",
        "repeat(99999999):append(${a:repeat(99999999)})",
    ];
    for call in calls {
        assert!(evaluate(&format!("${{a:{call}}}"), &[("a", "1")]).ends_with("longer than 128 MiB"), "{call}");
    }
}
