//! Works out what text an expression comes to, from the constants of its own file.

use super::bindings::{Bindings, Expr, Meaning};
use crate::check::Keys;
use crate::text::clip;
use oxc_ast::ast::{BinaryOperator, Expression, ObjectExpression, ObjectPropertyKind};
use std::cell::Cell;

/// Constants may refer to each other in a circle, or each to the last one twice.
const MAX_STEPS: usize = 200;
const MAX_ALTERNATIVES: usize = 4;
const MAX_TEXT_BYTES: usize = 2000;

#[derive(Debug)]
pub struct Values<'b, 'a> {
    bindings: &'b Bindings<'a>,
    steps: Cell<usize>,
}

impl<'b, 'a> Values<'b, 'a> {
    /// For one call, since its work is limited.
    pub fn new(bindings: &'b Bindings<'a>) -> Self {
        Self { bindings, steps: Cell::new(0) }
    }

    /// Each text that it may be, with `${name}` for a part that is unknown.
    pub fn texts(&self, expression: Expr<'a>) -> Vec<String> {
        let unknown = || vec![format!("${{{}}}", clip(last_name(expression), 40))];
        let all = match self.follow(expression) {
            _ if self.is_spent() => return unknown(),
            Expression::StringLiteral(text) => vec![text.value.into()],
            Expression::NumericLiteral(number) => vec![number.value.to_string()],
            Expression::TemplateLiteral(template) => {
                let mut all = vec![String::new()];
                for (index, text) in template.quasis.iter().enumerate() {
                    all = joined(&all, &[text.value.cooked.unwrap_or(text.value.raw).into()]);
                    if let Some(part) = template.expressions.get(index) {
                        all = joined(&all, &self.texts(part));
                    }
                }
                all
            }
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                joined(&self.texts(&sum.left), &self.texts(&sum.right))
            }
            // `ready ? url : null` is how a hook is told to wait.
            Expression::ConditionalExpression(choice) => [&choice.consequent, &choice.alternate]
                .into_iter()
                .filter(|one| !one.is_null_or_undefined())
                .flat_map(|one| self.texts(one))
                .collect(),
            _ => return unknown(),
        };
        let is_usable =
            (1..=MAX_ALTERNATIVES).contains(&all.len()) && all.iter().all(|text| text.len() <= MAX_TEXT_BYTES);
        if is_usable { all } else { unknown() }
    }

    pub fn object(&self, expression: Expr<'a>) -> Option<&'a ObjectExpression<'a>> {
        if let Expression::ObjectExpression(object) = self.follow(expression) { Some(object) } else { None }
    }

    pub fn meaning(&self, expression: Expr<'a>) -> Option<Meaning<'a>> {
        let name = expression.get_identifier_reference()?;
        self.bindings.meaning(name.name.as_str(), name.span)
    }

    /// Through variables, enums and the members of objects, as far as is certain.
    pub fn follow(&self, expression: Expr<'a>) -> Expr<'a> {
        let expression = expression.get_inner_expression();
        let next = match self.meaning(expression) {
            _ if self.is_spent() => None,
            Some(Meaning::Value(value)) => Some(value),
            _ => self.member(expression),
        };
        next.map_or(expression, |next| self.follow(next))
    }

    fn member(&self, expression: Expr<'a>) -> Option<Expr<'a>> {
        let member = expression.as_member_expression()?;
        let name = member.static_property_name().filter(|name| !self.bindings.is_assigned_member(name))?;
        match self.meaning(member.object()) {
            Some(Meaning::Enum(declared)) => {
                declared.body.members.iter().find(|one| one.id.static_name() == name)?.initializer.as_ref()
            }
            _ => property(self.object(member.object())?, name),
        }
    }

    fn is_spent(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) > MAX_STEPS
    }
}

pub fn property<'a>(object: &'a ObjectExpression<'a>, name: &str) -> Option<Expr<'a>> {
    let mut properties = object.properties.iter().rev().filter_map(ObjectPropertyKind::as_property);
    properties.find(|property| property.key.is_specific_static_name(name)).map(|property| &property.value)
}

/// Only of an object that is written in place, since a variable may gain keys.
pub fn keys(expression: Expr) -> Option<Keys> {
    let Expression::ObjectExpression(object) = expression.get_inner_expression() else { return None };
    let names: Vec<String> =
        object.properties.iter().filter_map(|one| Some(one.as_property()?.key.static_name()?.into())).collect();
    Some(Keys { is_complete: names.len() == object.properties.len(), names })
}

/// `c` for `a.b.c`, and `id` for `encodeURIComponent(id)`.
pub fn last_name<'a>(expression: &Expression<'a>) -> &'a str {
    match expression.get_inner_expression() {
        Expression::Identifier(name) => name.name.as_str(),
        Expression::CallExpression(call) => {
            call.arguments.first().and_then(|first| first.as_expression()).map_or("", last_name)
        }
        other => other
            .get_member_expr()
            .and_then(|member| member.static_property_name())
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c)))
            .unwrap_or_default(),
    }
}

/// One more than the limit is kept, so that passing it shows.
fn joined(starts: &[String], ends: &[String]) -> Vec<String> {
    starts
        .iter()
        .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
        .take(MAX_ALTERNATIVES + 1)
        .collect()
}
