//! What is reported of each call.

use super::findings::CallFinding;
use serde::Serialize;
use serde_with::skip_serializing_none;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CallVerdict"))]
pub enum Verdict {
    Ok,
    Invalid,
    WrongMethod,
    NotFound,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedCall {
    /// As it was given, without its credentials.
    pub call: String,
    pub verdict: Verdict,
    /// As `METHOD path`, like the candidates.
    pub operation: Option<String>,
    pub candidates: Option<Vec<String>>,
    /// What breaks the contract.
    pub problems: Vec<CallFinding>,
    /// What is legal, but suspect.
    pub notes: Vec<CallFinding>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictCounts {
    pub ok: usize,
    pub invalid: usize,
    pub wrong_method: usize,
    pub not_found: usize,
}

impl CheckedCall {
    pub fn is_noteworthy(&self) -> bool {
        self.verdict != Verdict::Ok || !self.notes.is_empty()
    }
}

impl VerdictCounts {
    pub fn are_all_ok(self) -> bool {
        self.invalid + self.wrong_method + self.not_found == 0
    }
    pub fn of(calls: &[CheckedCall]) -> Self {
        let count = |verdict| calls.iter().filter(|call| call.verdict == verdict).count();
        Self {
            ok: count(Verdict::Ok),
            invalid: count(Verdict::Invalid),
            wrong_method: count(Verdict::WrongMethod),
            not_found: count(Verdict::NotFound),
        }
    }
}
