//! As much of an expression's value as can be known without running anything.

use super::condense::{Bulk, Condensed};
use super::survey::{Expr, Survey, owner_and_name};
use oxc_ast::ast::{Argument, BinaryOperator, CallExpression, Expression, MemberExpression, ObjectPropertyKind};
use std::borrow::Cow;
use std::cell::Cell;
use url::Url;

/// These bound the following of variables, which may refer to each other in a circle.
const MAX_DEPTH: usize = 16;
const MAX_STEPS: usize = 20_000;
const MAX_ADDRESS_BYTES: usize = 4096;

#[derive(Debug)]
pub struct Values<'v, 'a> {
    pub survey: &'v Survey<'a>,
    scripts: &'v [Condensed<'v>],
    page: &'v Url,
    depth: Cell<usize>,
    steps: Cell<usize>,
}

#[derive(Debug, Default)]
pub struct Text {
    pub value: String,
    /// It passes through a function of the page's own.
    pub is_computed: bool,
}

/// What may be in an object.
#[derive(Debug, Default)]
pub struct Members<'a> {
    pub entries: Vec<(Cow<'a, str>, Expr<'a>)>,
    /// Further members, as the argument of `JSON.parse`.
    pub json: Vec<String>,
}

impl<'v, 'a> Values<'v, 'a> {
    pub fn new(survey: &'v Survey<'a>, scripts: &'v [Condensed<'v>], page: &'v Url) -> Self {
        Self { survey, scripts, page, depth: Cell::new(0), steps: Cell::new(0) }
    }

    /// Runs one step deeper, unless too many have been taken.
    pub fn deeper<T: Default>(&self, step: impl FnOnce() -> T) -> T {
        self.steps.set(self.steps.get() + 1);
        if self.depth.get() >= MAX_DEPTH || self.steps.get() > MAX_STEPS {
            return T::default();
        }
        self.depth.set(self.depth.get() + 1);
        let value = step();
        self.depth.set(self.depth.get() - 1);
        value
    }

    pub fn bulk(&self, expression: Expr<'a>) -> Option<Bulk> {
        Condensed::bulk(self.scripts, expression.get_identifier_reference()?.name.as_str())
    }

    /// The expressions that this one stands for, if it is a variable, a member or a choice.
    fn alternatives(&self, expression: Expr<'a>) -> Vec<Expr<'a>> {
        match expression {
            Expression::Identifier(identifier) => self.survey.values_of(identifier.name.as_str()),
            Expression::LogicalExpression(either) => vec![&either.left, &either.right],
            // `token ? "?t=" + token : ""` adds nothing for a visitor who has none.
            Expression::ConditionalExpression(choice) => vec![&choice.alternate, &choice.consequent],
            Expression::AwaitExpression(waiting) => vec![&waiting.argument],
            other => other.get_member_expr().map(|member| self.member(member)).unwrap_or_default(),
        }
    }

    fn member(&self, member: &'a MemberExpression<'a>) -> Vec<Expr<'a>> {
        if let MemberExpression::ComputedMemberExpression(indexed) = member
            && let Expression::NumericLiteral(index) = &indexed.expression
        {
            // A helper that makes a list of one string most likely splits it.
            return vec![self.elements(&indexed.object).get(index.value as usize).copied().unwrap_or(&indexed.object)];
        }
        let key = member.static_property_name().unwrap_or_default();
        if matches!(owner_and_name(member.object()).1, "window" | "globalThis") {
            return self.survey.values_of(key);
        }
        let entries = self.members(member.object()).entries;
        entries.into_iter().rev().filter(|(name, _)| name == key).map(|(_, value)| value).collect()
    }

    pub fn members(&self, expression: Expr<'a>) -> Members<'a> {
        self.deeper(|| {
            let mut members = Members::default();
            let mut parts = Vec::new();
            match expression {
                Expression::ObjectExpression(object) => {
                    for property in &object.properties {
                        match property {
                            ObjectPropertyKind::ObjectProperty(own) => {
                                members.entries.extend(own.key.static_name().map(|key| (key, &own.value)))
                            }
                            ObjectPropertyKind::SpreadProperty(spread) => parts.push(&spread.argument),
                        }
                    }
                }
                // Any call but one that only merges or parses settings may be given URLs of another kind.
                Expression::CallExpression(call) => match owner_and_name(&call.callee).1 {
                    "assign" | "extend" | "merge" => parts.extend(arguments(call)),
                    "parse" => members.json.extend(arguments(call).filter_map(|json| Some(self.text(json)?.value))),
                    _ => {}
                },
                other => {
                    let assigned = self.survey.members_of(owner_and_name(other).1);
                    members.entries.extend(assigned.iter().map(|(key, value)| (Cow::Borrowed(*key), *value)));
                    parts = self.alternatives(other);
                }
            }
            for part in parts.into_iter().map(|part| self.members(part)) {
                members.entries.extend(part.entries);
                members.json.extend(part.json);
            }
            self.steps.set(self.steps.get() + members.entries.len() / 16);
            members
        })
    }

    pub fn elements(&self, expression: Expr<'a>) -> Vec<Expr<'a>> {
        self.deeper(|| {
            let elements: Vec<_> = match expression {
                Expression::ArrayExpression(array) => {
                    array.elements.iter().filter_map(|element| element.as_expression()).collect()
                }
                other => {
                    let pushed =
                        self.survey.members_of(owner_and_name(other).1).iter().filter(|(key, _)| *key == "push");
                    let given = self.alternatives(other).into_iter().flat_map(|list| self.elements(list));
                    given.chain(pushed.map(|(_, item)| *item)).collect()
                }
            };
            self.steps.set(self.steps.get() + elements.len() / 16);
            elements
        })
    }

    pub fn text(&self, expression: Expr<'a>) -> Option<Text> {
        self.deeper(|| match expression {
            Expression::StringLiteral(string) => Some(string.value.as_str().into()),
            Expression::TemplateLiteral(template) => {
                let mut text = Text::default();
                for (index, quasi) in template.quasis.iter().enumerate() {
                    text = text.join(quasi.value.cooked?.as_str().into())?;
                    if let Some(inserted) = template.expressions.get(index) {
                        text = text.join(self.text(inserted)?)?;
                    }
                }
                Some(text)
            }
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                self.text(&sum.left)?.join(self.text(&sum.right)?)
            }
            Expression::CallExpression(call) => self.result(call),
            Expression::NewExpression(url) if url.callee.is_specific_id("URL") => {
                self.text(url.arguments.first()?.as_expression()?)
            }
            other => match (self.bulk(other), owner_and_name(other)) {
                (Some(Bulk::Text(value)), _) => Some(Text { value, is_computed: false }),
                (_, ("location", part)) => self.location(part).map(Text::from),
                (_, (_, "href")) => self.text(other.get_member_expr()?.object()),
                (_, _) => {
                    let known: Vec<_> = self.alternatives(other).into_iter().filter_map(|one| self.text(one)).collect();
                    let is_choice = matches!(other, Expression::ConditionalExpression(_));
                    known.into_iter().min_by_key(|text| text.value.is_empty() && !is_choice)
                }
            },
        })
    }

    fn result(&self, call: &'a CallExpression<'a>) -> Option<Text> {
        let given: Vec<_> = arguments(call).collect();
        let subject = || self.text(call.callee.get_member_expr()?.object());
        match (owner_and_name(&call.callee).1, &given[..]) {
            ("toString" | "trim", []) => subject(),
            ("replace", [from, to]) => {
                let text = subject()?;
                Some(Text { value: text.value.replacen(&self.text(from)?.value, &self.text(to)?.value, 1), ..text })
            }
            ("querySelector" | "getElementById" | "getAttribute" | "match" | "split" | "concat", _)
                if call.callee.is_member_expression() =>
            {
                None
            }
            (_, [first, ..]) => self
                .text(first)
                .filter(|text| text.value.contains(['/', '.']))
                .map(|text| Text { is_computed: true, ..text }),
            _ => None,
        }
    }

    /// The origin is left out, since every address is resolved against the page.
    fn location(&self, part: &str) -> Option<&str> {
        match part {
            "origin" | "search" | "hash" => Some(""),
            "href" | "pathname" => Some(self.page.path()),
            "protocol" => Some(if self.page.scheme() == "https" { "https:" } else { "http:" }),
            "host" => Some(self.page.authority()),
            _ => None,
        }
    }
}

fn arguments<'a>(call: &'a CallExpression<'a>) -> impl Iterator<Item = Expr<'a>> {
    call.arguments.iter().filter_map(Argument::as_expression)
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        Self { value: value.into(), is_computed: false }
    }
}

impl Text {
    fn join(self, other: Self) -> Option<Self> {
        let is_computed = self.is_computed || other.is_computed;
        Some(Self { value: self.value + &other.value, is_computed })
            .filter(|text| text.value.len() <= MAX_ADDRESS_BYTES)
    }
}
