//! Components that do what a test tells them to.

use std::{num::NonZeroUsize, sync::Arc};

use millrace_api::{Definition, Held, Interface, prelude::*, processor, service, transform};

pub fn definitions() -> Vec<Definition> {
    vec![transform::<Step>(), processor::<Emit>(), processor::<Bin>(), processor::<Manual>(), service::<Word>()]
}

#[derive(Routes)]
pub enum Route {
    Success,
    #[route(auto_terminated)]
    Other,
    #[route(auto_terminated)]
    Children,
}

/// Sets attributes, makes children, and then does what `do` gives.
#[derive(Component)]
struct Step {
    #[property("do", default = "${do}")]
    action: Expr,
    #[property("children", default = "0")]
    children: Expr<u64>,
    #[property("word")]
    word: Option<Service<dyn Speaks>>,
    #[property("secret")]
    secret: Option<Secret>,
    #[property("attribute")]
    attributes: Dynamic<Expr>,
}

impl Transform for Step {
    type Route = Route;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        for (name, value) in self.attributes.iter() {
            let value = value.text(file)?.into_owned();
            file.set(name, value);
        }
        if let Some(word) = &self.word {
            file.set("word", word.get()?.word());
        }
        let children = *self.children.eval(file)?;
        if children > 0 {
            let mut split = cx.split(file);
            for index in 0..children {
                let content = cx.content(index.to_string())?;
                split.emit(cx, content, Route::Children).set_number("index", index);
            }
            split.share(cx, "count", children.to_string());
        }
        cx.count("seen", 1);
        match &*self.action.text(file)? {
            "other" => Ok(Route::Other),
            "penalize" => {
                file.penalize();
                Ok(Route::Success)
            }
            "fail" => bail!("told to fail"),
            "leak" => bail!("{:?} {:?}", file.get("Authorization"), self.secret.as_ref().map(Secret::expose)),
            "unavailable" => Err(Error::new("told to wait").unavailable()),
            "panic" => panic!("told to panic"),
            "forget" => {
                drop(cx.fork(file));
                Ok(Route::Success)
            }
            _ => Ok(Route::Success),
        }
    }
}

/// Makes one FlowFile in each trigger, numbered from its stored state, until it has made `limit`.
#[derive(Component)]
#[component(source)]
struct Emit {
    #[property("limit", default = "1000000")]
    limit: u64,
}

impl Processor for Emit {
    type Route = Success;

    fn source(&self) -> Source {
        Source::Polling
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let number: u64 = session.state("next").map_or(Ok(0), |text| text.parse())?;
        if number < self.limit {
            let mut file = session.create();
            file.set_content(session.content(number.to_string())?);
            session.set_state("next", (number + 1).to_string());
            session.transfer(file, Success);
        }
        Ok(Next::Ready)
    }
}

/// Joins FlowFiles, `size` at a time.
#[derive(Component)]
#[component(serial)]
struct Bin {
    #[property("size")]
    size: NonZeroUsize,
    #[state]
    held: Vec<Held>,
}

impl Processor for Bin {
    type Route = Success;

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        for file in session.take_up_to((self.size.get() - self.held.len()).min(1000)).await? {
            self.held.push(session.hold(file));
        }
        if self.held.len() == self.size.get() || (session.is_flushing() && !self.held.is_empty()) {
            let (mut join, mut out) = (session.join(), session.writer());
            for held in self.held.drain(..) {
                let file = session.resume(held)?;
                join.add(&file);
                out.append(file.content())?;
                session.remove(file);
            }
            let mut joined = join.finish(session);
            joined.set_content(session.finish(&mut out)?);
            session.transfer(joined, Success);
        }
        Ok(Next::Ready)
    }
}

/// Takes a batch by hand, and does what each FlowFile's `do` says.
#[derive(Component)]
#[component(effect)]
struct Manual {}

impl Processor for Manual {
    type Route = Success;

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        for file in session.take_batch(10).await? {
            let action = file.get("do").unwrap_or_default().into_owned();
            match &*action {
                "fail" => bail!("told to fail"),
                "panic" => panic!("told to panic"),
                "forget" => drop(file),
                "hang" => std::future::pending().await,
                _ => session.transfer(file, Success),
            }
        }
        Ok(Next::Ready)
    }
}

pub trait Speaks: Send + Sync {
    fn word(&self) -> String;
}

impl Interface for dyn Speaks {
    const NAME: &'static str = "Speaker";
}

#[derive(Component)]
struct Word {
    #[property("text")]
    text: String,
    #[property("after")]
    after: Option<Service<dyn Speaks>>,
}

impl Speaks for String {
    fn word(&self) -> String {
        self.clone()
    }
}

impl ControllerService for Word {
    type Interface = dyn Speaks;

    fn enable(self, _: &Handle) -> Result<Arc<dyn Speaks>> {
        let before = self.after.map(|after| after.get()).transpose()?.map(|after| after.word());
        Ok(Arc::new(before.unwrap_or_default() + &self.text))
    }
}
