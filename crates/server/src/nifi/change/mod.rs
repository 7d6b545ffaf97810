//! Applies what a request says to the flow's parts.

mod canvas;
mod component;
mod measure;
mod parameters;

use millrace_control::{Command, Error, Result, Snapshot, Transaction};
use millrace_flow::{Id, Item, ItemKind, Part, ScheduledState};

use self::measure::Measure;
pub use self::parameters::{ContextChange, unbind_context};
use super::{call::find, dto::RequestedState};

pub trait Change: Sized {
    type Part: Part + Clone + Default;

    /// The id in the request's body.
    fn id(&self) -> Option<&str>;

    /// What a new one is before the change applies.
    fn blank(&self, _edit: &Transaction, _group: Option<&str>) -> Result<Self::Part> {
        Ok(Self::Part::default())
    }

    /// What it creates, where there is more to say than the kind.
    fn type_name(&self) -> Option<&str> {
        None
    }

    fn apply(self, part: &mut Self::Part, flow: &Snapshot) -> Result<()>;

    /// The part's durations, sizes and counts.
    fn measures(_part: &Self::Part) -> Vec<Measure<'_>> {
        Vec::new()
    }

    /// The run state that it asks for.
    fn state(&self) -> Option<RequestedState> {
        None
    }

    /// Whatever it changes besides the part itself, which has no id while it is new.
    fn spread(&self, _edit: &mut Transaction, _id: Option<&str>) -> Result<()> {
        Ok(())
    }
}

/// Adds a component, under an id of the client's choice if it gives one.
pub fn create<C: Change>(
    edit: &mut Transaction,
    group: Option<&str>,
    item: fn(C::Part) -> Item,
    change: C,
) -> Result<Id> {
    let (chosen, state) = (change.id().map(str::to_owned), change.state());
    let mut part = change.blank(edit, group)?;
    change.spread(edit, None)?;
    apply(change, &mut part, edit)?;
    let id = match chosen {
        Some(id) => edit.add_as(&id, group, item(part))?,
        None => edit.add(group, item(part))?,
    };
    // What is new never runs, though a client may have copied the body from a running component.
    if state == Some(RequestedState::Disabled) {
        schedule(edit, &id, RequestedState::Disabled)?;
    }
    Ok(id)
}

pub fn update<C: Change>(edit: &mut Transaction, kind: ItemKind, id: &str, change: C) -> Result<()> {
    if let Some(other) = change.id().filter(|other| !find(edit, kind, other).is_ok_and(|entry| &*entry.id == id)) {
        return Err(Error::Invalid(format!("The body has the id '{other}', and the path has '{id}'.")));
    }
    let (state, mut part) = (change.state(), edit.get::<C::Part>(id)?.clone());
    change.spread(edit, Some(id))?;
    apply(change, &mut part, edit)?;
    edit.update(id, |old: &mut C::Part| *old = part)?;
    state.map_or(Ok(()), |state| schedule(edit, id, state))
}

/// A malformed measure would stop what runs, so it is refused, unless an import brought it.
fn apply<C: Change>(change: C, part: &mut C::Part, flow: &Snapshot) -> Result<()> {
    let before = part.clone();
    change.apply(part, flow)?;
    let known = C::measures(&before);
    C::measures(part).iter().filter(|measure| !known.contains(measure)).try_for_each(Measure::check)
}

/// Brings one processor, port or service to a state. As in NiFi, one that is started while invalid runs once it is valid.
pub fn schedule(edit: &mut Transaction, id: &str, state: RequestedState) -> Result<()> {
    match (edit.find(id)?.item.state(), state) {
        (Some(ScheduledState::Running | ScheduledState::Stopped), RequestedState::Running) => {
            edit.schedule(id, Command::Start).or_else(|_| {
                let mut item = edit.find(id)?.item.clone();
                item.set_state(ScheduledState::Running);
                edit.put(id, item)
            })
        }
        (Some(ScheduledState::Disabled), RequestedState::Stopped) => edit.schedule(id, Command::Enable),
        _ => edit.schedule(id, command(state)?),
    }
}

pub fn command(state: RequestedState) -> Result<Command> {
    match state {
        RequestedState::Running => Ok(Command::Start),
        RequestedState::Stopped => Ok(Command::Stop),
        RequestedState::Enabled => Ok(Command::Enable),
        RequestedState::Disabled => Ok(Command::Disable),
        RequestedState::RunOnce => Err(Error::Invalid("Only a single processor can run once.".into())),
    }
}

fn required<T>(value: Option<T>, what: &str) -> Result<T> {
    value.ok_or_else(|| Error::Invalid(format!("The request must give {what}.")))
}
