//! Recognises a redirect to a login, and tells the user which setting gets past one.

use super::policy::origin;
use crate::error::{Code, Error, Stage};
use crate::settings::AUTH;
use crate::text::has_any;
use url::Url;

/// Judged by the last segment, so that the docs of a service mounted at `/auth/` are not taken for a login.
pub fn is_login_address(url: &Url) -> bool {
    let last = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    has_any(last, &["login", "logon", "signin", "sign-in", "sign_in", "authorize"])
        || has_any(url.path(), &["/oauth2/authorization/", "/openid-connect/auth", "/oauth2/start"])
        || last == "sso"
        || url.fragment().is_some_and(|route| route.starts_with("/login"))
}

pub fn login_required(url: &Url, evidence: &str, credentials_sent: bool, stage: Stage) -> Error {
    let origin = origin(url);
    let advice = if credentials_sent {
        format!("It did not accept the credentials that {AUTH} holds for it: correct or renew them.")
    } else {
        format!(
            "In this server's environment, set {AUTH} to {{\"{origin}\":{{\"basic\":\"user:password\"}}}} or, for a \
             token or cookie, {{\"{origin}\":{{\"headers\":{{\"Cookie\":\"…\"}}}}}}, then restart it."
        )
    };
    Error::new(Code::LoginRequired, stage, format!("{origin} requires a login: {evidence}. {advice}"))
}
