//! One call's verdict: the operation that it reaches, and what was found there.

use super::base::{self, Base};
use super::findings::{Finding, Position, Severity, gathered};
use super::given::GivenCall;
use super::request;
use super::routing::{Destination, Reached, Routes, without_concatenation};
use super::secrets::Secrets;
use super::values::Validator;
use super::verdict::{CheckedCall, Verdict};
use crate::model::{Document, Entry};
use crate::routing::router::RequestLine;

const MAX_CANDIDATES: usize = 20;

#[derive(Debug)]
pub struct Checker<'g, 'd, 'a> {
    pub document: &'d Document<'a>,
    pub routes: Routes<'g, 'd, 'a>,
    pub validator: Validator<'g, 'a>,
    pub base: Option<Base>,
    pub is_single: bool,
}

/// A verdict, with what goes into the report beside it.
#[derive(Debug)]
struct Judgement<'d, 'a> {
    verdict: Verdict,
    operation: Option<&'d Entry<'a>>,
    candidates: Option<Vec<&'d Entry<'a>>>,
    findings: Vec<Finding>,
}

impl<'d, 'a> Judgement<'d, 'a> {
    fn among(verdict: Verdict, candidates: Vec<&'d Entry<'a>>, findings: Vec<Finding>) -> Self {
        Self { verdict, operation: None, candidates: Some(candidates), findings }
    }
}

impl<'d, 'a> Checker<'_, 'd, 'a> {
    pub fn check(&mut self, given: &GivenCall) -> CheckedCall {
        let joined = without_concatenation(given.line.trim());
        let based = base::apply(self.base.as_ref(), &joined);
        let line = RequestLine::new(&based);
        let mut values = Vec::new();
        let judgement = match self.routes.find(&line) {
            Destination::Found(reached) => {
                values.clone_from(&reached.values);
                self.found(&reached, given, &line)
            }
            Destination::UnknownPrefix(prefix, reached) => {
                values.clone_from(&reached.values);
                self.behind_unknown_prefix(&prefix, &reached, given, &line)
            }
            Destination::AnyOf(entries) => {
                let note = Position::new("path").note("it exists only for some values of its placeholder");
                Judgement::among(Verdict::Ok, entries, vec![note])
            }
            Destination::WrongMethod(entries) if line.method.is_none() && given.site().is_some() => {
                Judgement::among(Verdict::Ok, entries, Vec::new())
            }
            Destination::WrongMethod(entries) => Judgement::among(Verdict::WrongMethod, entries, Vec::new()),
            Destination::NotFound(entries) => Judgement::among(Verdict::NotFound, entries, Vec::new()),
        };

        let Judgement { verdict, operation, candidates, findings } = judgement;
        let entries: Vec<_> = operation.into_iter().chain(candidates.iter().flatten().copied()).collect();
        let secrets = Secrets::of(self.document, self.validator.graph, &line, &entries, &values);
        CheckedCall {
            call: secrets.call(&joined, verdict != Verdict::NotFound),
            site: given.site().map(Into::into),
            count: None,
            verdict,
            operation: operation.map(Entry::label),
            candidates: candidates.map(|entries| entries.into_iter().take(MAX_CANDIDATES).map(Entry::label).collect()),
            problems: gathered(findings.iter().filter(|finding| finding.is_problem()), &secrets),
            notes: gathered(findings.iter().filter(|finding| !finding.is_problem()), &secrets),
        }
    }

    fn found(&mut self, reached: &Reached<'d, 'a>, given: &GivenCall, line: &RequestLine) -> Judgement<'d, 'a> {
        let findings = request::judge(&mut self.validator, self.document, reached, given, line, self.is_single);
        let operation = Some(reached.entry);
        let has = |severity| findings.iter().any(|finding| finding.severity == severity);
        if !has(Severity::Problem) {
            let verdict = if has(Severity::Unchecked) { Verdict::Unchecked } else { Verdict::Ok };
            return Judgement { verdict, operation, candidates: None, findings };
        }
        // A word in the place of an id may be a fixed path that is gone, or that was never documented.
        let has_word = reached.values.iter().any(|(_, value)| value.starts_with(char::is_alphabetic));
        let mut others = if has_word && given.body.is_none() { self.routes.near(line) } else { Vec::new() };
        others.retain(|other| other.method == reached.entry.method && !other.path.contains('{'));
        if has_word && given.site().is_some() && !reached.is_well_typed {
            return Judgement::among(Verdict::NotFound, others, Vec::new());
        }
        Judgement { verdict: Verdict::Invalid, operation, candidates: (!others.is_empty()).then_some(others), findings }
    }

    /// The prefix may be the fault, or only a dev proxy's, such as `/dev-api`. So a request that is being debugged is
    /// checked against the operation all the same, but nothing that is found is certain enough to be a problem.
    fn behind_unknown_prefix(
        &mut self,
        prefix: &str,
        reached: &Reached<'d, 'a>,
        given: &GivenCall,
        line: &RequestLine,
    ) -> Judgement<'d, 'a> {
        let mut text =
            format!("it matches without {}, which the document does not name", Secrets::default().call(prefix, false));
        let mut findings = Vec::new();
        if self.is_single {
            findings = request::judge(&mut self.validator, self.document, reached, given, line, true);
            text += match findings.is_empty() {
                true => ". If a proxy removes that, nothing else was found",
                false => ". If a proxy removes that, the other notes hold",
            };
        }
        for finding in &mut findings {
            finding.severity = Severity::Note;
        }
        findings.insert(0, Position::new("path").note(text));
        Judgement::among(Verdict::NotFound, vec![reached.entry], findings)
    }
}
