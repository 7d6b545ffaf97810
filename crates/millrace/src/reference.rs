//! The component reference, in Markdown, from the components' declarations.

use millrace_api::{
    ComponentKind, Condition, Definition, Expressions, Input, PropertySpec, RouteSpec, Spec, ValueKind,
};

pub fn kind(definition: &Definition) -> &'static str {
    match definition.kind {
        ComponentKind::Processor => "processor",
        ComponentKind::Service => "service",
        ComponentKind::ReportingTask => "reporting-task",
    }
}

pub fn file_name(definition: &Definition) -> String {
    format!("{}.md", definition.spec.name)
}

pub fn index(definitions: &[&Definition]) -> String {
    let rows = |wanted| {
        definitions.iter().filter(move |definition| kind(definition) == wanted).map(|definition| {
            let Spec { name, description, .. } = definition.spec;
            let summary = description.split_inclusive(". ").next().and_then(|first| first.split("\n\n").next());
            [format!("[{name}]({})", file_name(definition)), summary.unwrap_or_default().into()]
        })
    };
    let introduction = "# Components\n\n\
        These pages are generated from the components' declarations by `cargo xtask docs`.\n\
        `millrace components TYPE` prints one.\n\n\
        Every property takes `#{parameter}` references. Where one takes [expressions](../expression-language.md), they see\n\
        either the FlowFile's attributes and the environment, or the environment alone.\n";
    let sections = [("Processors", "processor"), ("Services", "service"), ("Reporting tasks", "reporting-task")];
    introduction.to_owned() + &sections.map(|(title, kind)| section(title, ["Type", "Does"], rows(kind))).concat()
}

pub fn page(definition: &Definition) -> String {
    let spec = &definition.spec;
    let fixed = &spec.properties.fixed;
    let settable =
        fixed.iter().filter(|property| !matches!(property.kind, ValueKind::NoEffect | ValueKind::Unsupported));
    let of_kind = |kind| {
        let properties = fixed.iter().filter(move |property| property.kind == kind);
        properties.map(|property| [property.name.into(), property.description.into()])
    };
    let added = spec.properties.dynamic.iter().map(|added| [added.name.into(), value(added), added.description.into()]);
    let routes = definition.routes.iter().filter(|route| !route.discard).map(route_row);
    let dynamic_routes =
        definition.dynamic_routes.map(|description| ["Named by the settings".into(), description.into()]);
    let attributes = spec.writes.iter().map(|(name, meaning)| [code(name), meaning.to_string()]);
    [
        format!("# {}\n\n{}\n\n{}\n", spec.name, spec.description, facts(definition)),
        section("Properties", ["Property", "Value", "Default", "Meaning"], settable.map(property_row)),
        section("Properties that you add", ["Name", "Value", "Meaning"], added),
        section("Relationships", ["Relationship", "Receives"], routes.chain(dynamic_routes)),
        section("Attributes written", ["Attribute", "Holds"], attributes),
        section("Properties without effect", ["Property", "Why"], of_kind(ValueKind::NoEffect)),
        section("Properties that are refused", ["Property", "What to do"], of_kind(ValueKind::Unsupported)),
    ]
    .concat()
}

fn facts(definition: &Definition) -> String {
    let spec = &definition.spec;
    let role = match (definition.interface, spec.input) {
        (Some(interface), _) => format!("A service that provides {interface}."),
        _ if definition.kind == ComponentKind::ReportingTask => {
            "A [reporting task](../alerts.md#reporting-tasks).".into()
        }
        (None, Input::Required) => "A processor that needs an incoming connection.".into(),
        (None, Input::Allowed) => "A processor that works with or without an incoming connection.".into(),
        (None, Input::Forbidden) => "A processor that takes no incoming connection.".into(),
    };
    let classes: Vec<_> = spec.nifi_types.iter().map(|class| code(class)).collect();
    let facts = [
        Some(role),
        spec.serial.then(|| "It runs one task, whatever its concurrent tasks are set to.".into()),
        spec.schedule.map(|period| format!("It runs every {}, unless its flow gives another schedule.", code(period))),
        (!classes.is_empty()).then(|| format!("In NiFi: {}.", classes.join(", "))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn property_row(property: &PropertySpec) -> [String; 4] {
    let default = property.default.map_or_else(|| if property.required { "required" } else { "" }.into(), code);
    let mut meaning = property.description.to_owned();
    if !property.conditions.is_empty() {
        let conditions: Vec<_> = property.conditions.iter().map(condition).collect();
        meaning += &format!(" Applies when {}.", conditions.join(", and "));
    }
    if let ValueKind::Choice(choices) = property.kind {
        for choice in choices {
            let refusal = choice.unsupported.map(|advice| format!("Not supported. {advice}"));
            let text = refusal.as_deref().unwrap_or(choice.description);
            meaning += &format!("<br>{}{}{text}", code(choice.value), if text.is_empty() { "" } else { ": " });
        }
    }
    [property.name.into(), value(property), default, meaning]
}

fn condition(Condition { property, values }: &Condition) -> String {
    let values: Vec<_> = values.iter().map(|value| code(value)).collect();
    format!("{property} is {}", if values.is_empty() { "set".into() } else { values.join(" or ") })
}

fn value(property: &PropertySpec) -> String {
    let kind = match property.kind {
        _ if property.sensitive => "secret",
        ValueKind::Text | ValueKind::NoEffect | ValueKind::Unsupported => "text",
        ValueKind::Boolean => "`true` or `false`",
        ValueKind::Integer => "whole number",
        ValueKind::Duration => "duration",
        ValueKind::DataSize => "size",
        ValueKind::Charset => "character set",
        ValueKind::Regex => "regular expression",
        ValueKind::Path => "path",
        ValueKind::Choice(_) => "choice",
        ValueKind::Service(interface) => &format!("{interface} service"),
    };
    match property.expressions {
        Expressions::None => kind.into(),
        Expressions::Environment => format!("{kind}; expressions see the environment"),
        Expressions::Attributes => format!("{kind}; expressions see attributes"),
    }
}

fn route_row(route: &RouteSpec) -> [String; 2] {
    let remarks = [
        (route.penalize, " They are penalized."),
        (route.auto_terminated, " Auto-terminated unless it is connected."),
        (route.added, " NiFi lacks it; unless it is connected or terminated, they go to the holding queue."),
    ];
    let remarks: String = remarks.iter().filter_map(|(applies, remark)| applies.then_some(*remark)).collect();
    [code(&route.name), format!("{}{remarks}", route.description)]
}

fn code(text: &str) -> String {
    let text = text.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t");
    if text.is_empty() { "empty".into() } else { format!("`{text}`") }
}

/// Nothing, if there are no rows.
fn section<const N: usize>(title: &str, headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |text: String| text.trim().replace('|', "\\|").replace("\n\n", "<br>").replace('\n', " ");
    let rows: String = rows.map(|row| format!("| {} |\n", row.map(cell).join(" | "))).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n## {title}\n\n| {} |\n|{}\n{rows}", headings.join(" | "), "---|".repeat(N))
    }
}
