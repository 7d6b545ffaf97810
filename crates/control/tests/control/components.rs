//! Small components whose doings a test can see.

use std::sync::Arc;

use millrace_api::{Directory, Interface, prelude::*, processor, service, transform};
use millrace_control::Registry;

use crate::lookout::{Fail, Pigeon};

pub fn registry() -> Registry {
    Registry::new([
        transform::<Step>(),
        processor::<Emit>(),
        processor::<Call>(),
        service::<Word>(),
        transform::<Fail>(),
        service::<Pigeon>(),
    ])
}

/// Adds its word, and that of its service, to the content. It logs each start.
#[derive(Component)]
struct Step {
    #[property("word")]
    word: Option<String>,
    #[property("speaker")]
    speaker: Option<Service<dyn Speaks>>,
    #[property("secret")]
    secret: Option<Secret>,
    #[property("folder", touches = Touch::Path)]
    _folder: Option<Directory>,
    #[property("attribute")]
    _attributes: Dynamic<Expr>,
}

impl Transform for Step {
    type Route = Success;

    fn is_pure(&self) -> bool {
        false
    }

    fn start(&mut self, handle: &Handle) -> Result<()> {
        handle.log(Level::Warn, "started");
        Ok(())
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Success> {
        let mut text = String::from_utf8(cx.bytes(file.content(), 1 << 20)?.to_vec())?;
        text.extend(self.word.as_deref());
        text.extend(self.speaker.as_ref().map(Service::get).transpose()?.map(|speaker| speaker.word()));
        text.extend(self.secret.as_ref().map(|secret| secret.expose().as_str()));
        file.set_content(cx.content(text)?);
        cx.count("seen", 1);
        Ok(Success)
    }
}

/// Makes one FlowFile in each trigger, numbered from its stored state, until it has made `limit`.
#[derive(Component)]
#[component(source)]
struct Emit {
    #[property("limit")]
    limit: u64,
}

impl Processor for Emit {
    type Route = Success;

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let number: u64 = session.state("next").map_or(Ok(0), |text| text.parse())?;
        if number >= self.limit {
            return Ok(Next::OnWake);
        }
        let mut file = session.create();
        file.set_content(session.content(number.to_string())?);
        session.set_state("next", (number + 1).to_string());
        session.transfer(file, Success);
        Ok(Next::Ready)
    }
}

/// Works with or without input, names a host, and never finishes with a FlowFile.
#[derive(Component)]
#[component(optional_input)]
struct Call {
    #[property("Host", touches = Touch::Host)]
    _host: Option<String>,
    #[property("Port")]
    _port: Option<u64>,
}

impl Processor for Call {
    type Route = Success;

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let in_hand = session.take_batch(1).await?;
        if !in_hand.is_empty() {
            session.handle().warn("calling");
            std::future::pending::<()>().await;
        }
        Ok(Next::OnWake)
    }
}

trait Speaks: Send + Sync {
    fn word(&self) -> String;
}

impl Interface for dyn Speaks {
    const NAME: &'static str = "Speaker";
}

impl Speaks for String {
    fn word(&self) -> String {
        self.clone()
    }
}

#[derive(Component)]
struct Word {
    #[property("text")]
    text: String,
    #[property("after")]
    after: Option<Service<dyn Speaks>>,
}

impl ControllerService for Word {
    type Interface = dyn Speaks;

    fn enable(self, _: &Handle) -> Result<Arc<dyn Speaks>> {
        if self.text == "hoarse" {
            bail!("it cannot speak");
        }
        let before = self.after.map(|after| after.get()).transpose()?.map(|after| after.word());
        Ok(Arc::new(before.unwrap_or_default() + &self.text))
    }
}
