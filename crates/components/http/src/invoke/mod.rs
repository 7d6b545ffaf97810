//! InvokeHTTP: one call for each FlowFile, and the routing of its outcome.

pub mod authentication;
mod cache;
mod client;
pub mod connector;
mod download;
mod fault;
pub mod request;
mod response;
mod upload;

use std::time::Instant;

use client::{Client, ClientSettings, WORTH_DRAINING};
use fault::Fault;
use hyper::{Method, StatusCode, header::CONTENT_TYPE};
use millrace_api::{Next, Scope, prelude::*};
use request::{RequestSettings, Target};
use response::ResponseSettings;

use crate::headers;

/// Calls an HTTP server, once for each FlowFile or, without incoming connections, on its schedule. The content can be
/// the request's body, and the response becomes a new FlowFile with an attribute for each header. Both bodies stream.
#[derive(Component)]
#[component(
    "InvokeHTTP",
    nifi = "org.apache.nifi.processors.standard.InvokeHTTP",
    optional_input,
    effect,
    tags("http", "https", "rest", "client"),
    writes(
        "invokehttp.status.code" = "The response's status.",
        "invokehttp.status.message" = "The words after the status. HTTP/2 has none.",
        "invokehttp.response.body" = "On the request's FlowFile, the start of a body whose status is not 2xx.",
        "invokehttp.request.url" = "The URL that was asked for.",
        "invokehttp.response.url" = "The URL that answered, after redirects.",
        "invokehttp.request.duration" = "Milliseconds until the response began.",
        "invokehttp.tx.id" = "An id that the request's and the response's FlowFiles share.",
        "invokehttp.remote.dn" = "The subject of the server's certificate.",
        "invokehttp.java.exception.class" = "The kind of failure, by the name of Java's exception for it.",
        "invokehttp.java.exception.message" = "The cause of the failure.",
        "mime.type" = "The response's Content-Type."
    )
)]
pub struct InvokeHttp {
    #[property(flatten)]
    target: Target,

    #[property(flatten)]
    client_settings: ClientSettings,

    /// Whether FlowFiles that go to `No Retry` are penalized.
    #[property("Request Failure Penalization Enabled", default = "false")]
    penalizes_no_retry: bool,

    #[property(flatten)]
    request: RequestSettings,

    #[property(flatten)]
    response: ResponseSettings,

    #[state]
    client: Option<Client>,
}

#[derive(Routes)]
pub enum Route {
    /// The request's FlowFile, after a status of 2xx.
    #[route("Original")]
    Original,
    /// The response, after a status of 2xx.
    #[route("Response")]
    Response,
    /// The request's FlowFile, after a status of 5xx.
    #[route("Retry", penalize)]
    Retry,
    /// The request's FlowFile, after any other status.
    #[route("No Retry")]
    NoRetry,
    /// The request's FlowFile, when no whole response came.
    #[route("Failure", failure, penalize)]
    Failure,
}

/// Attributes that no pattern turns into headers.
fn is_never_sent(attribute: &str) -> bool {
    let is_own = attribute.strip_prefix("invokehttp.").is_some_and(|rest| rest != "request.duration");
    is_own || attribute == "path" || attribute == millrace_api::ERROR_ATTRIBUTE
}

impl Processor for InvokeHttp {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        self.client_settings.check(problems);
        self.request.check(problems);
    }

    async fn start(&mut self, _: &Handle) -> Result<()> {
        self.client = Some(self.client_settings.client().await?);
        Ok(())
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let mut file = session.take().await?;
        if file.is_none() {
            if session.has_input() || request::has_body(&self.target.method(session.clock())?) {
                return Ok(Next::OnWake);
            }
            file = self.response.body_attribute.is_some().then(|| session.create());
        }
        let outcome =
            tokio::time::timeout(self.client_settings.call_timeout.0, self.invoke(file.as_mut(), session)).await;
        let outcome = outcome.unwrap_or_else(|_| Err(Fault::timeout("the call took longer than its 'Call Timeout'")));
        match (file, outcome) {
            (_, Err(fault)) if fault.is_storage => return Err(Error::from(fault).unavailable()),
            (Some(mut file), Ok(status)) => {
                let route = match status.as_u16() / 100 {
                    2 => Route::Original,
                    5 => Route::Retry,
                    _ => Route::NoRetry,
                };
                if self.penalizes_no_retry && matches!(route, Route::NoRetry) {
                    file.penalize();
                }
                session.transfer(file, route);
            }
            (Some(mut file), Err(fault)) => {
                file.set("invokehttp.java.exception.class", fault.class);
                file.set("invokehttp.java.exception.message", &fault.message);
                session.fail(file, fault);
            }
            (None, Ok(status)) if status.is_success() => {}
            (None, Ok(status)) => {
                if !self.response.always_responds {
                    session.handle().warn(format_args!("the server answered {status}"));
                }
                return Ok(Next::Yield);
            }
            (None, Err(fault)) => {
                session.handle().error(fault);
                return Ok(Next::Yield);
            }
        }
        Ok(Next::Ready)
    }
}

impl InvokeHttp {
    /// Makes the call, edits the request's FlowFile and sends on the response's.
    async fn invoke(&mut self, mut file: Option<&mut FlowFile>, session: &mut Session) -> Result<StatusCode, Fault> {
        let (handle, settings) = (session.handle().clone(), &self.response);
        let call = self.request.call(&self.target, file.as_deref(), &handle)?;
        let asked =
            self.target.url.text(file.as_deref().map_or(handle.clock() as &dyn Scope, |file| file))?.into_owned();
        let filename = settings.filename(&call.url).filter(|_| call.method == Method::GET);
        let mut address = call.url.clone();
        address.set_password(None).ok();
        if let (Some(file), Some(_)) = (&file, &call.payload) {
            session.sent(file, address.as_str());
        }

        let started = Instant::now();
        let client = self.client.as_mut().context("the processor has not started")?;
        let (url, response) = client.fetch(&self.client_settings, call, session).await?;
        let (head, mut download) = response.into_parts();
        let status = [
            ("invokehttp.status.code", head.status.as_str().to_owned()),
            ("invokehttp.status.message", response::status_message(&head)),
            ("invokehttp.request.url", asked.trim().to_owned()),
            ("invokehttp.request.duration", started.elapsed().as_millis().to_string()),
            ("invokehttp.response.url", url.into()),
            ("invokehttp.tx.id", uuid::Uuid::new_v4().to_string()),
        ];
        let set_status = |file: &mut FlowFile| status.iter().for_each(|(name, value)| file.set(name, value));
        let (mut excerpt, mut prefix) = (None, String::new());
        let is_content = head.status.is_success() && settings.body_attribute.is_none();
        if let Some(file) = &mut file {
            set_status(file);
            if let Some(expression) = &settings.header_prefix {
                expression.write(&**file, &mut prefix)?;
            }
            if !is_content && !settings.ignores_body {
                let name =
                    settings.body_attribute.as_ref().map(|name| name.text(&**file).map(String::from)).transpose()?;
                let limit = settings.attribute_size.get() as usize;
                let bytes = download.beginning(limit).await?;
                excerpt = Some((name, response::excerpt(&head, &bytes, bytes.len() == limit)?));
            }
        }

        let responds = is_content || settings.always_responds;
        let content = if responds && !settings.ignores_body {
            Some(download.store(&handle).await?.into_content(session).map_err(Fault::io)?)
        } else {
            tokio::time::timeout(Duration::from_millis(100), download.buffer(WORTH_DRAINING)).await.ok();
            None
        };
        let header_attributes = response::header_attributes(&head).await;

        // Nothing fails or waits from here on, so the new FlowFile cannot be left behind.
        if responds {
            let mut child = match &file {
                Some(file) => session.fork(file),
                None => session.create(),
            };
            set_status(&mut child);
            response::set_headers(&mut child, &head, &header_attributes, "");
            filename.inspect(|filename| child.set("filename", filename));
            if let Some(content) = content {
                child.set_content(content);
                headers::get(&head.headers, CONTENT_TYPE).inspect(|mime_type| child.set("mime.type", mime_type));
                if file.is_some() { session.fetched(&child, address) } else { session.received(&child, address) }
            }
            session.transfer(child, Route::Response);
        }
        if let Some(file) = file {
            if let Some((name, text)) = excerpt {
                file.set(name.as_deref().unwrap_or("invokehttp.response.body"), text);
            }
            if settings.informs_request {
                response::set_headers(file, &head, &header_attributes, prefix.trim());
            }
        }
        Ok(head.status)
    }
}
