//! One walk of a page's scripts, which notes what each name is given and where renderers are called.
//! It ignores order and scope: a page's settings are a few lines that use each name once.

use crate::source::discover::leads::{is_document_key, is_renderer};
use oxc_ast::ast::{
    Argument, AssignmentExpression, AssignmentTarget, BindingIdentifier, CallExpression, Expression, FormalParameters,
    Function, NewExpression, ObjectProperty, StringLiteral, TemplateLiteral, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use rustc_hash::FxHashMap;

pub type Expr<'a> = &'a Expression<'a>;

#[derive(Debug, Default)]
pub struct Survey<'a> {
    /// The arguments of each call of a renderer.
    pub renderer_calls: Vec<Vec<Expr<'a>>>,
    /// The values of keys such as `specUrl`, which name a document wherever they stand.
    pub document_values: Vec<Expr<'a>>,
    /// The values of `sources` and `urls`, wherever they stand.
    pub lists: Vec<Expr<'a>>,
    pub strings: Vec<&'a str>,
    values: FxHashMap<&'a str, Vec<Expr<'a>>>,
    /// By the variable: `settings.url = …`, and `urls.push(…)` under the key `push`.
    members: FxHashMap<&'a str, Vec<(&'a str, Expr<'a>)>>,
    declarations: FxHashMap<&'a str, usize>,
    /// By a parameter's name: its function and its position.
    parameters: FxHashMap<&'a str, (&'a str, usize)>,
    calls: FxHashMap<&'a str, Vec<Vec<Expr<'a>>>>,
}

impl<'a> Survey<'a> {
    /// What a variable may hold. A minifier gives one short name to many, so such a name says nothing.
    pub fn values_of(&self, name: &str) -> Vec<Expr<'a>> {
        if name.len() <= 2 && self.declarations.get(name).is_some_and(|count| *count > 1) {
            return Vec::new();
        }
        let passed = self.parameters.get(name).into_iter().flat_map(|(function, position)| {
            self.calls.get(function).into_iter().flatten().filter_map(|arguments| arguments.get(*position))
        });
        self.values.get(name).into_iter().flatten().chain(passed).copied().take(64).collect()
    }

    pub fn members_of(&self, name: &str) -> &[(&'a str, Expr<'a>)] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    fn note_value(&mut self, key: &'a str, value: Expr<'a>) {
        if is_document_key(key) {
            self.document_values.push(value);
        }
    }

    fn note_parameters(&mut self, function: &'a str, parameters: &FormalParameters<'a>) {
        for (position, parameter) in parameters.items.iter().enumerate() {
            self.parameters
                .extend(parameter.pattern.get_identifier_name().map(|name| (name.as_str(), (function, position))));
        }
    }

    fn note_call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let arguments: Vec<_> =
            arguments.iter().filter_map(Argument::as_expression).map(|argument| self.alloc(argument)).collect();
        let (owner, name) = owner_and_name(callee);
        match (name, &arguments[..]) {
            ("push", _) => self.members.entry(owner).or_default().extend(arguments.iter().map(|item| (name, *item))),
            ("setAttribute", [Expression::StringLiteral(key), value]) => self.note_value(key.value.as_str(), value),
            _ if is_renderer(name) || is_renderer(owner) => self.renderer_calls.push(arguments.clone()),
            _ => {}
        }
        self.calls.entry(name).or_default().push(arguments);
    }
}

/// The last two names of `a.b.c`. Either may be empty.
pub fn owner_and_name<'a>(expression: &Expression<'a>) -> (&'a str, &'a str) {
    let name_of = |expression: &Expression<'a>| match expression {
        Expression::Identifier(identifier) => identifier.name.as_str(),
        other => other.get_member_expr().and_then(|member| member.static_property_name()).unwrap_or_default(),
    };
    (expression.get_member_expr().map_or("", |member| name_of(member.object())), name_of(expression))
}

impl<'a> Visit<'a> for Survey<'a> {
    fn visit_binding_identifier(&mut self, identifier: &BindingIdentifier<'a>) {
        *self.declarations.entry(identifier.name.as_str()).or_default() += 1;
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let (Some(name), Some(value)) = (declarator.id.get_identifier_name(), &declarator.init) {
            let name = name.as_str();
            let value = self.alloc(value);
            self.values.entry(name).or_default().push(value);
            self.note_value(name, value);
            match value {
                Expression::ArrowFunctionExpression(function) => self.note_parameters(name, &function.params),
                Expression::FunctionExpression(function) => self.note_parameters(name, &function.params),
                _ => {}
            }
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: oxc_syntax::scope::ScopeFlags) {
        if let Some(name) = function.name() {
            self.note_parameters(name.as_str(), &function.params);
        }
        walk::walk_function(self, function, flags);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let value = self.alloc(&assignment.right);
        let (owner, name) = match (&assignment.left, assignment.left.as_member_expression()) {
            (AssignmentTarget::AssignmentTargetIdentifier(identifier), _) => ("", identifier.name.as_str()),
            (_, Some(member)) => (owner_and_name(member.object()).1, member.static_property_name().unwrap_or_default()),
            _ => ("", ""),
        };
        if matches!(owner, "" | "window" | "globalThis") {
            self.values.entry(name).or_default().push(value);
        } else {
            self.members.entry(owner).or_default().push((name, value));
        }
        self.note_value(name, value);
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        let value = self.alloc(&property.value);
        match property.key.static_name().as_deref() {
            Some("sources" | "urls") => self.lists.push(value),
            Some(key) if is_document_key(key) => self.document_values.push(value),
            _ => {}
        }
        walk::walk_object_property(self, property);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.note_call(&call.callee, &call.arguments);
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, call: &NewExpression<'a>) {
        self.note_call(&call.callee, &call.arguments);
        walk::walk_new_expression(self, call);
    }

    fn visit_string_literal(&mut self, string: &StringLiteral<'a>) {
        self.strings.push(string.value.as_str());
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        self.strings.extend(template.single_quasi().map(|text| text.as_str()));
        walk::walk_template_literal(self, template);
    }
}
