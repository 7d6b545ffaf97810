//! Tokens that stand in for a password.

use millrace_api::{Interface, Result, host::BoxFuture};

pub trait AccessTokenProvider: Send + Sync {
    /// A token that has not expired.
    fn token(&self) -> BoxFuture<'_, Result<String>>;

    /// Says that a server refused this token, so that the next is a new one.
    fn discard<'a>(&'a self, token: &'a str) -> BoxFuture<'a, ()>;
}

impl Interface for dyn AccessTokenProvider {
    const NAME: &'static str = "OAuth2 access token";
}
