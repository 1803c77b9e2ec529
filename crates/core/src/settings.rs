//! The environment variables that the product reads.

pub const ALLOWED_ORIGINS: &str = "SWAGGER_DOCS_ALLOWED_ORIGINS";
pub const AUTH: &str = "SWAGGER_DOCS_AUTH";
pub const PROXY: &str = "SWAGGER_DOCS_PROXY";
pub const MAX_REPLY_BYTES: &str = "SWAGGER_DOCS_MAX_REPLY_BYTES";
pub const TIMEOUT_MS: &str = "SWAGGER_DOCS_TIMEOUT_MS";
pub const MAX_DOCUMENT_BYTES: &str = "SWAGGER_DOCS_MAX_DOCUMENT_BYTES";
pub const LANG: &str = "SWAGGER_DOCS_LANG";
pub const EXTRA_CA_CERTS: &str = "NODE_EXTRA_CA_CERTS";

/// Every variable that a client must pass on to the server.
pub const ALL: [&str; 8] =
    [ALLOWED_ORIGINS, AUTH, PROXY, MAX_REPLY_BYTES, LANG, EXTRA_CA_CERTS, TIMEOUT_MS, MAX_DOCUMENT_BYTES];

/// Clients pass an unset variable on as empty or as a literal `${NAME}`, so both count as unset.
pub fn read(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty() && value != format!("${{{name}}}")).then_some(value)
}

/// The error names the variable and what it may hold.
pub fn number(name: &str, least: usize) -> Result<Option<usize>, String> {
    let parse = |text: String| text.parse().ok().filter(|number| *number >= least);
    read(name)
        .map(|text| parse(text).ok_or_else(|| format!("{name} must be a whole number, at least {least}.")))
        .transpose()
}

/// The language of source notices and of the terminal's reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub fn detect() -> Self {
        match read(LANG).or_else(sys_locale::get_locale) {
            Some(locale) if locale.to_ascii_lowercase().starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}
