//! Anything in a flow that has an id.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Component, Connection, ExternalService, Funnel, Group, Label, ParameterContext, Port, Position, Processor,
    RemoteGroup, ReportingTask, Schedule, ScheduledState, Service,
};

/// The type inside one or two variants of [`Item`].
pub trait Part: Sized + 'static {
    const NOUN: &'static str;

    fn of(item: &Item) -> Option<&Self>;
    fn of_mut(item: &mut Item) -> Option<&mut Self>;
}

macro_rules! items {
    ($($part:ident $noun:literal: $($variant:ident $variant_noun:literal),+;)+) => {
        /// A group stands here without its contents, which are items of their own.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Item {
            $($($variant($part),)+)+
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ItemKind {
            $($($variant,)+)+
        }

        impl Item {
            pub fn kind(&self) -> ItemKind {
                match self {
                    $($(Self::$variant(_) => ItemKind::$variant,)+)+
                }
            }
        }

        impl fmt::Display for ItemKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $($(Self::$variant => $variant_noun,)+)+
                })
            }
        }

        $(impl Part for $part {
            const NOUN: &'static str = $noun;

            fn of(item: &Item) -> Option<&Self> {
                if let $(Item::$variant(part))|+ = item { Some(part) } else { None }
            }

            fn of_mut(item: &mut Item) -> Option<&mut Self> {
                if let $(Item::$variant(part))|+ = item { Some(part) } else { None }
            }
        })+
    };
}

items! {
    Group "group": Group "group";
    Processor "processor": Processor "processor";
    Port "port": InputPort "input port", OutputPort "output port";
    Funnel "funnel": Funnel "funnel";
    Label "label": Label "label";
    RemoteGroup "remote group": RemoteGroup "remote group";
    Connection "connection": Connection "connection";
    Service "service": Service "service";
    ReportingTask "reporting task": ReportingTask "reporting task";
    Component "parameter provider": ParameterProvider "parameter provider";
    ParameterContext "parameter context": ParameterContext "parameter context";
    ExternalService "external service": ExternalService "external service";
}

/// Defines a method that borrows a field which several variants have, and its mutable twin.
macro_rules! common_field {
    ($name:ident, $name_mut:ident -> $type:ty { $($pattern:pat => $field:expr,)+ }) => {
        pub fn $name(&self) -> Option<&$type> {
            match self {
                $($pattern => Some($field),)+
                _ => None,
            }
        }

        pub fn $name_mut(&mut self) -> Option<&mut $type> {
            match self {
                $($pattern => Some($field),)+
                _ => None,
            }
        }
    };
}

impl Item {
    common_field!(component, component_mut -> Component {
        Self::Processor(Processor { component, .. })
        | Self::Service(Service { component, .. })
        | Self::ReportingTask(ReportingTask { component, .. })
        | Self::ParameterProvider(component) => component,
    });

    common_field!(position_ref, position_mut -> Position {
        Self::Group(Group { position, .. })
        | Self::Processor(Processor { position, .. })
        | Self::InputPort(Port { position, .. })
        | Self::OutputPort(Port { position, .. })
        | Self::Funnel(Funnel { position, .. })
        | Self::Label(Label { position, .. })
        | Self::RemoteGroup(RemoteGroup { position, .. }) => position,
    });

    common_field!(state_ref, state_mut -> ScheduledState {
        Self::Processor(Processor { state, .. })
        | Self::InputPort(Port { state, .. })
        | Self::OutputPort(Port { state, .. })
        | Self::ReportingTask(ReportingTask { state, .. }) => state,
    });

    pub fn position(&self) -> Option<Position> {
        self.position_ref().copied()
    }

    pub fn state(&self) -> Option<ScheduledState> {
        self.state_ref().copied()
    }

    /// It does nothing to an item that has no state.
    pub fn set_state(&mut self, state: ScheduledState) {
        self.state_mut().into_iter().for_each(|current| *current = state);
    }

    /// Whether it is something that takes FlowFiles from connections and sends them on.
    pub fn is_node(&self) -> bool {
        matches!(self, Self::Processor(_) | Self::InputPort(_) | Self::OutputPort(_) | Self::Funnel(_))
    }

    /// The id that it carries. A parameter context carries none.
    pub fn id_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Group(Group { id, .. })
            | Self::InputPort(Port { id, .. })
            | Self::OutputPort(Port { id, .. })
            | Self::Funnel(Funnel { id, .. })
            | Self::Label(Label { id, .. })
            | Self::RemoteGroup(RemoteGroup { id, .. })
            | Self::Connection(Connection { id, .. })
            | Self::ExternalService(ExternalService { id, .. }) => Some(id),
            _ => self.component_mut().map(|component| &mut component.id),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Group(Group { name, .. })
            | Self::InputPort(Port { name, .. })
            | Self::OutputPort(Port { name, .. })
            | Self::Label(Label { text: name, .. })
            | Self::RemoteGroup(RemoteGroup { name, .. })
            | Self::Connection(Connection { name, .. })
            | Self::ParameterContext(ParameterContext { name, .. })
            | Self::ExternalService(ExternalService { name, .. }) => name,
            _ => self.component().map_or("funnel", |component| &component.name),
        }
    }

    /// Each text of it that may refer to parameters.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let settings = match self {
            Self::Processor(Processor { schedule, penalty, yield_duration, max_backoff, .. }) => {
                let (Schedule::Timer(schedule) | Schedule::Cron(schedule)) = schedule;
                [schedule, penalty, yield_duration, max_backoff].map(Some)
            }
            Self::Connection(Connection { limits, .. }) => {
                [Some(&limits.max_size), Some(&limits.expiration), None, None]
            }
            _ => [None; 4],
        };
        let component = self.component().into_iter();
        let own = component.flat_map(|component| component.properties.values().chain(&component.annotation));
        own.chain(settings.into_iter().flatten())
    }
}
