//! The options of `generate`, and those of them that a folder remembers.

use crate::error::{Error, Result};
use crate::model::names::is_identifier_part;
use crate::text::clip;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::path::PathBuf;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub docs_url: String,
    pub out: PathBuf,
    pub categories: Vec<String>,
    /// Prefixes.
    pub paths: Vec<String>,
    /// Categories, and prefixes that start with `/`.
    pub drop: Vec<String>,
    #[serde(flatten)]
    pub settings: Settings,
    pub reset: bool,
    pub check: bool,
    pub force: bool,
    /// From JavaScript: any option that does not exist.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

/// Stored data: a folder's manifest holds these.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub group: Option<String>,
    /// `MODULE` or `MODULE#EXPORT`.
    pub request: Option<String>,
    pub call: Option<CallShape>,
    pub unwrap: Option<String>,
    pub base: Option<String>,
    pub js: Option<bool>,
    pub int64: Option<Int64>,
    pub required_responses: Option<bool>,
}

/// How the project's own request function is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallShape {
    /// `request({url, method, data})`
    #[default]
    Config,
    /// `http.post({url, data})`
    VerbConfig,
    /// `http.post(url, data, config)`
    VerbUrl,
    /// `request(url, {method, data})`
    UrlOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Int64 {
    Number,
    String,
}

impl Options {
    pub fn validate(&self) -> Result<()> {
        if let Some(name) = self.unknown.keys().next() {
            return Err(Error::argument(format!("There is no option \"{}\".", clip(name, 60))));
        }
        if self.out.as_os_str().is_empty() {
            return Err(Error::argument("out is required: the folder to write to."));
        }
        if self.settings.group.as_deref() == Some("*") {
            return Err(Error::argument(
                "A folder holds the client of one group. Generate each group into a folder of its own.",
            ));
        }
        Ok(())
    }
}

impl Settings {
    /// Each that is given replaces its remembered value.
    pub fn over(self, remembered: Self) -> Self {
        let base = self.base.map(|base| format!("/{}", base.trim().trim_matches('/')));
        Self {
            group: self.group.or(remembered.group),
            request: self.request.or(remembered.request),
            call: self.call.or(remembered.call),
            unwrap: self.unwrap.or(remembered.unwrap),
            base: base.or(remembered.base).filter(|base| base != "/"),
            js: self.js.or(remembered.js),
            int64: self.int64.or(remembered.int64),
            required_responses: self.required_responses.or(remembered.required_responses),
        }
    }

    pub fn validate(&self) -> Result<()> {
        let fault = if self
            .wrapper()
            .is_some_and(|(module, export)| !is_module(module) || !export.is_none_or(is_export))
        {
            "--request must be a module as an import would name it, such as @/utils/request. For a named export, add # and \
             its name, as in @/utils/http#defHttp."
        } else if self.unwrap.as_ref().is_some_and(|field| field.trim().is_empty()) {
            "--unwrap cannot be empty."
        } else if self.unwrap.is_some() && self.request.is_none() {
            "--unwrap says what the project's own function resolves to, so it needs --request."
        } else if self.call.is_some() && self.request.is_none() {
            "--call says how the project's own function is called, so it needs --request."
        } else if self.base.as_ref().is_some_and(|base| base.contains([':', '?', '#'])) {
            "--base must be the start of a path, such as /admin-api."
        } else {
            return Ok(());
        };
        Err(Error::argument(fault))
    }

    /// The module of `--request`, and its export unless that is the default one. A module's own name may start with `#`.
    pub fn wrapper(&self) -> Option<(&str, Option<&str>)> {
        let request = self.request.as_deref()?;
        Some(match request.rsplit_once('#').filter(|(module, _)| !module.is_empty()) {
            Some((module, export)) => (module, Some(export).filter(|export| *export != "default")),
            None => (request, None),
        })
    }

    /// A path without `--base`. `None` if it does not start with that.
    pub fn without_base<'p>(&self, path: &'p str) -> Option<&'p str> {
        match path.strip_prefix(self.base.as_deref().unwrap_or_default())? {
            "" => Some("/"),
            rest => (self.base.is_none() || rest.starts_with('/')).then_some(rest),
        }
    }
}

/// A path such as `C:/…` is what Git Bash makes of `/@/utils/http`.
fn is_module(module: &str) -> bool {
    let is_foreign = |c: char| c.is_whitespace() || c.is_control() || "\"'`\\{}(),;".contains(c);
    !matches!(module, "" | "#")
        && !module.contains(is_foreign)
        && module.get(1..3) != Some(":/")
        && !module.contains("://")
}

fn is_export(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| is_identifier_part(c) || c == '$')
}
