//! RouteOnContent.

use millrace_api::prelude::*;

use crate::search::{Head, Pattern};

const ROUTE_ATTRIBUTE: &str = "RouteOnContent.Route";

/// Chooses where a FlowFile goes by testing its content with regular expressions. Each one that matches gets a copy.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.RouteOnContent",
    routing,
    tags("text", "regex", "routing", "filter"),
    writes("RouteOnContent.Route" = "The relationship that the FlowFile went to.")
)]
pub struct RouteOnContent {
    /// How much of the text a regular expression has to match.
    #[property("Match Requirement", default = "content must match exactly")]
    requirement: Requirement,

    /// How the content is encoded. A byte that is not valid in it matches as U+FFFD.
    #[property("Character Set", default = "UTF-8")]
    charset: Charset,

    /// How much of the content is tested. The rest is passed on unseen.
    #[property("Content Buffer Size", default = "1 MB")]
    buffer_size: DataSize,

    /// A regular expression. The result of an expression within it is matched as plain text.
    #[property("Relationship name")]
    patterns: Dynamic<Pattern>,
}

#[derive(Choice, Clone, Copy)]
enum Requirement {
    /// All of it.
    #[choice("content must match exactly")]
    Whole,
    /// Any part of it.
    #[choice("content must contain match")]
    Part,
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that no regular expression matches.
    Unmatched,
    /// FlowFiles that the regular expression of this name matches.
    #[route(dynamic)]
    Named(usize),
}

impl Transform for RouteOnContent {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        if self.patterns.iter().any(|(name, _)| name == "unmatched") {
            problems.invalid("unmatched", "this name belongs to the relationship for FlowFiles that match nothing");
        }
    }

    fn routes(&self, routes: &mut RouteList<Route>) {
        for (name, _) in self.patterns.iter() {
            routes.add(name);
        }
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let head = Head::read(file, cx, self.buffer_size)?;
        let text = head.text(self.charset)?;
        let mut first = None;
        for (index, (name, pattern)) in self.patterns.iter().enumerate() {
            let regex = pattern.eval(file)?;
            let matches = match self.requirement {
                Requirement::Whole => regex.matches(&text),
                Requirement::Part => regex.find(&text).map(|found| found.is_some()),
            };
            if matches.with_context(|| format!("'{name}'"))? && first.get_or_insert((name, index)).1 != index {
                let mut copy = cx.duplicate(file);
                copy.set(ROUTE_ATTRIBUTE, name);
                cx.transfer(copy, Route::Named(index));
            }
        }
        file.set(ROUTE_ATTRIBUTE, first.map_or("unmatched", |(name, _)| name));
        Ok(first.map_or(Route::Unmatched, |(_, index)| Route::Named(index)))
    }
}
