//! `setup`, `upgrade` and `remove`. The config file is the only truth: no client is ever run.

mod clients;
mod file;
mod json_config;
mod launch;
mod report;
mod shape;
mod toml_config;

pub use report::survey;

use crate::arguments::SetupFlags;
use crate::output::{print, print_json, remark};
use clients::{CLIENTS, Client, Config, Handling, Syntax};
use launch::{ENTRY, Launch};
use shape::EntryForm;
use std::path::Path;
use swagger_docs_core::NAME;
use swagger_docs_core::error::{Code, Error, Result, Stage};
use swagger_docs_core::settings::Language;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Setup,
    Upgrade,
    Remove,
}

#[derive(Clone, Copy, Debug)]
enum Effect {
    Added,
    Updated,
    Unchanged,
    Removed,
    Absent,
}

pub fn run(action: Action, target: &SetupFlags) -> Result<()> {
    let language = Language::detect();
    if action == Action::Setup && target.client == "list" {
        print(&report::list(language));
        return Ok(());
    }
    let ids = || CLIENTS.map(|client| client.id).join(", ");
    let client = clients::find(&target.client).ok_or_else(|| {
        Error::argument(format!("There is no client \"{}\". The clients are: {}.", target.client, ids()))
    })?;
    let launch = if target.local { Launch::local()? } else { Launch::published() };
    let path = (client.config.path)();
    if let Handling::Printed { other_places, also } = &client.handling
        && !target.write
    {
        let own = path.map(|path| path.display().to_string()).unwrap_or_default();
        let places: Vec<_> = [own.as_str(), other_places].into_iter().filter(|place| !place.is_empty()).collect();
        print_entry(action, client, &places.join(" | "), *also, &launch, language);
        return Ok(());
    }
    let path = path.ok_or_else(|| failure(Code::ClientNotFound, "There is no home folder: set HOME.".into()))?;
    let (outcome, launch) = edit(action, client, &path, &launch, target.write)?;
    print(&report::edited(outcome, client, &path, &launch, language));
    Ok(())
}

fn print_entry(
    action: Action,
    client: &Client,
    places: &str,
    also: Option<(&str, EntryForm)>,
    launch: &Launch,
    language: Language,
) {
    let name = client.name;
    if action == Action::Remove {
        return print(&language.pick(
            format!("Delete \"{ENTRY}\" from the config of {name}: {places}\nOr add --write, which edits the first of these.\n"),
            format!("请从 {name} 的配置中删除 \"{ENTRY}\"：{places}\n或加上 --write，自动修改其中第一个文件。\n"),
        ));
    }
    print_json(&client.config.shape.config(launch));
    if matches!(client.id, "cline" | "roo") {
        remark(&language.pick(
            format!("{name} hides your shell's variables from servers. Put settings such as SWAGGER_DOCS_ALLOWED_ORIGINS in the entry's \"env\"."),
            format!("{name} 不会把终端的环境变量传给服务。请把 SWAGGER_DOCS_ALLOWED_ORIGINS 等设置写入该条目的 \"env\"。"),
        ));
    }
    remark(&language.pick(
        format!("No file was changed. Merge this into the config of {name}: {places}\nOr add --write, which edits the first of these."),
        format!("未修改任何文件。请将以上内容合并到 {name} 的配置中：{places}\n或加上 --write，自动修改其中第一个文件。"),
    ));
    if let Some((other, shape)) = also {
        remark(&language.pick(
            format!("For {other}, use this instead: {}", shape.config(launch)),
            format!("如使用 {other}，请改用：{}", shape.config(launch)),
        ));
    }
}

/// Returns what the entry runs afterwards too.
fn edit(action: Action, client: &Client, path: &Path, wanted: &Launch, is_forced: bool) -> Result<(Effect, Launch)> {
    let Client { id, config, .. } = client;
    let shown = path.display();
    let unwritable =
        |error| failure(Code::ClientCommandFailed, format!("{shown} cannot be changed: {error}. It is as it was."));
    let conflict = |cause| failure(Code::ClientConfigConflict, format!("{shown} was left as it is, because {cause}."));
    let is_missing =
        matches!(client.handling, Handling::Edited(commands) if commands.iter().all(|one| which::which(one).is_err()));
    if action == Action::Setup && is_missing && !is_forced {
        return Err(failure(
            Code::ClientNotFound,
            format!(
                "{} is not installed: `{id}` is not on PATH. Install it, or add --write to set it up all the same.",
                client.name
            ),
        ));
    }
    let _lock = (config.is_locked && (action == Action::Setup || path.exists()))
        .then(|| file::Lock::take(path))
        .transpose()
        .map_err(unwritable)?;
    let (text, found) = config.read(path).map_err(conflict)?;
    let launch = found.as_ref().map_or_else(|| wanted.clone(), |found| found.upgraded(wanted));
    let write = if matches!(client.handling, Handling::Printed { .. }) { " --write" } else { "" };
    let outcome = match (action, &found) {
        (_, Some(found)) if found.version().is_none() => {
            return Err(conflict(format!(
                "its \"{ENTRY}\" entry does not run {NAME} as this tool writes it. Rename or delete that entry"
            )));
        }
        (Action::Setup, Some(found)) if *found != launch => {
            return Err(conflict(format!("its entry runs another version or kind. Run `{NAME} upgrade {id}{write}`")));
        }
        (Action::Upgrade, None) => {
            return Err(conflict(format!("it has no \"{ENTRY}\" entry to upgrade. Run `{NAME} setup {id}{write}`")));
        }
        (Action::Remove, None) => return Ok((Effect::Absent, launch)),
        (Action::Remove, Some(_)) => Effect::Removed,
        (Action::Setup, None) => Effect::Added,
        (_, Some(_)) => Effect::Updated,
    };
    let wanted = (action != Action::Remove).then_some(&launch);
    let edited = config.edited(&text, wanted).map_err(conflict)?;
    if edited == text {
        return Ok((Effect::Unchanged, launch));
    }
    file::replace(path, &edited).map_err(unwritable)?;
    if config.read(path).is_ok_and(|(_, found)| found.as_ref() == wanted) {
        return Ok((outcome, launch));
    }
    Err(failure(
        Code::ClientCommandFailed,
        format!("{shown} changed while it was being written. Close {} and run this again.", client.name),
    ))
}

impl Config {
    /// The file's text, and our entry if it has one. An error is a clause that follows "because".
    fn read(&self, path: &Path) -> std::result::Result<(String, Option<Launch>), String> {
        let text = file::read(path).map_err(|error| format!("it cannot be read: {error}"))?;
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let found = if self.syntax == Syntax::Toml { toml_config::read(body) } else { json_config::read(body, self) }?;
        Ok((text, found))
    }

    fn edited(&self, text: &str, launch: Option<&Launch>) -> std::result::Result<String, String> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let edited = if self.syntax == Syntax::Toml {
            toml_config::write(body, launch)
        } else {
            json_config::write(body, self, launch)
        }?;
        Ok([&text[..text.len() - body.len()], &edited].concat())
    }
}

fn failure(code: Code, message: String) -> Error {
    Error::new(code, Stage::ClientSetup, message)
}
