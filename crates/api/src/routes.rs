//! Relationships.

use std::{borrow::Cow, marker::PhantomData};

use millrace_flowfile::Announcement;

/// A component's relationships. Derive it on an enum: each variant is named in lower case, unless `#[route("name")]`
/// says otherwise. One variant, marked `#[route(dynamic)]`, may carry the number that [`RouteList::add`] gave.
pub trait Routes {
    const FIXED: &'static [RouteSpec];
    /// What the relationships that settings add are for, if there can be any.
    const DYNAMIC: Option<&'static str>;

    fn index(&self) -> usize;
}

/// The builder methods are the options of `#[route(...)]`.
#[derive(Clone, Debug)]
pub struct RouteSpec {
    pub name: Cow<'static, str>,
    pub description: &'static str,
    pub failure: bool,
    pub penalize: bool,
    pub discard: bool,
    pub added: bool,
    pub auto_terminated: bool,
    pub announcement: Announcement,
    /// Switched off by the settings.
    pub hidden: bool,
}

impl RouteSpec {
    /// What a component that takes input gets if it marks no relationship of its own as `failure`.
    pub const FAILURE: Self = Self::new("failure", "FlowFiles that could not be processed.").failure().added();

    pub const fn new(name: &'static str, description: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            description,
            failure: false,
            penalize: false,
            discard: false,
            added: false,
            auto_terminated: false,
            announcement: Announcement::None,
            hidden: false,
        }
    }

    /// Receives the FlowFiles that an error blames.
    pub const fn failure(mut self) -> Self {
        self.failure = true;
        self
    }

    /// Every FlowFile sent here is penalized.
    pub const fn penalize(mut self) -> Self {
        self.penalize = true;
        self
    }

    /// Not a relationship: a FlowFile sent here is removed.
    pub const fn discard(mut self) -> Self {
        self.discard = true;
        self
    }

    /// NiFi lacks it, so a flow need not mention it. Its FlowFiles then go to the holding queue.
    pub const fn added(mut self) -> Self {
        self.added = true;
        self
    }

    /// Auto-terminated unless it is connected.
    pub const fn auto_terminated(mut self) -> Self {
        self.auto_terminated = true;
        self
    }

    /// History shows a ROUTE event for each FlowFile.
    pub const fn announces_route(mut self) -> Self {
        self.announcement = Announcement::Route;
        self
    }

    /// History shows ATTRIBUTES_MODIFIED for each FlowFile, even beside other events or without a change.
    pub const fn announces_attributes(mut self) -> Self {
        self.announcement = Announcement::Attributes;
        self
    }

    /// History shows CONTENT_MODIFIED for each FlowFile, even without a change.
    pub const fn announces_content(mut self) -> Self {
        self.announcement = Announcement::Content;
        self
    }

    /// Whether a flow can connect it.
    pub fn is_visible(&self) -> bool {
        !self.hidden && !self.discard
    }
}

/// The relationships that a component has under its settings.
pub struct RouteList<R>(pub(crate) Vec<RouteSpec>, PhantomData<R>);

impl<R: Routes> RouteList<R> {
    pub(crate) fn new() -> Self {
        Self(R::FIXED.to_vec(), PhantomData)
    }

    pub fn hide(&mut self, route: R) {
        self.0[route.index()].hidden = true;
    }

    /// Adds a relationship. They are numbered from 0, in the order of these calls.
    pub fn add(&mut self, name: &str) -> usize {
        self.0.push(RouteSpec { name: name.to_owned().into(), ..RouteSpec::new("", R::DYNAMIC.unwrap_or_default()) });
        self.0.len() - R::FIXED.len() - 1
    }
}

/// The only relationship of a component that has no other.
#[derive(Clone, Copy, Debug)]
pub struct Success;

impl Routes for Success {
    const FIXED: &'static [RouteSpec] = &[RouteSpec::new("success", "Every FlowFile.")];
    const DYNAMIC: Option<&'static str> = None;

    fn index(&self) -> usize {
        0
    }
}
