//! `setup`, `upgrade` and `remove`. The config file is the only truth: no client is ever run.

mod clients;
mod file;
mod json_config;
mod launch;
mod toml_config;

use crate::arguments::Target;
use crate::output::{print, print_json, remark};
use clients::{CLIENTS, Client, Config, Kind, Syntax};
use launch::{ENTRY, Launch};
use serde_json::{Value, json};
use std::path::Path;
use swagger_docs_core::NAME;
use swagger_docs_core::error::{Code, Error, Result, Stage};
use swagger_docs_core::settings::Language;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Setup,
    Upgrade,
    Remove,
}

#[derive(Clone, Copy)]
enum Outcome {
    Added,
    Updated,
    Unchanged,
    Removed,
    Absent,
}

pub fn run(action: Action, target: &Target) -> Result<()> {
    let language = Language::detect();
    if action == Action::Setup && target.client == "list" {
        print(&list(language));
        return Ok(());
    }
    let ids = || CLIENTS.map(|client| client.id).join(", ");
    let client = clients::find(&target.client).ok_or_else(|| {
        Error::argument(format!("There is no client \"{}\". The clients are: {}.", target.client, ids()))
    })?;
    let launch = if target.local { Launch::local()? } else { Launch::published() };
    match &client.kind {
        Kind::Edited(config) => {
            let path = (config.path)()
                .ok_or_else(|| failure(Code::ClientNotFound, "There is no home folder: set HOME.".into()))?;
            let outcome = edit(action, client, config, &path, &launch)?;
            print(&report(outcome, client, &path, &launch, language));
        }
        Kind::Printed { places, .. } if action == Action::Remove => {
            let (name, places) = (client.name, clients::on_this_system(places));
            print(&language.pick(
                format!("Delete \"{ENTRY}\" from the config of {name}: {places}\n"),
                format!("请从 {name} 的配置中删除 \"{ENTRY}\"：{places}\n"),
            ));
        }
        Kind::Printed { shape, places, also } => {
            print_json(&shape.of(&launch));
            let (name, places) = (client.name, clients::on_this_system(places));
            remark(&language.pick(
                format!("No file was changed. Merge this into the config of {name}: {places}"),
                format!("未修改任何文件。请将以上内容合并到 {name} 的配置中：{places}"),
            ));
            if let Some((other, shape)) = also {
                remark(&language.pick(
                    format!("For {other}, use this instead: {}", shape.of(&launch)),
                    format!("如使用 {other}，请改用：{}", shape.of(&launch)),
                ));
            }
        }
    }
    Ok(())
}

fn edit(action: Action, client: &Client, config: &Config, path: &Path, wanted: &Launch) -> Result<Outcome> {
    let (id, shown) = (client.id, path.display());
    let unwritable =
        |error| failure(Code::ClientCommandFailed, format!("{shown} cannot be changed: {error}. It is as it was."));
    let conflict = |cause| failure(Code::ClientConfigConflict, format!("{shown} was left as it is, because {cause}."));
    if action == Action::Setup && which::which(id).is_err() {
        return Err(failure(
            Code::ClientNotFound,
            format!("{} is not installed: `{id}` is not on PATH. Install it, then run this again.", client.name),
        ));
    }
    let _lock = (config.is_locked && (action == Action::Setup || path.exists()))
        .then(|| file::Lock::take(path))
        .transpose()
        .map_err(unwritable)?;
    let (text, found) = config.read(path).map_err(conflict)?;
    let outcome = match (action, &found) {
        (_, Some(found)) if found.version().is_none() => {
            return Err(conflict(format!(
                "its \"{ENTRY}\" entry does not run {NAME} as this tool writes it. Rename or delete that entry"
            )));
        }
        (Action::Setup, Some(found)) if found != wanted => {
            return Err(conflict(format!("its entry runs another version or kind. Run `{NAME} upgrade {id}`")));
        }
        (Action::Upgrade, None) => {
            return Err(conflict(format!("it has no \"{ENTRY}\" entry to upgrade. Run `{NAME} setup {id}`")));
        }
        (Action::Remove, None) => return Ok(Outcome::Absent),
        (Action::Remove, Some(_)) => Outcome::Removed,
        (Action::Setup, None) => Outcome::Added,
        (_, Some(_)) => Outcome::Updated,
    };
    let wanted = (action != Action::Remove).then_some(wanted);
    let edited = config.edited(&text, wanted).map_err(conflict)?;
    if edited == text {
        return Ok(Outcome::Unchanged);
    }
    file::replace(path, &edited).map_err(unwritable)?;
    if config.read(path).is_ok_and(|(_, found)| found.as_ref() == wanted) {
        return Ok(outcome);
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
        let found = if self.syntax == Syntax::CodexToml {
            toml_config::read(body)
        } else {
            json_config::read(body, self.syntax)
        }?;
        Ok((text, found))
    }

    fn edited(&self, text: &str, launch: Option<&Launch>) -> std::result::Result<String, String> {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let edited = if self.syntax == Syntax::CodexToml {
            toml_config::write(body, launch)
        } else {
            json_config::write(body, self.syntax, launch)
        }?;
        Ok([&text[..text.len() - body.len()], &edited].concat())
    }
}

fn failure(code: Code, message: String) -> Error {
    Error::new(code, Stage::ClientSetup, message)
}

fn report(outcome: Outcome, client: &Client, path: &Path, launch: &Launch, language: Language) -> String {
    let (name, path, command) = (client.name, path.display(), launch.words().join(" "));
    let headline = match outcome {
        Outcome::Added => {
            language.pick(format!("Added \"{ENTRY}\" to {name}."), format!("已为 {name} 添加 \"{ENTRY}\"。"))
        }
        Outcome::Updated => {
            language.pick(format!("Updated \"{ENTRY}\" in {name}."), format!("已更新 {name} 中的 \"{ENTRY}\"。"))
        }
        Outcome::Unchanged => language.pick(
            format!("{name} already has \"{ENTRY}\" as wanted."),
            format!("{name} 已配置好 \"{ENTRY}\"，无需修改。"),
        ),
        Outcome::Removed => {
            language.pick(format!("Removed \"{ENTRY}\" from {name}."), format!("已从 {name} 移除 \"{ENTRY}\"。"))
        }
        Outcome::Absent => language.pick(
            format!("{name} has no \"{ENTRY}\" entry to remove."),
            format!("{name} 中没有 \"{ENTRY}\"，无需移除。"),
        ),
    };
    let next = match outcome {
        Outcome::Removed | Outcome::Absent => String::new(),
        _ => language.pick(
            format!("Command: {command}\nNext: restart {name}, then paste a docs URL and ask about an API.\n"),
            format!("启动命令：{command}\n下一步：重启 {name}，然后粘贴文档地址并提问。\n"),
        ),
    };
    format!("{headline}\n{}{path}\n{next}", language.pick("File: ", "配置文件："))
}

fn list(language: Language) -> String {
    let row = |client: &Client| {
        let how = match client.kind {
            Kind::Edited(_) => language.pick("written and verified", "自动写入并核验"),
            Kind::Printed { .. } => language.pick("prints JSON to paste", "输出 JSON，手动粘贴"),
        };
        let aliases =
            if client.aliases.is_empty() { String::new() } else { format!(" ({})", client.aliases.join(", ")) };
        format!("{:<10}{:<26}{how}{aliases}\n", client.id, client.name)
    };
    CLIENTS.iter().map(row).collect()
}

/// For `doctor`: which clients have our entry, and at what version, as JSON and as text.
pub fn survey(language: Language) -> (Value, String) {
    let describe = |client: &Client| {
        let Kind::Edited(config) = &client.kind else { return None };
        let path = (config.path)()?;
        let found = config.read(&path).map(|(_, found)| found);
        let version = found.as_ref().ok().and_then(|found| found.as_ref()?.version());
        let (state, words) = match (&found, version) {
            (_, Some(version)) => ("configured", version),
            (Ok(None), _) => ("absent", language.pick("not set up", "未配置")),
            (Ok(Some(_)), _) => ("foreign", language.pick("the entry runs something else", "同名条目不属于本工具")),
            (Err(_), _) => ("unreadable", language.pick("the config cannot be read", "配置文件无法解析")),
        };
        let line = format!("{}: {words} ({})\n", client.name, path.display());
        Some((json!({"id": client.id, "state": state, "version": version, "file": path.to_string_lossy()}), line))
    };
    let (reports, text): (Vec<_>, String) = CLIENTS.iter().filter_map(describe).unzip();
    (reports.into(), text)
}
