//! Fills `${name}` in content with attributes.

use millrace_api::prelude::*;

/// How many variables one variable's value may use, directly or through others. This also ends any cycle.
const MOST_NESTED: usize = 256;

/// Appends `text` with its variables filled in. One that has neither an attribute nor a default stays as it is.
pub fn substitute(text: &str, file: &FlowFile, out: &mut String) -> Result<()> {
    fill(text, file, None, out)
}

/// `nested` counts the variables used within the outermost one, if `text` is the value of one.
fn fill(mut text: &str, file: &FlowFile, mut nested: Option<&mut usize>, out: &mut String) -> Result<()> {
    // Nothing after the last `}` can be a variable, and cutting that off keeps the search linear.
    let tail;
    (text, tail) = text.split_at(text.rfind('}').map_or(0, |brace| brace + 1));
    while let Some((before, rest)) = text.split_once("${") {
        if let Some(before) = before.strip_suffix('$') {
            out.extend([before, "${"]);
            text = rest;
            continue;
        }
        let Some((variable, after)) = rest.split_once('}') else { break };
        out.push_str(before);
        let (name, default) = variable.split_once(":-").map_or((variable, None), |(name, text)| (name, Some(text)));
        match file.get(name).as_deref().or(default) {
            Some(value) => {
                let mut outermost = 0;
                let count = nested.as_deref_mut().unwrap_or(&mut outermost);
                *count += 1;
                if *count > MOST_NESTED {
                    bail!(
                        "the attribute '{name}' refers to itself, or is among more than {MOST_NESTED} nested variables"
                    );
                }
                fill(value, file, Some(count), out)?;
            }
            None => out.extend(["${", variable, "}"]),
        }
        text = after;
    }
    out.extend([text, tail]);
    Ok(())
}
