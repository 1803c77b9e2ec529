//! One walk of a script, which notes what each name stands for and where the calls are.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    CallExpression, Expression, ImportDeclaration, ImportDeclarationSpecifier, Program, TSEnumDeclaration,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

pub type Expr<'a> = &'a Expression<'a>;

#[derive(Clone, Copy, Debug)]
pub enum Meaning<'a> {
    Value(Expr<'a>),
    Enum(&'a TSEnumDeclaration<'a>),
    /// `export` is `None` for the default one.
    Import {
        module: &'a str,
        export: Option<&'a str>,
    },
    /// A parameter, a function, or a variable that is assigned again.
    Unknown,
}

#[derive(Debug, Default)]
pub struct Bindings<'a> {
    pub calls: Vec<&'a CallExpression<'a>>,
    /// By the name and the scope that declares it.
    meanings: FxHashMap<(&'a str, usize), Meaning<'a>>,
    /// Each scope with its parent's index, in the order in which they start.
    scopes: Vec<(Span, usize)>,
    open_scope: usize,
    /// The variables and members that are assigned to, by their last name.
    assigned: Vec<(&'a str, Span)>,
    assigned_members: rustc_hash::FxHashSet<&'a str>,
}

impl<'a> Bindings<'a> {
    pub fn of(program: &'a Program<'a>) -> Self {
        let mut bindings = Self { scopes: vec![(Span::new(0, u32::MAX), 0)], ..Self::default() };
        bindings.visit_program(program);
        for (name, at) in std::mem::take(&mut bindings.assigned) {
            if let Some(scope) = bindings.scope_of(name, at) {
                bindings.meanings.insert((name, scope), Meaning::Unknown);
            }
        }
        bindings
    }

    /// `None` for a global.
    pub fn meaning(&self, name: &'a str, at: Span) -> Option<Meaning<'a>> {
        self.meanings.get(&(name, self.scope_of(name, at)?)).copied()
    }

    /// Whether a member of this name is assigned to anywhere, so that the value it was given first says nothing.
    pub fn is_assigned_member(&self, name: &str) -> bool {
        self.assigned_members.contains(name)
    }

    fn scope_of(&self, name: &'a str, at: Span) -> Option<usize> {
        let last_started = self.scopes.partition_point(|(span, _)| span.start <= at.start).saturating_sub(1);
        let mut outwards =
            std::iter::successors(Some(last_started), |index| (*index > 0).then(|| self.scopes[*index].1));
        outwards
            .find(|index| self.scopes[*index].0.contains_inclusive(at) && self.meanings.contains_key(&(name, *index)))
    }

    /// Of two declarations in one scope, neither is certain.
    fn declare(&mut self, name: &'a str, meaning: Meaning<'a>) {
        self.meanings.entry((name, self.open_scope)).and_modify(|known| *known = Meaning::Unknown).or_insert(meaning);
    }

    fn import(&mut self, import: &'a ImportDeclaration<'a>) {
        for specifier in import.specifiers.iter().flatten() {
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => Some(named.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => Some("*"),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => None,
            };
            self.declare(
                specifier.local().name.as_str(),
                Meaning::Import { module: import.source.value.as_str(), export },
            );
        }
    }
}

fn is_scope(node: AstKind) -> bool {
    use AstKind::{
        ArrowFunctionExpression, BlockStatement, CatchClause, ForInStatement, ForOfStatement, ForStatement, Function,
        TSModuleBlock,
    };
    matches!(
        node,
        Function(_)
            | ArrowFunctionExpression(_)
            | BlockStatement(_)
            | CatchClause(_)
            | ForStatement(_)
            | ForInStatement(_)
            | ForOfStatement(_)
            | TSModuleBlock(_)
    )
}

impl<'a> Visit<'a> for Bindings<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        if is_scope(node) {
            self.scopes.push((node.span(), self.open_scope));
            self.open_scope = self.scopes.len() - 1;
        }
        match node {
            AstKind::CallExpression(call) => self.calls.push(call),
            AstKind::ImportDeclaration(import) => self.import(import),
            AstKind::TSEnumDeclaration(declared) => self.declare(declared.id.name.as_str(), Meaning::Enum(declared)),
            AstKind::VariableDeclarator(declarator) => {
                if let Some((name, value)) = declarator.id.get_identifier_name().zip(declarator.init.as_ref()) {
                    self.declare(name.as_str(), Meaning::Value(value));
                }
            }
            // The declarations above come first, and stand.
            AstKind::BindingIdentifier(name) => {
                self.meanings.entry((name.name.as_str(), self.open_scope)).or_insert(Meaning::Unknown);
            }
            AstKind::AssignmentExpression(assignment) => match assignment.left.as_member_expression() {
                Some(member) => self.assigned_members.extend(member.static_property_name()),
                None => self.assigned.extend(assignment.left.get_identifier_name().map(|name| (name, assignment.span))),
            },
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if is_scope(node) {
            self.open_scope = self.scopes[self.open_scope].1;
        }
    }
}
