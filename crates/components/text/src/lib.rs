//! Processors that search, edit and split text.

mod extract_text;
mod lines;
mod replace_text;
mod route_on_content;
mod search;
mod split_text;

use millrace_api::{Definition, transform};

pub fn definitions() -> Vec<Definition> {
    vec![
        transform::<extract_text::ExtractText>(),
        transform::<replace_text::ReplaceText>(),
        transform::<route_on_content::RouteOnContent>(),
        transform::<split_text::SplitText>(),
    ]
}
