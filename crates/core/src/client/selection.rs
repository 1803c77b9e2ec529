//! The operations that a folder holds: a list of rules, to which each run may add.

use super::options::Options;
use crate::browse::category;
use crate::browse::locate::known_prefix;
use crate::error::{Code, Error, Result};
use crate::model::{Document, Entry};
use crate::routing::is_under;
use crate::text::{clip, is_alike};
use crate::warning::{Kind, Warning};
use serde::{Deserialize, Serialize};

/// Of the rules that match an operation, the last decides.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection(pub Vec<Rule>);

/// Stored data, as one line of text: `all`, `category NAME`, `path PREFIX`, or one of the last two after `drop`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Rule {
    Take(Scope),
    Drop(Scope),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    All,
    Category(String),
    Prefix(String),
}

impl Selection {
    /// Each category and each prefix must be one that the document has, or that the folder remembers.
    pub fn extend(&mut self, document: &Document, options: &Options, is_first_run: bool) -> Result<()> {
        if document.operations().next().is_none() {
            return Err(Error::query(Code::PathNotFound, "The document has no operation that a client can call."));
        }
        if is_first_run && options.categories.is_empty() && options.paths.is_empty() {
            self.add(Rule::Take(Scope::All));
        }
        for name in &options.categories {
            self.add(Rule::Take(Scope::Category(exact_category(document, name)?)));
        }
        for prefix in &options.paths {
            self.add(Rule::Take(Scope::Prefix(known_prefix(&[document], prefix)?)));
        }
        for typed in &options.drop {
            let is_typed = |scope: &&Scope| matches!(scope, Scope::Category(own) | Scope::Prefix(own) if own == typed);
            let scope = match self.0.iter().map(Rule::scope).find(is_typed) {
                Some(remembered) => remembered.clone(),
                None if typed.starts_with('/') => Scope::Prefix(known_prefix(&[document], typed)?),
                None => Scope::Category(exact_category(document, typed)?),
            };
            self.add(Rule::Drop(scope));
        }
        Ok(())
    }

    /// A rule that is in effect already stays where it is, so that repeating a command changes nothing.
    pub fn add(&mut self, rule: Rule) {
        let is_drop = |rule: &Rule| matches!(rule, Rule::Drop(_));
        if !self.0.iter().rev().take_while(|later| is_drop(later) == is_drop(&rule)).any(|later| *later == rule) {
            self.0.retain(|earlier| earlier.scope() != rule.scope());
            self.0.push(rule);
        }
    }

    /// Whether the rules take an operation or drop it. `None` if no rule is about it.
    pub fn decides<'a>(&self, document: &Document<'a>, entry: &Entry<'a>) -> Option<bool> {
        match self.0.iter().rfind(|rule| rule.scope().holds(document, entry))? {
            Rule::Take(_) => Some(true),
            // An operation that has two categories stays for as long as one of them is chosen.
            Rule::Drop(Scope::Category(_)) => Some(self.chosen_category(entry).is_some()),
            Rule::Drop(_) => Some(false),
        }
    }

    pub fn chosen_category<'a>(&self, entry: &Entry<'a>) -> Option<&'a str> {
        let is_chosen =
            |name: &&str| self.0.iter().any(|rule| matches!(rule, Rule::Take(Scope::Category(own)) if own == name));
        entry.categories().into_iter().find(is_chosen)
    }

    /// For each choice that the document no longer has.
    pub fn warnings(&self, document: &Document) -> Vec<Warning> {
        let gone = |rule: &Rule| match rule {
            Rule::Take(scope @ (Scope::Category(name) | Scope::Prefix(name))) => {
                (!document.operations().any(|entry| scope.holds(document, entry))).then(|| Kind::ChoiceGone.at(name))
            }
            _ => None,
        };
        self.0.iter().filter_map(gone).collect()
    }
}

impl Rule {
    fn scope(&self) -> &Scope {
        let (Self::Take(scope) | Self::Drop(scope)) = self;
        scope
    }
}

impl Scope {
    fn holds<'a>(&self, document: &Document<'a>, entry: &Entry<'a>) -> bool {
        match self {
            Self::All => true,
            Self::Category(name) => entry.categories().contains(&name.as_str()),
            Self::Prefix(prefix) => is_under(document, entry, prefix),
        }
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        let verb = if matches!(rule, Rule::Drop(_)) { "drop " } else { "" };
        match rule.scope() {
            Scope::All => format!("{verb}all"),
            Scope::Category(name) => format!("{verb}category {name}"),
            Scope::Prefix(prefix) => format!("{verb}path {prefix}"),
        }
    }
}

impl TryFrom<String> for Rule {
    type Error = &'static str;

    fn try_from(line: String) -> std::result::Result<Self, Self::Error> {
        let dropped = line.strip_prefix("drop ");
        let scope = match dropped.unwrap_or(&line).split_once(' ') {
            Some(("category", name)) => Scope::Category(name.into()),
            Some(("path", prefix)) => Scope::Prefix(prefix.into()),
            None if line == "all" => Scope::All,
            _ => return Err("a line of its selection is no rule"),
        };
        Ok(if dropped.is_some() { Self::Drop(scope) } else { Self::Take(scope) })
    }
}

/// A script must not come to mean another category, so a name that is only near is not enough.
fn exact_category(document: &Document, typed: &str) -> Result<String> {
    let found = category::find(document, typed)?.value;
    let refusal = if !is_alike(found, typed) {
        format!("There is no category \"{}\". Near it: {}.", clip(typed, 200), clip(found, 200))
    } else if !document.operations().any(|entry| entry.categories().contains(&found)) {
        format!("The category \"{}\" has only requests that the server sends.", clip(found, 200))
    } else {
        return Ok(found.into());
    };
    Err(Error::query(Code::CategoryNotFound, refusal).detail("candidates", [found]))
}
