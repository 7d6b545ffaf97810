//! Logging in and out, the password, and API tokens.

mod api_tokens;
mod password;
mod session;
mod throttle;

use utoipa_axum::{router::OpenApiRouter, routes};

pub use self::{
    session::{__path_log_in, log_in},
    throttle::Throttle,
};
use crate::App;

/// All but [`log_in`], which needs no login.
pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(session::log_out))
        .routes(routes!(session::get_current_user))
        .routes(routes!(password::change_password))
        .routes(routes!(api_tokens::list_api_tokens, api_tokens::create_api_token))
        .routes(routes!(api_tokens::revoke_api_token))
}
