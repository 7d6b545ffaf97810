//! What a template offers its callers, and where names come from.

use std::{borrow::Cow, env, process::Command};

use millrace_expression::{Dialect, NoAttributes, Template};

use crate::{attributes, compile, evaluate, utc};

#[test]
fn only_text_without_expressions_is_constant() {
    assert_eq!(compile("").constant(), Some(""));
    assert_eq!(compile("a $${b}").constant(), Some("a ${b}"));
    assert_eq!(compile("${literal(1)}").constant(), None);
}

#[test]
fn constants_attributes_and_their_pieces_are_borrowed() {
    let scope = attributes(&[("a", " mill.csv")]);
    for text in ["plain", "${a}", "${a:trim():substringBefore('.')}"] {
        assert!(matches!(compile(text).evaluate(&scope), Ok(Cow::Borrowed(_))), "{text}");
    }
}

#[test]
fn writing_appends_and_escapes_only_results() {
    let (template, scope) = (compile("$1 ${a}${nope}"), attributes(&[("a", "$2")]));
    let mut out = String::from(">");
    template.write(&scope, &mut out).unwrap();
    template.write_escaped(&scope, &mut out, &|text, out| out.push_str(&text.replace('$', r"\$"))).unwrap();
    assert_eq!(out, r">$1 $2$1 \$2");
}

#[test]
fn tests_accept_only_true() {
    let scope = attributes(&[("a", " TRUE "), ("b", "yes")]);
    let results = ["${a}", "${b}", "${nope}", "true", "${a}${nope}", "${b:notNull()}"];
    assert_eq!(results.map(|text| compile(text).test(&scope).unwrap()), [true, false, false, true, true, true]);
}

#[test]
fn the_shape_of_a_template_is_known() {
    let shape = |text| (compile(text).is_single_expression(), compile(text).is_boolean());
    assert_eq!(shape("${a:isNull()}"), (true, true));
    assert_eq!(shape("${anyAttribute('a', 'b'):isNull()}"), (true, true));
    assert_eq!(shape("${a}"), (true, false));
    assert_eq!(shape("${a:isNull()} "), (false, false));
    let template = compile("${a:append('${b}')} ${allAttributes('c', 'a'):count()} ${${d}}");
    assert_eq!(template.attribute_names(), ["a", "b", "c", "d"]);
}

#[test]
fn generated_values_change_from_call_to_call() {
    for text in ["${UUID()}", "${nextInt()}", "${random()}"] {
        let template = compile(text);
        assert_ne!(template.evaluate(&NoAttributes), template.evaluate(&NoAttributes), "{text}");
    }
}

#[test]
fn computed_patterns_outnumber_their_cache() {
    let template = compile("${a:matches(${pattern})}");
    for number in (0..200).chain(0..200) {
        let scope = attributes(&[("a", "150"), ("pattern", &number.to_string())]);
        assert_eq!(template.test(&scope), Ok(number == 150));
    }
}

#[test]
fn a_reduction_inside_an_expression_can_be_followed() {
    assert_eq!(evaluate("${literal(${allDelineatedValues('a,b', ','):count():equals(2)})}", &[]), "true");
}

#[test]
fn attributes_hide_variables_and_variables_hide_the_system() {
    let mut environment = utc(Dialect::V1);
    environment.variables.extend(["a", "b", "file.separator"].map(|name| (name.into(), "variable".into())));
    let template = Template::compile("${a} ${b} ${file.separator} ${path.separator} ${${name}}", &environment).unwrap();
    let scope = attributes(&[("a", "attribute"), ("name", "b")]);
    assert_eq!(template.evaluate(&scope).unwrap(), "attribute variable variable : variable");
}

#[test]
fn the_environment_is_readable_except_for_our_own_variables() {
    if env::var_os("MILLRACE_TEST_SECRET").is_none() {
        // A test cannot safely change its own environment, so it runs itself again.
        let output = Command::new(env::current_exe().unwrap())
            .arg("the_environment_is_readable_except_for_our_own_variables")
            .envs([("MILLRACE_TEST_SECRET", "hidden"), ("EXPRESSION_TEST_VALUE", "shown")])
            .output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(report.contains("ok. 1 passed"), "{report}");
        return;
    }
    for (name, expected) in [("EXPRESSION_TEST_VALUE", "shown"), ("MILLRACE_TEST_SECRET", "")] {
        let routes =
            ["${NAME}", "${' NAME '}", "${${name}}", "${allAttributes('NAME'):join('')}", "${text:evaluateELString()}"];
        for text in routes {
            let scope = [("name", name), ("text", &format!("${{{name}}}"))];
            assert_eq!(evaluate(&text.replace("NAME", name), &scope), expected, "{text}");
        }
    }
}
