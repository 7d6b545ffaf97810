//! StandardOauth2AccessTokenProvider: its settings, and the token that it keeps.

mod endpoint;

use std::sync::Arc;

use endpoint::{Endpoint, Grant};
use millrace_api::{Clock, Loader, Millis, PropertySpec, PropertyType, host::BoxFuture, prelude::*};
use millrace_services::{AccessTokenProvider, ProxyConfiguration, TlsContext};
use tokio::sync::Mutex;

use crate::{
    invoke::{authentication, connector::Connector, request::HttpUrl},
    protocols::Protocols,
};

const FORM_PREFIX: &str = "FORM.";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Gets OAuth2 access tokens from an authorization server, and renews them. All that use the service share one token.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.oauth2.StandardOauth2AccessTokenProvider", tags("oauth2", "token", "http"))]
pub struct StandardOauth2AccessTokenProvider {
    /// The server's token endpoint. A redirect is not followed.
    #[property("Authorization Server URL", touches = Touch::Host)]
    url: Env<HttpUrl>,

    /// Where the client's id and secret go.
    #[property("Client Authentication Strategy", default = "REQUEST_BODY")]
    client_login: ClientLogin,

    /// What is exchanged for a token.
    #[property("Grant Type", default = "password")]
    grant_type: GrantType,

    /// The name under which the server knows this client.
    #[property("Client ID", non_empty)]
    client_id: Option<Env>,

    /// That client's secret.
    #[property("Client Secret", non_empty, required, when("Client ID"))]
    client_secret: Option<Secret>,

    /// The permissions to ask for, with spaces between them.
    #[property("Scope", non_empty)]
    scope: Option<String>,

    /// The URI of what the token is for (RFC 8707).
    #[property("Resource", non_empty)]
    resource: Option<String>,

    /// The name of what the token is for (RFC 8693).
    #[property("Audience", non_empty)]
    audience: Option<String>,

    /// How long before it expires a token is renewed.
    #[property("Refresh Window", default = "0 s")]
    margin: Duration,

    /// How long a token lasts if the server does not say.
    #[property("Default Expiration Time", default = "1 hour")]
    default_life: Duration,

    /// The certificates to trust, and the one to show. Without it, the system's authorities are trusted.
    #[property("SSL Context Service")]
    tls: Option<Service<TlsContext>>,

    /// The versions of HTTP to offer over TLS.
    #[property("HTTP Protocols", default = "H2_HTTP_1_1", when("SSL Context Service"))]
    protocols: Protocols,

    /// The proxy to go through.
    #[property("Proxy Configuration Service")]
    proxy: Option<Service<ProxyConfiguration>>,

    /// A further field of each request. Its name is what follows `FORM.`.
    #[property("FORM.*")]
    extras: Dynamic<FormField>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum ClientLogin {
    /// In the form.
    #[choice("REQUEST_BODY")]
    Form,
    /// In the `Authorization` header.
    #[choice("BASIC_AUTHENTICATION")]
    Basic,
}

#[derive(Choice)]
enum GrantType {
    /// A user's name and password.
    #[choice("password")]
    Password(UserLogin),
    /// Only the client's id and secret.
    #[choice("client_credentials")]
    Client,
    /// A refresh token.
    #[choice("refresh_token")]
    Refresh(RefreshToken),
}

#[derive(Properties)]
struct UserLogin {
    /// The user.
    #[property("Username", non_empty)]
    user: Env,

    /// That user's password.
    #[property("Password", non_empty)]
    password: Secret,
}

#[derive(Properties)]
struct RefreshToken {
    /// The token to begin with. A newer one from the server takes its place until the service stops.
    #[property("Refresh Token", non_empty)]
    token: Secret<Env>,
}

struct FormField(Env);

impl PropertyType for FormField {
    fn describe(spec: &mut PropertySpec) {
        Env::<String>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        if name.strip_prefix(FORM_PREFIX).is_none_or(str::is_empty) {
            return Err(Problem::new(format_args!(
                "there is no such property; a form field's starts with '{FORM_PREFIX}'"
            )));
        }
        Env::from_text(name, text, loader).map(Self)
    }
}

impl ControllerService for StandardOauth2AccessTokenProvider {
    type Interface = dyn AccessTokenProvider;

    fn check(&self, problems: &mut Problems) {
        if matches!(self.grant_type, GrantType::Client) && self.client_id.is_none() {
            problems.invalid("Client ID", "the grant type 'client_credentials' needs it");
        }
    }

    fn enable(self, handle: &Handle) -> Result<Arc<Self::Interface>> {
        let client = self.client_id.as_ref().map(Env::get).zip(self.client_secret.as_ref().map(Secret::expose));
        let (in_form, in_header) = if self.client_login == ClientLogin::Form { (client, None) } else { (None, client) };
        let (id, secret) = in_form.unzip();
        let own = [
            ("client_id", id),
            ("client_secret", secret),
            ("scope", self.scope.as_ref()),
            ("resource", self.resource.as_ref()),
            ("audience", self.audience.as_ref()),
        ];
        let extras = self.extras.iter().map(|(name, field)| (&name[FORM_PREFIX.len()..], Some(field.0.get())));
        let fields = own.into_iter().chain(extras).filter_map(|(name, value)| Some((name.to_owned(), value?.clone())));
        let connector =
            Connector::new(self.tls.as_ref(), self.protocols.names(), self.proxy.as_ref(), CONNECT_TIMEOUT)?;
        let login = in_header.and_then(|(id, secret)| authentication::basic(id, secret));
        Ok(Arc::new(Tokens {
            endpoint: Endpoint::new(&self.url.get().0, connector, login, fields.collect())?,
            grant_type: self.grant_type,
            margin: self.margin,
            default_life: self.default_life,
            clock: handle.clock().clone(),
            latest: Mutex::default(),
        }))
    }
}

struct Tokens {
    endpoint: Endpoint,
    grant_type: GrantType,
    margin: Duration,
    default_life: Duration,
    clock: Clock,
    /// Locked during a request, so that tasks which need a token at the same time ask for one.
    latest: Mutex<Latest>,
}

#[derive(Default)]
struct Latest {
    /// With the time at which to renew it.
    access: Option<(String, Millis)>,
    refresh: Option<String>,
}

impl Tokens {
    async fn request(&self, latest: &mut Latest) -> Result<Grant> {
        if let Some(token) = &latest.refresh
            && let Ok(grant) = self.refresh(token).await
        {
            return Ok(grant);
        }
        let grant = match &self.grant_type {
            GrantType::Password(UserLogin { user, password }) => {
                self.endpoint.request("password", &[("username", user.get()), ("password", password.expose())]).await
            }
            GrantType::Client => self.endpoint.request("client_credentials", &[]).await,
            GrantType::Refresh(RefreshToken { token }) => self.refresh(token.expose().get()).await,
        }?;
        latest.refresh = None;
        Ok(grant)
    }

    async fn refresh(&self, token: &str) -> Result<Grant> {
        self.endpoint.request("refresh_token", &[("refresh_token", token)]).await
    }
}

impl AccessTokenProvider for Tokens {
    fn token(&self) -> BoxFuture<'_, Result<String>> {
        Box::pin(async {
            let mut latest = self.latest.lock().await;
            let now = self.clock.millis();
            if let Some((token, _)) = latest.access.as_ref().filter(|(_, due)| now < *due) {
                return Ok(token.clone());
            }
            let grant = self.request(&mut latest).await?;
            let life = grant.life.unwrap_or(self.default_life).saturating_sub(self.margin);
            let due = now.saturating_add(life.as_millis().try_into().unwrap_or(Millis::MAX));
            *latest =
                Latest { access: Some((grant.access.clone(), due)), refresh: grant.refresh.or(latest.refresh.take()) };
            Ok(grant.access)
        })
    }

    fn discard<'a>(&'a self, token: &'a str) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            self.latest.lock().await.access.take_if(|(known, _)| known == token);
        })
    }
}
