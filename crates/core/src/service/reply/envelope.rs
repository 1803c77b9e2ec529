//! An answer or a failure in its two representations. Each is complete alone, since clients show the model only one.

use super::cap::{halvings, is_within};
use super::source::{ShortSource, Source};
use crate::browse::Caveats;
use crate::browse::Completeness;
use crate::error::{Error, NextAction, Stage};
use crate::settings::Language;
use crate::source::fetch::now;
use crate::text::{clip, unlinked, wire_name};
use crate::typescript::line_comment;
use crate::warning::{Warning, abridged};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    pub(super) source: SourceForm,
    pub source_notice: String,
    pub data: Box<dyn erased_serde::Serialize + Send + Sync>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(super) enum SourceForm {
    Full(Source),
    Short(ShortSource),
}

pub struct Answer {
    pub envelope: Envelope,
    pub body: Body,
    /// The lines that end the text, after the warnings.
    pub(super) footer: Vec<String>,
}

#[derive(Debug)]
pub enum Body {
    Prose(String),
    /// TypeScript, so whatever is added to it must be a comment. It has warnings of its own, since a tree's are not its.
    Code(String, Vec<Warning>),
}

impl Answer {
    pub fn text(&self) -> String {
        let (mut text, warnings) = match &self.body {
            Body::Prose(prose) => (prose.clone(), &self.envelope.caveats.warnings),
            Body::Code(code, warnings) => (code.clone(), warnings),
        };
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let warnings = warnings.iter().map(|warning| format!("Warning: {warning}"));
        match self.body {
            Body::Prose(_) => {
                let lines = warnings.map(|warning| unlinked(&warning)).chain(self.footer.iter().cloned());
                text.extend(lines.map(|line| line + "\n"));
            }
            Body::Code(..) => text.extend(warnings.chain(self.footer.iter().cloned()).map(|line| line_comment(&line))),
        }
        text
    }

    pub(super) fn is_within(&self, cap: usize) -> bool {
        is_within(&self.envelope, cap) && self.text().len() <= cap
    }

    /// Says whether any had to be left out for them to fit in `bytes`.
    pub(super) fn abridge_warnings(&mut self, bytes: usize) -> bool {
        let warnings = &mut self.envelope.caveats.warnings;
        if is_within(warnings, bytes) {
            return false;
        }
        let kept = halvings(warnings.len()).find(|kept| is_within(&&warnings[..*kept], bytes)).unwrap_or(0);
        *warnings = abridged(std::mem::take(warnings), kept);
        if let Body::Code(_, own) = &mut self.body {
            *own = abridged(std::mem::take(own), kept);
        }
        true
    }
}

/// The envelope of a failed call.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    source: Value,
    source_notice: &'static str,
    data: Value,
    warnings: [Warning; 0],
    completeness: Completeness,
    error: Error,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_action: Option<NextAction>,
}

impl Failure {
    pub fn new(mut error: Error, language: Language, cap: usize) -> Self {
        let requested_url = error.requested_url.take().unwrap_or_default();
        let requested_url = clip(&requested_url, cap / 16);
        let mut failure = Self {
            source: json!({"requestedUrl": requested_url, "failedAt": now(), "fetchMode": "live", "cacheUsed": false}),
            source_notice: notice(error.stage, language),
            data: json!({}),
            warnings: [],
            completeness: Completeness::Partial,
            next_action: error.next_action(),
            error,
        };
        for length in halvings(1024) {
            if is_within(&failure, cap) {
                break;
            }
            failure.error.shorten(length, cap / 8);
        }
        failure
    }

    pub fn text(&self) -> String {
        let next = self.next_action.map(|action| format!("\nNext action: {}", wire_name(&action)));
        unlinked(&self.error.to_string()) + &next.unwrap_or_default()
    }
}

/// Agents pass this on to the user, so it says how far the call got.
fn notice(stage: Stage, language: Language) -> &'static str {
    match stage {
        Stage::CliArgument | Stage::ValidateUrl | Stage::RuntimeCheck | Stage::ClientSetup | Stage::WriteFiles => {
            language.pick("The call was refused before any document was read.", "调用被拒绝，未读取任何文档。")
        }
        Stage::FetchEntry | Stage::FetchSpec => {
            language.pick("The docs could not be fetched, and no cache was used.", "未能获取文档，未使用缓存。")
        }
        Stage::DiscoverSpec => language.pick(
            "The address answered, but no one document was chosen behind it.",
            "该地址已响应，但未能确定其对应的文档。",
        ),
        Stage::ParseSpec => language.pick(
            "The address answered, but not with a readable API document.",
            "该地址已响应，但内容不是可读取的接口文档。",
        ),
        Stage::QueryDocument => language.pick(
            "The document was fetched live, but has no one answer to this call.",
            "文档已实时获取，但其中没有本次调用的唯一答案。",
        ),
    }
}
