//! Keeps the manual true: it has an example of every function, and the examples give what it says.

use std::fs;

use millrace_expression::function_names;

use crate::{evaluate, repository_path};

/// The pieces of code in a table cell.
fn code(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_examples_run_and_cover_every_function() {
    let manual = fs::read_to_string(repository_path("docs/expression-language.md")).unwrap();
    let (mut attributes, mut examples, mut header) = (Vec::new(), String::new(), Vec::new());
    for line in manual.lines() {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        match (header.as_slice(), cells.as_slice()) {
            (_, [_]) => header.clear(),
            ([], _) => header = cells,
            ([_, "Attribute", ..], [_, name, value, _]) => attributes.extend(code(name).zip(code(value))),
            ([.., "Example", "Result", _], [.., example, result, _]) => {
                for (example, result) in code(example).zip(code(result)) {
                    assert_eq!(evaluate(example, &attributes), result, "{example}");
                    examples.push_str(example);
                }
            }
            _ => {}
        }
    }
    let is_shown = |name: &&str| [':', '{'].iter().any(|before| examples.contains(&format!("{before}{name}(")));
    assert_eq!(function_names().into_iter().filter(|name| !is_shown(name)).collect::<Vec<_>>(), [""; 0]);
}
