//! The settings that describe a mail server, and the conversation with it.

use std::collections::BTreeMap;

use lettre::{
    Address, Message,
    address::Envelope,
    transport::smtp::{
        authentication::{Credentials, Mechanism},
        client::{AsyncSmtpConnection, TlsParameters, TlsVersion},
        extension::ClientId,
    },
};
use millrace_api::{Loader, PropertySpec, PropertyType, prelude::*};
use millrace_services::AccessTokenProvider;
use tokio::time::timeout;

const OPTION_PREFIX: &str = "mail.smtp.";
const OPTIONS: [&str; 11] = [
    "auth.mechanisms",
    "connectiontimeout",
    "from",
    "localhost",
    "ssl.checkserveridentity",
    "ssl.enable",
    "ssl.protocols",
    "ssl.trust",
    "starttls.required",
    "timeout",
    "writetimeout",
];
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// A message gets a second more for each this many bytes.
const SLOWEST_RATE: usize = 32 * 1024;
const FAREWELL_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Properties)]
pub struct ServerSettings {
    /// The mail server.
    #[property("SMTP Hostname", non_empty, touches = Touch::Host)]
    host: Expr,

    /// Its port.
    #[property("SMTP Port", default = "25")]
    port: Expr<u16>,

    /// How to log in.
    #[property("Authorization Mode", default = "password-based-authorization-mode")]
    mode: AuthorizationMode,

    /// The user to log in as.
    #[property("SMTP Username")]
    user: Option<Expr>,

    /// That user's password.
    #[property("SMTP Password")]
    password: Option<Secret<Expr>>,

    /// Logs in, if there is a user and the server offers it.
    #[property("SMTP Auth", default = "true")]
    logs_in: Expr<bool>,

    /// Changes to TLS if the server offers it. If it does not, no password is sent.
    #[property("SMTP START TLS", default = "false")]
    starts_tls: Expr<bool>,

    /// Whether TLS is tried from the first byte.
    #[property("SMTP Socket Factory", default = "javax.net.ssl.SSLSocketFactory")]
    sockets: Expr<Sockets>,

    /// One of JavaMail's settings, after `mail.smtp.`: `auth.mechanisms` (PLAIN, LOGIN or XOAUTH2),
    /// `connectiontimeout`, `timeout` and `writetimeout` (milliseconds, 60,000 unless set), `from`, `localhost`,
    /// `ssl.checkserveridentity`, `ssl.enable`, `ssl.protocols`, `ssl.trust` or `starttls.required`.
    #[property("mail.smtp.*")]
    options: Dynamic<MailOption>,
}

#[derive(Choice)]
enum AuthorizationMode {
    /// With a password.
    #[choice("password-based-authorization-mode")]
    Password,
    /// With an OAuth2 token.
    #[choice("oauth-based-authorization-mode")]
    OAuth(OAuth),
}

#[derive(Properties)]
struct OAuth {
    /// Supplies a token, which takes the password's place in an XOAUTH2 login.
    #[property("OAuth2 Access Token Provider")]
    tokens: Service<dyn AccessTokenProvider>,
}

#[derive(Clone, Copy)]
struct Sockets {
    tries_tls: bool,
}

impl Value for Sockets {
    fn parse(text: &str) -> Result<Self, Problem> {
        match text.trim() {
            "javax.net.ssl.SSLSocketFactory" => Ok(Self { tries_tls: true }),
            "javax.net.SocketFactory" | "javax.net.DefaultSocketFactory" => Ok(Self { tries_tls: false }),
            _ => Err(Problem::unsupported("Use 'javax.net.ssl.SSLSocketFactory' or 'javax.net.SocketFactory'.")),
        }
    }
}

struct MailOption(Expr);

impl PropertyType for MailOption {
    fn describe(spec: &mut PropertySpec) {
        Expr::<String>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        if !name.starts_with("mail.smtp") {
            return Err(Problem::new("PutEmail has no such property"));
        }
        if !name.strip_prefix(OPTION_PREFIX).is_some_and(|option| OPTIONS.contains(&option)) {
            let known = OPTIONS.join(", ");
            return Err(Problem::unsupported(format_args!("Remove it. These may follow '{OPTION_PREFIX}': {known}.")));
        }
        Expr::from_text(name, text, loader).map(Self)
    }
}

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Encryption {
    /// The connection must change to TLS, as is usual on port 587.
    #[choice("STARTTLS")]
    StartTls,
    /// TLS from the first byte, as is usual on port 465.
    #[choice("TLS")]
    Tls,
    /// Everything goes unencrypted, the password too.
    #[choice("None")]
    Plain,
}

/// The settings for one message.
#[derive(Clone, PartialEq)]
pub struct Server {
    host: String,
    port: u16,
    login: Option<Credentials>,
    starts_tls: bool,
    tries_tls: bool,
    options: BTreeMap<String, String>,
}

impl ServerSettings {
    pub async fn token(&self) -> Result<Option<String>> {
        let AuthorizationMode::OAuth(OAuth { tokens }) = &self.mode else { return Ok(None) };
        tokens.get()?.token().await.map(Some)
    }

    pub fn for_file(&self, file: &FlowFile, token: Option<String>) -> Result<Server> {
        let text = |value: Option<&Expr>| value.map_or(Ok(String::new()), |value| value.text(file).map(String::from));
        let (user, password) = (text(self.user.as_ref())?, text(self.password.as_ref().map(Secret::expose))?);
        let options = self.options.iter().map(|(name, MailOption(value))| {
            Ok((name.trim_start_matches(OPTION_PREFIX).to_owned(), value.text(file)?.trim().to_owned()))
        });
        let mechanism = token.is_some().then(|| Ok(("auth.mechanisms".into(), "XOAUTH2".into())));
        let password = token.unwrap_or(password);
        Ok(Server {
            host: self.host.text(file)?.trim().to_owned(),
            port: *self.port.eval(file)?,
            login: (*self.logs_in.eval(file)? && !user.is_empty()).then(|| Credentials::new(user, password)),
            starts_tls: *self.starts_tls.eval(file)?,
            tries_tls: self.sockets.eval(file)?.tries_tls,
            options: mechanism.into_iter().chain(options).collect::<Result<_>>()?,
        })
    }
}

impl Server {
    pub fn new(host: &str, port: u16, encryption: Encryption, login: Option<(&str, &str)>) -> Self {
        let demands = [("starttls.required", Encryption::StartTls), ("ssl.enable", Encryption::Tls)];
        Self {
            host: host.trim().into(),
            port,
            login: login.map(|(user, password)| Credentials::new(user.into(), password.into())),
            starts_tls: false,
            tries_tls: false,
            options: demands.map(|(option, choice)| (option.into(), (encryption == choice).to_string())).into(),
        }
    }

    fn option<T: Value>(&self, name: &str) -> Result<Option<T>> {
        let text = self.options.get(name).filter(|text| !text.is_empty());
        text.map(|text| T::parse(text)).transpose().with_context(|| format!("'{OPTION_PREFIX}{name}'"))
    }

    fn words(&self, name: &str) -> Option<impl Iterator<Item = &str>> {
        Some(self.options.get(name)?.split([' ', ',']).filter(|word| !word.is_empty()))
    }

    fn patience(&self, name: &str) -> Result<Duration> {
        let millis = self.option::<i32>(name)?.filter(|&millis| millis > 0);
        Ok(millis.map_or(DEFAULT_TIMEOUT, |millis| Duration::from_millis(millis as u64)))
    }

    fn tls(&self) -> Result<TlsParameters> {
        let is_trusted =
            self.words("ssl.trust").is_some_and(|mut hosts| hosts.any(|host| host == "*" || host == self.host));
        let allows_tls12 =
            self.words("ssl.protocols").is_none_or(|mut versions| versions.any(|version| version != "TLSv1.3"));
        let parameters = TlsParameters::builder(self.host.clone())
            .dangerous_accept_invalid_certs(is_trusted)
            .dangerous_accept_invalid_hostnames(self.option("ssl.checkserveridentity")? == Some(false))
            .set_min_tls_version(if allows_tls12 { TlsVersion::Tlsv12 } else { TlsVersion::Tlsv13 });
        Ok(parameters.build()?)
    }

    fn mechanisms(&self) -> Vec<Mechanism> {
        let Some(names) = self.words("auth.mechanisms") else { return vec![Mechanism::Login, Mechanism::Plain] };
        let known = [Mechanism::Login, Mechanism::Plain, Mechanism::Xoauth2];
        names.filter_map(|name| known.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(name))).collect()
    }

    async fn connect(&self, name: &ClientId) -> Result<AsyncSmtpConnection> {
        let patience = Some(self.patience("connectiontimeout")?);
        let connect =
            |tls| AsyncSmtpConnection::connect_tokio1((self.host.as_str(), self.port), patience, name, tls, None);
        let needs_tls = self.option("ssl.enable")? == Some(true);
        // Servers on the ports for plain SMTP may hold it against a client that speaks first.
        if needs_tls || (self.tries_tls && !matches!(self.port, 25 | 587)) {
            match connect(Some(self.tls()?)).await {
                Err(error) if !needs_tls && self.port != 465 && is_not_tls(&error) => {}
                outcome => return Ok(outcome?),
            }
        }
        Ok(connect(None).await?)
    }

    async fn open(&self) -> Result<AsyncSmtpConnection> {
        let name = self.option("localhost")?.map(ClientId::Domain).unwrap_or_default();
        let mut connection = self.connect(&name).await?;
        let needs_tls = self.option("starttls.required")? == Some(true);
        if !connection.is_encrypted() && (needs_tls || (self.starts_tls && connection.can_starttls())) {
            connection.starttls(self.tls()?, &name).await?;
        }
        let mechanisms = self.mechanisms();
        let offers_login = connection.server_info().get_auth_mechanism(&mechanisms).is_some();
        if let Some(login) = self.login.as_ref().filter(|_| offers_login) {
            if self.starts_tls && !connection.is_encrypted() {
                bail!("the server does not offer STARTTLS, so the password would go unencrypted");
            }
            connection.auth(&mechanisms, login).await.context("the login failed")?;
        }
        Ok(connection)
    }
}

/// Whether the server greeted in plain text or hung up, where a handshake was expected.
fn is_not_tls(error: &(dyn std::error::Error + 'static)) -> bool {
    use std::io::ErrorKind::{ConnectionReset, UnexpectedEof};
    let mut causes = std::iter::successors(Some(error), |&cause| cause.source());
    causes.find_map(|cause| cause.downcast_ref::<std::io::Error>()).is_some_and(|error| {
        let tls_error = error.get_ref().and_then(|inner| inner.downcast_ref());
        matches!(tls_error, Some(rustls::Error::InvalidMessage(_)))
            || matches!(error.kind(), ConnectionReset | UnexpectedEof)
    })
}

/// Keeps its connection for the next message to the same server.
#[derive(Default)]
pub struct Mailer(Option<(Server, AsyncSmtpConnection)>);

impl Mailer {
    pub async fn send(&mut self, server: Server, message: Message) -> Result<()> {
        let address = format!("{}:{}", server.host, server.port);
        self.deliver(server, message).await.with_context(|| format!("cannot send through {address}"))
    }

    async fn deliver(&mut self, server: Server, message: Message) -> Result<()> {
        const SILENT: &str = "the server did not answer in time";
        let patience = server.patience("timeout")?;
        let mut connection = match self.reuse(&server).await {
            Some(connection) => connection,
            None => timeout(server.patience("connectiontimeout")? + patience, server.open())
                .await
                .ok()
                .context(SILENT)??,
        };
        let bounce_to = server.option::<String>("from")?.map(|text| text.parse::<Address>()).transpose()?;
        let envelope =
            Envelope::new(bounce_to.or(message.envelope().from().cloned()), message.envelope().to().to_vec())?;
        let bytes = message.formatted();
        drop(message);
        let allowance =
            patience.max(server.patience("writetimeout")?) + Duration::from_secs((bytes.len() / SLOWEST_RATE) as u64);
        timeout(allowance, connection.send(&envelope, &bytes)).await.ok().context(SILENT)??;
        self.0 = Some((server, connection));
        Ok(())
    }

    async fn reuse(&mut self, server: &Server) -> Option<AsyncSmtpConnection> {
        if self.0.as_ref()?.0 != *server {
            self.hang_up().await;
        }
        let (_, mut connection) = self.0.take()?;
        timeout(FAREWELL_TIMEOUT, connection.test_connected()).await.ok()?.then_some(connection)
    }

    pub async fn hang_up(&mut self) {
        if let Some((_, mut connection)) = self.0.take() {
            timeout(FAREWELL_TIMEOUT, connection.abort()).await.ok();
        }
    }
}
