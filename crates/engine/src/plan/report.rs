//! What validation found out about one component.

use millrace_api::{Problem, RouteSpec, Touch};
use millrace_flow::Component;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Processor,
    Service,
    InputPort,
    OutputPort,
    Funnel,
    Connection,
    Group,
    RemoteGroup,
    ReportingTask,
    ParameterProvider,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    Ready,
    NeedsSetting,
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub kind: Kind,
    pub id: String,
    pub name: String,
    /// The names of the groups around it, joined by `/`. It is empty in the root group.
    pub path: String,
    /// The class name as the file has it, or the kind where there is none.
    pub class: String,
    pub problems: Vec<Problem>,
    pub touches: Vec<(Touch, String)>,
    /// The relationships that it has under its settings, as far as those are valid.
    pub routes: Vec<String>,
    /// The same in full, or those of its type while its settings cannot be read.
    pub relationships: Vec<RouteSpec>,
    /// It has problems and the flow needs it. A disabled processor or an unused service blocks nothing.
    pub blocks_start: bool,
}

impl Report {
    pub(super) fn new(kind: Kind, id: &str, name: &str, path: &str) -> Self {
        let (problems, touches, routes, relationships) = Default::default();
        let (id, name, path, class) = (id.into(), name.into(), path.into(), format!("{kind:?}"));
        Self { kind, id, name, path, class, problems, touches, routes, relationships, blocks_start: false }
    }

    pub(super) fn of(kind: Kind, component: &Component, path: &str) -> Self {
        let class = if component.original_class.is_empty() { &component.class } else { &component.original_class };
        Self { class: class.clone(), ..Self::new(kind, &component.id, &component.name, path) }
    }

    pub(super) fn with(self, problems: Vec<Problem>, needed: bool) -> Self {
        Self { blocks_start: needed && !problems.is_empty(), problems, ..self }
    }

    pub fn status(&self) -> Readiness {
        let each =
            |problem: &Problem| if problem.unsupported { Readiness::Unsupported } else { Readiness::NeedsSetting };
        self.problems.iter().map(each).max().unwrap_or(Readiness::Ready)
    }
}
