//! EmailAlertChannel.

use std::{fmt::Write, sync::Arc};

use lettre::{
    Message,
    message::{Mailbox, MessageBuilder, header::ContentType},
};
use millrace_api::{host::BoxFuture, prelude::*, words::grouped};
use millrace_services::{Alert, AlertChannel, Notice};

use crate::{
    message::{Addresses, header, one_line},
    smtp::{Encryption, Mailer, Server},
};

/// Sends alerts by e-mail, as plain text. The server's certificate must come from an authority that the system trusts.
#[derive(Component)]
#[component(tags("alert", "email", "mail", "smtp"))]
pub struct EmailAlertChannel {
    /// Recipients, with commas between them.
    #[property("To")]
    to: Addresses,

    /// The sender, as `a@example.org` or `Name <a@example.org>`.
    #[property("From")]
    from: Addresses,

    /// The mail server.
    #[property("SMTP Hostname", non_empty, touches = Touch::Host)]
    host: String,

    /// Its port.
    #[property("SMTP Port", default = "587")]
    port: u16,

    /// How the connection is protected.
    #[property("Encryption", default = "STARTTLS")]
    encryption: Encryption,

    /// The user to log in as.
    #[property("SMTP Username")]
    user: Option<String>,

    /// That user's password.
    #[property("SMTP Password", when("SMTP Username"))]
    password: Option<Secret>,
}

impl ControllerService for EmailAlertChannel {
    type Interface = dyn AlertChannel;

    fn check(&self, problems: &mut Problems) {
        if self.to.0.is_empty() {
            problems.invalid("To", "it needs an address");
        }
        if self.from.0.len() != 1 {
            problems.invalid("From", "it needs one address");
        }
    }

    fn enable(self, _: &Handle) -> Result<Arc<dyn AlertChannel>> {
        let password = self.password.as_ref().map_or("", |password| password.expose());
        let login = self.user.as_deref().filter(|user| !user.is_empty()).map(|user| (user, password));
        let server = Server::new(&self.host, self.port, self.encryption, login);
        let from = self.from.0.into_iter().next().context("'From' is empty")?;
        Ok(Arc::new(Channel { server, from, to: self.to.0 }))
    }
}

struct Channel {
    server: Server,
    from: Mailbox,
    to: Vec<Mailbox>,
}

impl AlertChannel for Channel {
    fn send<'a>(&'a self, notice: &'a Notice) -> BoxFuture<'a, Result<()>> {
        Box::pin(async {
            let message = (self.to.iter().cloned().fold(Message::builder(), MessageBuilder::to))
                .from(self.from.clone())
                .message_id(Some(format!("<{}@{}>", notice.id, self.from.email.domain())))
                .raw_header(header("Subject", &format!("[Millrace] {}", notice.subject))?)
                // This keeps out-of-office answers away.
                .raw_header(header("Auto-Submitted", "auto-generated")?)
                .header(ContentType::TEXT_PLAIN)
                .body(text(notice)?)?;
            let mut mailer = Mailer::default();
            mailer.send(self.server.clone(), message).await?;
            mailer.hang_up().await;
            Ok(())
        })
    }
}

/// Each name and message keeps to one line, so none can pass for a link of ours.
fn text(notice: &Notice) -> Result<String> {
    let mut text = format!("{}\n", one_line(&notice.subject));
    for Alert { title, summary, link, bulletins, .. } in &notice.alerts {
        writeln!(text, "\n* {}\n  {}", one_line(title), one_line(summary))?;
        for quote in bulletins {
            writeln!(text, "\n  {} × {}\n  {}", grouped(quote.count), one_line(&quote.message), quote.link)?;
        }
        if bulletins.is_empty() {
            writeln!(text, "  {link}")?;
        }
    }
    if notice.omitted > 0 {
        writeln!(text, "\nAnd {} more.", notice.omitted)?;
    }
    writeln!(text, "\nRules and muting: {}", notice.link)?;
    Ok(text)
}
