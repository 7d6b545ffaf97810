//! WebhookAlertChannel.

use std::sync::Arc;

use hyper::header::HeaderValue;
use millrace_api::{
    host::BoxFuture,
    prelude::*,
    words::{grouped, shortened},
};
use millrace_services::{Alert, AlertChannel, Notice, ProxyConfiguration, TlsContext};
use serde_json::{Value as Json, json};

use crate::{
    invoke::{authentication, connector::Connector, request::HttpUrl},
    poster::Poster,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Slack refuses a message that has a longer text in a block.
const LONGEST_SLACK_TEXT: usize = 3000;

/// Posts alerts to a URL, as JSON or as a Slack message. Any status from 200 to 299 counts as delivered.
#[derive(Component)]
#[component(tags("alert", "webhook", "slack", "http", "heartbeat"))]
pub struct WebhookAlertChannel {
    /// The address, starting with `http://` or `https://`. It is a secret, since it often holds a token.
    #[property("URL")]
    url: Secret<HttpUrl>,

    /// What is posted.
    #[property("Format", default = "JSON")]
    format: Format,

    /// The whole value of the header `Authorization`, such as `Bearer TOKEN`.
    #[property("Authorization")]
    authorization: Option<Secret<Authorization>>,

    /// The certificates to trust, and the one to show. Without it, the system's authorities are trusted.
    #[property("SSL Context Service")]
    tls: Option<Service<TlsContext>>,

    /// The proxy to go through.
    #[property("Proxy Configuration Service")]
    proxy: Option<Service<ProxyConfiguration>>,
}

#[derive(Choice, Clone, Copy)]
enum Format {
    /// Every fact as a member of its own, for a program.
    #[choice("JSON")]
    Json,
    /// A message for one of Slack's incoming webhooks.
    #[choice("Slack")]
    Slack,
}

#[derive(Clone)]
struct Authorization(HeaderValue);

impl Value for Authorization {
    fn parse(text: &str) -> Result<Self, Problem> {
        authentication::secret(text.trim().into()).map(Self).ok_or_else(|| Problem::new("it cannot be a header"))
    }
}

impl ControllerService for WebhookAlertChannel {
    type Interface = dyn AlertChannel;

    fn check(&self, problems: &mut Problems) {
        if self.url.expose().0.authority().contains('@') {
            problems.invalid("URL", "it cannot hold a login; give that as 'Authorization'");
        }
    }

    fn enable(self, _: &Handle) -> Result<Arc<dyn AlertChannel>> {
        let connector = Connector::new(self.tls.as_ref(), &["http/1.1"], self.proxy.as_ref(), CONNECT_TIMEOUT)?;
        let login = self.authorization.map(|value| value.expose().0.clone());
        let poster = Poster::new(&self.url.expose().0, connector, "application/json", login)?;
        Ok(Arc::new(Webhook { poster, format: self.format }))
    }
}

struct Webhook {
    poster: Poster,
    format: Format,
}

impl AlertChannel for Webhook {
    fn send<'a>(&'a self, notice: &'a Notice) -> BoxFuture<'a, Result<()>> {
        Box::pin(async {
            let body = match self.format {
                Format::Json => serde_json::to_string(notice)?,
                Format::Slack => slack_message(notice).to_string(),
            };
            let host = self.poster.host();
            // The rest of the answer may repeat a secret.
            let (status, _) = self.poster.post(body).await.with_context(|| format!("cannot post to {host}"))?;
            if !status.is_success() {
                bail!("{host} answered {status}");
            }
            Ok(())
        })
    }
}

/// Only our own links are markup. All else is in blocks of plain text, of which a message may have 50.
fn slack_message(notice: &Notice) -> Json {
    let plain = |text: &str| {
        let text = json!({"type": "plain_text", "text": shortened(text, LONGEST_SLACK_TEXT), "emoji": false});
        json!({"type": "section", "text": text})
    };
    let links = |links: Vec<(String, &String)>| {
        let link = |(label, url): (String, &String)| json!({"type": "mrkdwn", "verbatim": true, "text": format!("<{}|{label}>", slack_escaped(url))});
        json!({"type": "context", "elements": links.into_iter().map(link).collect::<Json>()})
    };
    let mut blocks = vec![plain(&notice.subject)];
    for Alert { title, summary, link, bulletins, .. } in &notice.alerts {
        let numbered = || (1..).zip(bulletins);
        let quotes =
            numbered().map(|(number, quote)| format!("\n{number}. {} × {}", grouped(quote.count), quote.message));
        blocks.push(plain(&format!("{title}\n{summary}{}", quotes.collect::<String>())));
        let to_bulletins = numbered().map(|(number, quote)| (format!("Bulletin {number}"), &quote.link));
        blocks.push(links(to_bulletins.chain([("Show in Millrace".into(), link)]).collect()));
    }
    let rest = if notice.omitted > 0 { format!("And {} more", notice.omitted) } else { "All alerts".into() };
    blocks.push(links(vec![(rest, &notice.link)]));
    json!({"text": slack_escaped(&notice.subject), "mrkdwn": false, "blocks": blocks})
}

fn slack_escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
