//! The settings that describe a request, and the call that they make of a FlowFile.

use std::{fmt::Write, time::SystemTime};

use hyper::{
    Method,
    header::{self, HeaderName, HeaderValue},
};
use millrace_api::{Loader, PropertySpec, PropertyType, Scope, prelude::*};
use url::Url;

use super::upload::Payload;

const FORM_PREFIX: &str = "post:form:";
const DEFAULT_TYPE: &str = "application/octet-stream";
/// A header with one of these in its name is taken for a credential.
const CREDENTIAL_WORDS: [&str; 9] =
    ["auth", "cookie", "credential", "key", "password", "secret", "session", "signature", "token"];

#[derive(Properties)]
pub struct Target {
    /// Any method. Only POST, PUT and PATCH send a body.
    #[property("HTTP Method", default = "GET")]
    method: Expr,

    /// The address, starting with `http://` or `https://`.
    #[property("HTTP URL", touches = Touch::Host)]
    pub url: Expr<HttpUrl>,
}

#[derive(Clone)]
pub struct HttpUrl(pub Url);

impl Value for HttpUrl {
    fn parse(text: &str) -> Result<Self, Problem> {
        let url = Url::parse(text).map_err(|error| Problem::new(format_args!("'{text}' is not a URL: {error}")))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Problem::new(format_args!("'{text}' does not start with http:// or https://")));
        }
        Ok(Self(url))
    }
}

#[derive(Properties)]
pub struct RequestSettings {
    /// Whether POST, PUT and PATCH send the content.
    #[property("Request Body Enabled", default = "true")]
    sends_content: bool,

    /// Sends the content as the field of this name in a `multipart/form-data` body.
    #[property("Request Multipart Form-Data Name")]
    form_name: Option<Expr>,

    /// Whether that field carries the FlowFile's `filename`.
    #[property(
        "Request Multipart Form-Data Filename Enabled",
        default = "true",
        when("Request Multipart Form-Data Name")
    )]
    sends_filename: bool,

    /// Sends the body in chunks, without announcing its length.
    #[property("Request Chunked Transfer-Encoding Enabled", default = "false")]
    chunked: bool,

    /// How the body is compressed.
    #[property("Request Content-Encoding", default = "DISABLED")]
    encoding: Encoding,

    /// The type of the content. Empty means `application/octet-stream`.
    #[property("Request Content-Type", default = "${mime.type}")]
    content_type: Expr,

    /// Whether to send the time in a `Date` header.
    #[property("Request Date Header Enabled", default = "True")]
    sends_date: bool,

    /// Attributes whose whole names match are sent as headers, apart from `path` and this processor's own.
    #[property("Request Header Attributes Pattern")]
    header_attributes: Option<Regex>,

    /// The `User-Agent` header, which is otherwise empty.
    #[property("Request User-Agent")]
    user_agent: Option<Expr>,

    /// A header's value, which must be ASCII on one line. A property named `post:form:NAME` is instead a field of a
    /// `multipart/form-data` body.
    #[property("Header name")]
    extras: Dynamic<Extra>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Encoding {
    /// It is not.
    #[choice("DISABLED")]
    Plain,
    /// With gzip.
    #[choice("GZIP")]
    Gzip,
}

struct Extra {
    value: Expr,
    is_secret: bool,
}

impl PropertyType for Extra {
    fn describe(spec: &mut PropertySpec) {
        Expr::<String>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        if !name.starts_with(FORM_PREFIX) && HeaderName::try_from(name.trim()).is_err() {
            return Err(Problem::new("it is neither a property of InvokeHTTP nor a valid name for a header"));
        }
        Ok(Self { value: Expr::from_text(name, text, loader)?, is_secret: loader.is_sensitive(name) })
    }
}

/// One request, as redirects leave it.
pub struct Call {
    pub method: Method,
    pub url: Url,
    /// Those that hold credentials are marked sensitive.
    pub headers: Vec<(HeaderName, HeaderValue)>,
    /// The names as the flow spells them.
    pub spellings: Vec<String>,
    pub payload: Option<Payload>,
}

impl Call {
    pub fn has(&self, name: HeaderName) -> bool {
        self.headers.iter().any(|(known, _)| *known == name)
    }

    fn add(&mut self, spelling: &str, text: &str, is_secret: bool) -> Result<()> {
        let name = HeaderName::try_from(spelling).ok().with_context(|| format!("'{spelling}' cannot name a header"))?;
        // The real body decides these.
        if name == header::CONTENT_LENGTH || name == header::TRANSFER_ENCODING {
            return Ok(());
        }
        let value = HeaderValue::from_str(text.trim()).ok().filter(|_| text.is_ascii());
        let mut value = value.with_context(|| format!("the header '{spelling}' must be ASCII on one line"))?;
        value.set_sensitive(is_secret || CREDENTIAL_WORDS.iter().any(|word| name.as_str().contains(word)));
        self.headers.push((name, value));
        self.spellings.push(spelling.to_owned());
        Ok(())
    }

    fn set(&mut self, spelling: &str, text: &str) -> Result<()> {
        self.headers.retain(|(name, _)| name != spelling);
        self.add(spelling, text, false)
    }
}

impl Target {
    pub fn method(&self, scope: &dyn Scope) -> Result<Method> {
        let name = self.method.text(scope)?.trim().to_ascii_uppercase();
        name.parse().ok().with_context(|| format!("'{name}' is not an HTTP method"))
    }
}

pub fn has_body(method: &Method) -> bool {
    matches!(*method, Method::POST | Method::PUT | Method::PATCH)
}

impl RequestSettings {
    pub fn check(&self, problems: &mut Problems) {
        const NAME: &str = "Request Multipart Form-Data Name";
        match (self.sends_content, &self.form_name) {
            (true, None) if self.form_fields().next().is_some() => {
                problems.invalid(NAME, "the content needs a name among the form's fields, or turn off its sending");
            }
            (false, Some(_)) => problems.invalid(NAME, "it needs 'Request Body Enabled' to be true"),
            _ => {}
        }
    }

    pub fn call(&self, target: &Target, file: Option<&FlowFile>, handle: &Handle) -> Result<Call> {
        let scope = file.map_or(handle.clock() as &dyn Scope, |file| file);
        let (method, url) = (target.method(scope)?, target.url.eval(scope)?.into_owned().0);
        let mut call = Call { method, url, headers: Vec::new(), spellings: Vec::new(), payload: None };
        for (name, extra) in self.extras.iter().filter(|(name, _)| !name.starts_with(FORM_PREFIX)) {
            call.add(name.trim(), &extra.value.text(scope)?, extra.is_secret || handle.is_masked(name))?;
        }
        if let (Some(pattern), Some(file)) = (&self.header_attributes, file) {
            for (name, value) in file.attributes() {
                if !super::is_never_sent(name) && pattern.matches(name.trim())? {
                    call.add(name.trim(), &value, handle.is_masked(name))?;
                }
            }
        }
        match &self.user_agent {
            Some(agent) => call.set("User-Agent", &agent.text(scope)?)?,
            None if !call.has(header::USER_AGENT) => call.set("User-Agent", "")?,
            None => {}
        }
        if self.sends_date && !call.has(header::DATE) {
            call.set("Date", &httpdate::fmt_http_date(SystemTime::now()))?;
        }
        if let Some(file) = file.filter(|_| has_body(&call.method)) {
            self.attach(file, &mut call)?;
        }
        Ok(call)
    }

    fn attach(&self, file: &FlowFile, call: &mut Call) -> Result<()> {
        let content = self.sends_content.then(|| file.content().clone());
        let mut payload = Payload { content, ..Payload::default() };
        let content_type = self.content_type.text(file)?;
        let content_type = Some(content_type.trim()).filter(|text| !text.is_empty()).unwrap_or(DEFAULT_TYPE);
        let form_name = self.form_name.as_ref().map(|name| name.text(file)).transpose()?.unwrap_or_default();
        if !form_name.is_empty() || self.form_fields().next().is_some() {
            let boundary = uuid::Uuid::new_v4().to_string();
            payload.before = self.form_start(file, &boundary, &form_name, content_type)?;
            payload.after = format!("{}--{boundary}--\r\n", if self.sends_content { "\r\n" } else { "" });
            call.set("Content-Type", &format!("multipart/form-data; boundary={boundary}"))?;
        } else if self.sends_content {
            call.set("Content-Type", content_type)?;
        } else {
            call.payload = Some(payload);
            return Ok(());
        }
        (payload.gzip, payload.chunked) = (self.encoding == Encoding::Gzip, self.chunked);
        if payload.gzip {
            call.set("Content-Encoding", "gzip")?;
        }
        call.payload = Some(payload);
        Ok(())
    }

    /// All of a form that comes before the content.
    fn form_start(&self, file: &FlowFile, boundary: &str, content_name: &str, content_type: &str) -> Result<String> {
        let quote = |text: &str| text.replace('\n', "%0A").replace('\r', "%0D").replace('"', "%22");
        let opening = |name| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"", quote(name));
        let mut form = String::new();
        for (name, value) in self.form_fields() {
            write!(form, "{}\r\n\r\n{}\r\n", opening(name), value.text(file)?)?;
        }
        if self.sends_content {
            HeaderValue::from_str(content_type).ok().context("the content's type must be on one line")?;
            form += &opening(content_name);
            if let Some(filename) = file.get("filename").filter(|_| self.sends_filename) {
                write!(form, "; filename=\"{}\"", quote(&filename))?;
            }
            write!(form, "\r\nContent-Type: {content_type}\r\n\r\n")?;
        }
        Ok(form)
    }

    fn form_fields(&self) -> impl Iterator<Item = (&str, &Expr)> {
        self.extras.iter().filter_map(|(name, extra)| Some((name.strip_prefix(FORM_PREFIX)?, &extra.value)))
    }
}
