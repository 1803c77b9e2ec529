//! The one error type, shared by MCP, the terminal and JavaScript. Codes and stages are a public contract.

use crate::model::DocumentError;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ErrorCode"))]
pub enum Code {
    InvalidUrl,
    OriginNotAllowed,
    AuthenticatedUrlUnsupported,
    RequestTimeout,
    ResponseTooLarge,
    HttpError,
    CrossOriginRedirect,
    TooManyRedirects,
    LoginRequired,
    InvalidDocument,
    DiscoveryFailed,
    GroupRequired,
    GroupNotFound,
    GroupAmbiguous,
    UnsupportedSpecVersion,
    CategoryNotFound,
    PathNotFound,
    MethodRequired,
    MethodNotFound,
    ModelNotFound,
    UnsupportedNodeVersion,
    InvalidCliArgument,
    ClientNotFound,
    ClientConfigConflict,
    ClientCommandFailed,
    OutputConflict,
    WriteFailed,
    InternalError,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ErrorStage"))]
pub enum Stage {
    CliArgument,
    ValidateUrl,
    FetchEntry,
    DiscoverSpec,
    FetchSpec,
    ParseSpec,
    QueryDocument,
    RuntimeCheck,
    ClientSetup,
    WriteFiles,
}

/// The call that takes an agent forward, after an inspection or an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NavigationNextAction"))]
pub enum NextAction {
    SelectGroup,
    SelectCategory,
    SelectApi,
    GetApiDetail,
    ProvideSwaggerJsonUrl,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Error {
    pub code: Code,
    pub stage: Stage,
    /// Names the cause and what to do next.
    pub message: String,
    /// Already redacted.
    pub requested_url: Option<String>,
    pub details: Option<Box<Map<String, Value>>>,
    /// The message for a terminal, where that differs: its advice names commands, not tools.
    #[serde(skip)]
    pub terminal_message: Option<Box<str>>,
}

impl Error {
    pub fn new(code: Code, stage: Stage, message: impl Into<String>) -> Self {
        Self { code, stage, message: message.into(), requested_url: None, details: None, terminal_message: None }
    }

    pub fn argument(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidCliArgument, Stage::CliArgument, message)
    }

    pub(crate) fn document(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidDocument, Stage::ParseSpec, message)
    }

    pub(crate) fn query(code: Code, message: impl Into<String>) -> Self {
        Self::new(code, Stage::QueryDocument, message)
    }

    /// What a caught panic becomes: a fault of ours, most likely brought out by an unusual document.
    pub fn internal() -> Self {
        let message = "An internal error stopped this call. Please report it, with the document if you can.";
        Self::new(Code::InternalError, Stage::QueryDocument, message)
    }

    /// Ends the message with advice, which names tools over MCP and commands in a terminal.
    pub(crate) fn advise(mut self, with_tools: &str, in_terminal: &str) -> Self {
        self.terminal_message = Some(format!("{} {in_terminal}", self.message).into());
        self.message = format!("{} {with_tools}", self.message);
        self
    }

    /// Says what the error is about, where a call reads more than one thing.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.terminal_message = self.terminal_message.map(|message| format!("{subject}: {message}").into());
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub(crate) fn detail(mut self, name: &str, value: impl Serialize) -> Self {
        self.details.get_or_insert_default().insert(name.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Cuts each list of the details down to `items`, and the message to `characters`.
    pub(crate) fn shorten(&mut self, items: usize, characters: usize) {
        self.message = crate::text::clip(&self.message, characters).into();
        for list in self.details.iter_mut().flat_map(|details| details.values_mut()).filter_map(Value::as_array_mut) {
            list.truncate(items);
        }
    }

    pub fn next_action(&self) -> Option<NextAction> {
        match self.code {
            Code::GroupRequired | Code::GroupNotFound => Some(NextAction::SelectGroup),
            Code::CategoryNotFound => Some(NextAction::SelectCategory),
            Code::PathNotFound | Code::MethodRequired | Code::MethodNotFound => Some(NextAction::SelectApi),
            Code::DiscoveryFailed | Code::GroupAmbiguous | Code::InvalidDocument => {
                Some(NextAction::ProvideSwaggerJsonUrl)
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}] {}", crate::text::wire_name(&self.code), crate::text::one_line(&self.message))
    }
}

impl std::error::Error for Error {}

impl From<swagger_docs_syntax::Error> for Error {
    fn from(error: swagger_docs_syntax::Error) -> Self {
        Self::document(error.message)
    }
}

impl From<DocumentError> for Error {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Invalid(message) => Self::document(message),
            DocumentError::UnsupportedVersion(message) => {
                Self::new(Code::UnsupportedSpecVersion, Stage::ParseSpec, message)
            }
        }
    }
}
