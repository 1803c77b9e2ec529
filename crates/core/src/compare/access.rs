//! How the way to reach an operation changed: its address and its credentials.

use super::causes::{Difference, Level};
use super::constraints::changed;
use super::pairing::moved_prefix;
use crate::model::split_origin;
use crate::model::{Operation, SecurityScheme, Template};
use crate::routing::without_names;
use crate::text::some_of;
use std::collections::BTreeSet;

/// What a request must carry for one alternative: each credential by where it goes, and each scope.
type Demands = BTreeSet<String>;

/// For a pair that only their words or their form suggest.
pub fn of_move(old: &Operation, new: &Operation) -> Difference {
    let whole = format!("{} was removed, and is probably {} now", old.entry.label(), new.entry.label());
    let Some((from, to)) = moved_prefix(&old.entry, &new.entry) else { return Level::Breaking.saying(whole) };
    let text = format!("Paths under {from}/ were removed, and are probably under {to}/ now");
    Difference { text_if_alone: Some(whole), ..Level::Breaking.saying(text) }
}

pub fn of_address(old: &Operation, new: &Operation, has_moved: bool) -> Vec<Difference> {
    let is_same_address = !has_moved && without_names(&old.request_path) == without_names(&new.request_path);
    let of_base = if is_same_address { None } else { of_base_path(old, new) };
    of_base.into_iter().chain(of_hosts(old, new)).collect()
}

fn of_base_path(old: &Operation, new: &Operation) -> Option<Difference> {
    let before = base_path(old)?;
    let after = base_path(new)?;
    (before != after).then(|| {
        Level::Risky.saying(format!(
            "The base path changed from {before} to {after}, which changes every URL that a generated client sends"
        ))
    })
}

fn base_path<'o>(operation: &'o Operation) -> Option<&'o str> {
    let base = operation.request_path.strip_suffix(&Template::parse(operation.entry.path).plain())?;
    Some(if base.is_empty() { "/" } else { base })
}

fn of_hosts(old: &Operation, new: &Operation) -> Option<Difference> {
    let before = hosts(old);
    let after = hosts(new);
    if before.is_empty() || after.is_empty() || before == after {
        return None;
    }
    let listed = |hosts| some_of(&Vec::from_iter(hosts), 3);
    Some(Level::Safe.saying(format!("The server changed from {} to {}", listed(before), listed(after))))
}

fn hosts<'o>(operation: &'o Operation) -> BTreeSet<&'o str> {
    let origins = operation.servers.iter().map(|server| split_origin(server).0).filter(|origin| !origin.is_empty());
    origins.map(|origin| origin.rsplit_once("//").map_or(origin, |(_, host)| host)).collect()
}

/// Schemes are told apart by what goes on the wire, not by their names.
pub fn of_security(old: &Operation, new: &Operation) -> Option<Difference> {
    let before = alternatives(old);
    let after = alternatives(new);
    if before == after {
        return of_token_urls(old, new);
    }
    let still_works = |had: &Demands| after.iter().any(|demands| demands.is_subset(had));
    // A scheme that is not defined may have meant just what the other version spells out.
    let is_undefined =
        |operation: &Operation| operation.security.iter().flatten().flatten().any(|scheme| scheme.r#type == "unknown");
    let level = match before.iter().all(still_works) {
        true => Level::Safe,
        false if is_undefined(old) || is_undefined(new) && !before.contains(&Demands::new()) => Level::Risky,
        false => Level::Breaking,
    };
    Some(level.saying(format!("Auth changed from {} to {}", in_words(&before), in_words(&after))))
}

fn alternatives(operation: &Operation) -> BTreeSet<Demands> {
    let together = |schemes: &Vec<SecurityScheme>| schemes.iter().flat_map(demands).collect();
    let all: BTreeSet<_> = operation.security.iter().flatten().map(together).collect();
    if all.is_empty() { [Demands::new()].into() } else { all }
}

fn demands(scheme: &SecurityScheme) -> impl Iterator<Item = String> {
    let position = match (&scheme.location, &scheme.parameter, &scheme.scheme) {
        (_, _, Some(word)) => word.to_ascii_lowercase(),
        (Some(location), Some(name), _) if location == "header" => format!("header {}", name.to_ascii_lowercase()),
        (Some(location), Some(name), _) => format!("{location} {name}"),
        _ => scheme.name.clone(),
    };
    std::iter::once(position).chain(scheme.real_scopes().map(|scope| format!("scope {scope}")))
}

fn in_words(alternatives: &BTreeSet<Demands>) -> String {
    let together = |demands: &Demands| {
        if demands.is_empty() { "none".into() } else { Vec::from_iter(demands.clone()).join(" and ") }
    };
    some_of(&alternatives.iter().map(together).collect::<Vec<_>>(), 4).replace(", ", ", or ")
}

fn of_token_urls(old: &Operation, new: &Operation) -> Option<Difference> {
    let before = token_urls(old);
    let after = token_urls(new);
    if after.is_empty() || before.is_subset(&after) {
        return None;
    }
    let listed = |urls: BTreeSet<&str>| Vec::from_iter(urls).join(", ");
    Some(Level::Risky.saying(format!("Auth {}", changed("its token URL", &listed(before), &listed(after)))))
}

fn token_urls<'o>(operation: &'o Operation) -> BTreeSet<&'o str> {
    let schemes = || operation.security.iter().flatten().flatten();
    let flows = schemes().flat_map(|scheme| scheme.flows.iter().flatten());
    let of_flows = flows.flat_map(|flow| [&flow.token_url, &flow.authorization_url]);
    of_flows.chain(schemes().map(|scheme| &scheme.open_id_connect_url)).filter_map(Option::as_deref).collect()
}
