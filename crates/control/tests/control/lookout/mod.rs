//! Stored bulletins and alerts, with the rounds done by hand.

mod alerts;
mod bulletins;

use std::{ops::Deref, path::PathBuf, sync::Arc, time::Duration};

use millrace_api::{Clock, host::BoxFuture, prelude::*};
use millrace_control::{
    Options,
    lookout::{Lookout, Site},
};
use millrace_services::{AlertChannel, Notice};
use tempfile::TempDir;

use crate::rig::{Rig, opened};

const FLOW: &str = "
groups:
  Orders:
    processors: {parse: {type: Fail, properties: {secret: hunter22}, terminate: [success, failure]}}
    funnels: [in]
    connections: [in -> parse]
processors: {load: {type: Fail, terminate: [success, failure]}}
funnels: [start, before, after]
connections: [start -> load, 'before -> after': {max-count: 10}]
instance:
  services: {pigeon: {type: Pigeon}, owl: {type: Pigeon}}";

/// Fails each FlowFile that has content, with that as the reason.
#[derive(Component)]
pub struct Fail {
    #[property("secret")]
    _secret: Option<Secret>,
}

impl Transform for Fail {
    type Route = Success;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Success> {
        match String::from_utf8(cx.bytes(file.content(), 1 << 20)?.to_vec())? {
            reason if reason.is_empty() => Ok(Success),
            reason => Err(Error::new(reason)),
        }
    }
}

/// Adds each subject to a file, if it has one. It is down while that file's folder is missing.
#[derive(Component)]
pub struct Pigeon {
    #[property("file")]
    file: Option<PathBuf>,
}

impl ControllerService for Pigeon {
    type Interface = dyn AlertChannel;

    fn enable(self, _: &Handle) -> Result<Arc<dyn AlertChannel>> {
        Ok(Arc::new(self))
    }
}

impl AlertChannel for Pigeon {
    fn send<'a>(&'a self, notice: &'a Notice) -> BoxFuture<'a, Result<()>> {
        let append =
            |file| std::fs::write(file, std::fs::read_to_string(file).unwrap_or_default() + &notice.subject + "\n");
        Box::pin(std::future::ready(self.file.as_ref().map_or(Ok(()), append).context("the loft is gone")))
    }
}

struct Watched {
    lookout: Lookout,
    rig: Rig,
    clock: Clock,
}

impl Deref for Watched {
    type Target = Lookout;

    fn deref(&self) -> &Lookout {
        &self.lookout
    }
}

impl Watched {
    fn new() -> Self {
        Self::open(TempDir::new().unwrap(), |options| options.seed = Some(opened(FLOW)))
    }

    fn open(folder: TempDir, adjust: impl FnOnce(&mut Options)) -> Self {
        let mut clock = Clock::default();
        let rig = Rig::open(folder, |options| {
            adjust(options);
            clock = options.engine.clock.clone();
        });
        let site = Site { url: "https://flows.test".into(), certificate: None };
        Self { lookout: Lookout::open(rig.control.clone(), site).unwrap(), rig, clock }
    }

    fn restart(self) -> Self {
        let Self { lookout, rig, clock } = self;
        drop(lookout);
        Self::open(rig.close(), |options| options.engine.clock = clock)
    }

    /// Makes a processor fail once for each reason, and does a round.
    fn fail<T: ToString>(&self, processor: &str, reasons: impl IntoIterator<Item = T>) {
        let sample = |reason: T| millrace_engine::Sample { content: reason.to_string().into(), ..Default::default() };
        self.rig
            .engine()
            .enqueue(&self.rig.id(&format!("funnel -> {processor}")), reasons.into_iter().map(sample))
            .unwrap();
        self.rig.settle();
        self.pass(0);
    }

    fn pass(&self, seconds: u64) {
        self.rig.engine().advance(Duration::from_secs(seconds));
        // A sampling sees only what is durable.
        self.rig.engine().store().sync().unwrap();
        self.rig.observe();
        self.round();
    }
}
