//! How the way to reach an operation changed: its address and its credentials.

use super::causes::{Difference, Level};
use super::facts::replaced;
use super::pairing::without_names;
use crate::address::split_origin;
use crate::document::{Operation, SecurityScheme, Template};
use crate::text::some_of;
use std::collections::BTreeSet;

/// For a pair that only their words or their form suggest.
pub fn of_move(old: &Operation, new: &Operation) -> Difference {
    let (before, after) = (old.entry.path, new.entry.path);
    let whole = format!("{} was removed, and is probably {} now", old.entry.label(), new.entry.label());
    let shared =
        before.rsplit('/').zip(after.rsplit('/')).take_while(|(a, b)| a == b).map(|(segment, _)| segment.len() + 1);
    let shared: usize = shared.sum();
    if old.entry.method != new.entry.method || shared == 0 {
        return Level::Breaking.saying(whole);
    }
    let [from, to] = [before, after].map(|path| &path[..path.len().saturating_sub(shared)]);
    let text = format!("Paths under {from}/ were removed, and are probably under {to}/ now");
    Difference { text_if_alone: Some(whole), ..Level::Breaking.saying(text) }
}

pub fn of_address(old: &Operation, new: &Operation, has_moved: bool) -> Vec<Difference> {
    let mut findings = Vec::new();
    let base = |operation: &Operation| {
        let own = Template::parse(operation.entry.path).plain();
        operation.request_path.strip_suffix(&own).map(|base| if base.is_empty() { "/" } else { base }.to_owned())
    };
    let is_same_address = !has_moved && without_names(&old.request_path) == without_names(&new.request_path);
    if let Some((before, after)) =
        base(old).zip(base(new)).filter(|(before, after)| before != after && !is_same_address)
    {
        findings.push(Level::Risky.saying(format!("The base path changed from {before} to {after}")));
    }
    let hosts = |operation: &Operation| -> BTreeSet<_> {
        let origins = operation.servers.iter().map(|server| split_origin(server).0).filter(|origin| !origin.is_empty());
        origins.map(|origin| origin.rsplit("//").next().unwrap_or(origin).to_owned()).collect()
    };
    let (before, after) = (hosts(old), hosts(new));
    if !before.is_empty() && !after.is_empty() && before != after {
        let [before, after] = [before, after].map(|hosts| some_of(&Vec::from_iter(hosts), 3));
        findings.push(Level::Safe.saying(format!("The server changed from {before} to {after}")));
    }
    findings
}

/// What a request must carry for one alternative: each credential by where it goes, and each scope.
type Demands = BTreeSet<String>;

/// Schemes are told apart by what goes on the wire, not by their names.
pub fn of_security<'a>(old: &Operation<'a>, new: &Operation<'a>) -> Option<Difference> {
    let (before, after) = (alternatives(old), alternatives(new));
    if before == after {
        let [before, after] = [old, new].map(token_urls);
        let is_moved = !before.is_empty() && !after.is_empty() && !before.is_subset(&after);
        let listed = |urls: BTreeSet<&str>| Some(Vec::from_iter(urls).join(", "));
        return is_moved.then(|| {
            Level::Risky.saying(format!("Auth {}", replaced("its token URL", listed(before), listed(after))))
        });
    }
    let still_works = |had: &Demands| after.iter().any(|demands| demands.is_subset(had));
    let level = if before.iter().all(still_works) { Level::Safe } else { Level::Breaking };
    let describe = |all: &BTreeSet<Demands>| {
        let one = |demands: &Demands| {
            if demands.is_empty() { "none".into() } else { Vec::from_iter(demands.clone()).join(" and ") }
        };
        some_of(&all.iter().map(one).collect::<Vec<_>>(), 4).replace(", ", ", or ")
    };
    Some(level.saying(format!("Auth changed from {} to {}", describe(&before), describe(&after))))
}

fn alternatives(operation: &Operation) -> BTreeSet<Demands> {
    let demands = |scheme: &SecurityScheme| {
        let place = match (&scheme.location, &scheme.parameter, &scheme.scheme) {
            (_, _, Some(word)) => word.to_ascii_lowercase(),
            (Some(location), Some(name), _) if location == "header" => format!("header {}", name.to_ascii_lowercase()),
            (Some(location), Some(name), _) => format!("{location} {name}"),
            _ => scheme.name.clone(),
        };
        // Springfox gives every key the scope `global`.
        let scopes =
            scheme.scopes.iter().flatten().filter(|scope| *scope != "global").map(|scope| format!("scope {scope}"));
        [place].into_iter().chain(scopes).collect::<Vec<_>>()
    };
    let all: BTreeSet<_> =
        operation.security.iter().flatten().map(|together| together.iter().flat_map(demands).collect()).collect();
    if all.is_empty() { [Demands::new()].into() } else { all }
}

fn token_urls<'o>(operation: &'o Operation) -> BTreeSet<&'o str> {
    let flows = operation.security.iter().flatten().flatten().flat_map(|scheme| scheme.flows.iter().flatten());
    flows.filter_map(|flow| flow.token_url.as_deref().or(flow.authorization_url.as_deref())).collect()
}
