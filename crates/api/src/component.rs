//! The traits that components implement.

use std::{sync::Arc, time::Duration};

use crate::{Context, FlowFile, Handle, Interface, Problems, Properties, Result, RouteList, Routes, Session, Spec};

/// A type that a flow can name. Derive it. The engine builds one value for each concurrent task.
pub trait Component: Properties + Send + 'static {
    fn spec() -> Spec;
}

/// A processor that handles one FlowFile at a time and does not wait. The engine does the batching and committing.
pub trait Transform: Component {
    type Route: Routes;

    /// Checks the properties against each other, once each has passed alone.
    fn check(&self, _problems: &mut Problems) {}

    /// Adds the relationships that the settings create, and hides those that they switch off.
    fn routes(&self, _routes: &mut RouteList<Self::Route>) {}

    /// Whether, under these settings, a result depends on its FlowFile alone. A pure transform runs on all cores, and
    /// its results keep their order. Any other runs one task.
    fn is_pure(&self) -> bool {
        true
    }

    /// Prepares what the settings determine, before the first FlowFile.
    fn start(&mut self, _handle: &Handle) -> Result<()> {
        Ok(())
    }

    /// Edits the FlowFile and says where it goes. An error undoes the edits, the children and the writes to state,
    /// and sends the FlowFile to `failure` with the reason.
    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Self::Route>;
}

/// A processor that creates data, keeps FlowFiles between calls, or awaits the network.
///
/// Its methods run on the engine's worker threads, where they may block, inside a Tokio runtime's context.
pub trait Processor: Component {
    type Route: Routes;

    /// Checks the properties against each other, once each has passed alone.
    fn check(&self, _problems: &mut Problems) {}

    /// Adds the relationships that the settings create, and hides those that they switch off.
    fn routes(&self, _routes: &mut RouteList<Self::Route>) {}

    /// How it finds data when it has no incoming connection.
    fn source(&self) -> Source {
        Source::Repeating
    }

    fn start(&mut self, _handle: &Handle) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Does one round of work. `Ok` commits. An error returns every FlowFile taken or held since the last commit to
    /// its queue, and a processor that held any is built anew.
    fn trigger(&mut self, session: &mut Session) -> impl Future<Output = Result<Next>> + Send;

    fn stop(&mut self) -> impl Future<Output = ()> + Send {
        async {}
    }
}

/// When a processor wants its next trigger. Its run schedule and back pressure can only make that later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// When there is input. A source is triggered at once, or after a short rest if it found nothing.
    Ready,
    /// When this time has passed, even without input; sooner if input comes, or on [`Handle::wake`].
    After(Duration),
    /// On [`Handle::wake`], or when there is input.
    OnWake,
    /// Not before its yield duration has passed.
    Yield,
}

/// What a source's triggers do, which decides when a run "until idle" is finished with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Each finds new data or none. It runs until one finds none.
    Polling,
    /// Each makes data, or reads the same data again. It fires once, and again only for `Next::After(Duration::ZERO)`.
    Repeating,
    /// Data comes to it, so it is never finished.
    Listening,
}

/// A component that others use through a [`Service`](crate::Service) property.
pub trait ControllerService: Component {
    /// The trait that users see, as `dyn Trait`.
    type Interface: Interface + ?Sized;

    /// Checks the properties against each other, once each has passed alone.
    fn check(&self, _problems: &mut Problems) {}

    /// Makes the shared value. The services that this one names are already enabled.
    fn enable(self, handle: &Handle) -> Result<Arc<Self::Interface>>;
}
