//! Whether a name stands for something that sends requests. With no type checker, its name and its origin have to tell.

use super::bindings::{Expr, Meaning};
use super::values::{Values, last_name, property};
use oxc_ast::ast::Expression;

const CLIENT_ENDINGS: [&str; 10] =
    ["http", "request", "axios", "ajax", "fetch", "alova", "httpclient", "requestclient", "apiclient", "axiosinstance"];
const CLIENT_NAMES: [&str; 4] = ["ky", "$", "jquery", "superagent"];
const POSSIBLE_ENDINGS: [&str; 5] = ["api", "service", "client", "instance", "req"];

/// A `cacheService` has `get` and `delete` too, and its keys may look like paths.
const STORES: [&str; 6] = ["cache", "storage", "store", "cookie", "redis", "mock"];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Likelihood {
    No,
    /// Such as `api` or `userService`. A call counts only if its argument is plainly a path.
    Possible,
    Certain,
}

pub fn is_client<'a>(values: &Values<'_, 'a>, expression: Expr<'a>) -> Likelihood {
    let by_origin = match (values.meaning(expression), values.follow(expression)) {
        (Some(Meaning::Import { module, .. }), _) => of_name(
            module
                .trim_end_matches(".js")
                .trim_end_matches(".ts")
                .trim_end_matches("/index")
                .rsplit('/')
                .next()
                .unwrap_or_default(),
        ),
        (_, Expression::NewExpression(made))
            if matches!(
                last_name(&made.callee),
                "Map" | "WeakMap" | "Set" | "URLSearchParams" | "FormData" | "Headers"
            ) =>
        {
            return Likelihood::No;
        }
        (_, Expression::NewExpression(made)) => of_name(last_name(&made.callee)),
        // `axios.create()`, `createAlova()`
        (_, Expression::CallExpression(made)) if last_name(&made.callee).starts_with("create") => {
            of_name(last_name(made.callee.get_member_expr().map_or(&made.callee, |member| member.object())))
        }
        _ => Likelihood::No,
    };
    let by_name = of_name(last_name(expression));
    if by_origin > by_name { by_origin } else { by_name }
}

/// The base URL of an instance that this file creates.
pub fn base_url<'a>(values: &Values<'_, 'a>, client: Expr<'a>) -> Option<String> {
    let Expression::CallExpression(made) = values.follow(client) else { return None };
    let options = values.object(made.arguments.first()?.as_expression()?)?;
    values.texts(property(options, "baseURL")?).pop()
}

pub fn of_name(name: &str) -> Likelihood {
    let name = name.to_ascii_lowercase();
    if CLIENT_NAMES.contains(&&*name) || CLIENT_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        Likelihood::Certain
    } else if POSSIBLE_ENDINGS.iter().any(|ending| name.ends_with(ending))
        && !STORES.iter().any(|word| name.contains(word))
    {
        Likelihood::Possible
    } else {
        Likelihood::No
    }
}
