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
    /// Nothing wrong was found, but a part that was given could not be judged.
    Unchecked,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedCall {
    /// As it was given, without its credentials.
    pub call: String,
    /// For a call from source code, such as `src/api/user.ts:12`.
    pub site: Option<String>,
    /// How many requests of a recording had just these findings, if several did.
    pub count: Option<usize>,
    pub verdict: Verdict,
    /// As `METHOD path`, like the candidates.
    pub operation: Option<String>,
    pub candidates: Option<Vec<String>>,
    /// What breaks the contract.
    pub problems: Vec<CallFinding>,
    /// What is legal, but suspect, and what could not be judged.
    pub notes: Vec<CallFinding>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictCounts {
    pub ok: usize,
    pub invalid: usize,
    pub wrong_method: usize,
    pub not_found: usize,
    pub unchecked: usize,
}

impl CheckedCall {
    pub fn is_noteworthy(&self) -> bool {
        self.verdict != Verdict::Ok || !self.notes.is_empty()
    }
}

impl VerdictCounts {
    pub fn are_all_ok(self) -> bool {
        self.invalid + self.wrong_method + self.not_found + self.unchecked == 0
    }
    pub fn of(calls: &[CheckedCall]) -> Self {
        let count =
            |verdict| calls.iter().filter(|call| call.verdict == verdict).map(|call| call.count.unwrap_or(1)).sum();
        Self {
            ok: count(Verdict::Ok),
            invalid: count(Verdict::Invalid),
            wrong_method: count(Verdict::WrongMethod),
            not_found: count(Verdict::NotFound),
            unchecked: count(Verdict::Unchecked),
        }
    }
}
