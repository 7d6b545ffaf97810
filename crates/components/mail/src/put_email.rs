//! PutEmail.

use millrace_api::{Next, prelude::*};

use crate::{
    message::MessageSettings,
    smtp::{Mailer, ServerSettings},
};

/// How long a connection waits for another message.
const LINGER: Duration = Duration::from_millis(200);

/// Sends an email for each FlowFile. The content can be the message's text or its attachment, up to 150 MB.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.PutEmail", effect, tags("email", "smtp", "notify"))]
pub struct PutEmail {
    #[property(flatten)]
    server: ServerSettings,

    #[property(flatten)]
    message: MessageSettings,

    #[state]
    mailer: Mailer,
}

#[derive(Routes)]
pub enum Route {
    /// The server accepted the message.
    Success,
    /// The message could not be made or sent.
    #[route(failure)]
    Failure,
}

impl Processor for PutEmail {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        self.message.check(problems);
    }

    /// A wrong OAuth2 login keeps it from starting, and fails no FlowFile.
    async fn start(&mut self, _: &Handle) -> Result<()> {
        self.server.token().await.map(drop)
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let Some(file) = session.take().await? else {
            self.mailer.hang_up().await;
            return Ok(Next::Ready);
        };
        let server = self.server.token().await.and_then(|token| self.server.for_file(&file, token));
        let prepared = server.and_then(|server| Ok((server, self.message.compose(&file, session)?)));
        let (server, message) = match prepared {
            Ok(prepared) => prepared,
            Err(error) => {
                session.fail(file, error);
                return Ok(Next::After(LINGER));
            }
        };
        let recipient = message.envelope().to().first().map(ToString::to_string).unwrap_or_default();
        if let Err(error) = self.mailer.send(server, message).await {
            session.fail(file, error);
            return Ok(Next::Yield);
        }
        session.sent(&file, format!("mailto:{recipient}"));
        session.transfer(file, Route::Success);
        Ok(Next::After(LINGER))
    }

    async fn stop(&mut self) {
        self.mailer.hang_up().await;
    }
}
