//! The cookies that redirects set during one call. Gateways and firewalls use one to see that a client keeps them.

use http::header::{COOKIE, HeaderMap, HeaderValue, SET_COOKIE};
use indexmap::IndexMap;
use std::sync::{Mutex, PoisonError};

const MAX_COOKIES: usize = 32;

/// A call stays on one origin and lasts moments, so a cookie's domain, path and lifetime do not matter.
#[derive(Debug, Default)]
pub struct Cookies(Mutex<IndexMap<String, String>>);

impl Cookies {
    pub fn keep(&self, response: &HeaderMap) {
        let mut jar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = response.get_all(SET_COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        jar.extend(lines.filter_map(|line| pair(line.split(';').next()?)));
        jar.truncate(MAX_COOKIES);
    }

    /// Beside those that the user has configured, which they replace by name.
    pub fn add_to(&self, request: &mut HeaderMap) {
        let jar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if jar.is_empty() {
            return;
        }
        let configured = request.get(COOKIE).and_then(|line| line.to_str().ok()).unwrap_or_default();
        let all: IndexMap<_, _> = configured.split(';').filter_map(pair).chain(jar.clone()).collect();
        let line = all.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ");
        if let Ok(mut line) = HeaderValue::try_from(line) {
            line.set_sensitive(true);
            request.insert(COOKIE, line);
        }
    }
}

fn pair(text: &str) -> Option<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into()))
}
