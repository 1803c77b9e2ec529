//! What the setup commands and `doctor` say about clients.

use super::Effect;
use super::clients::{CLIENTS, Client, Handling};
use super::launch::{ENTRY, Launch};
use serde_json::{Value, json};
use std::path::Path;
use swagger_docs_core::model::redact::redact;
use swagger_docs_core::settings::Language;

pub(super) fn edited(outcome: Effect, client: &Client, path: &Path, launch: &Launch, language: Language) -> String {
    let name = client.name;
    let path = path.display();
    // The user's own options may hold a registry's password.
    let shown = |word: &str| if word.contains(['=', '/']) { redact(word) } else { word.into() };
    let command = launch.words().into_iter().map(shown).collect::<Vec<_>>().join(" ");
    let headline = match outcome {
        Effect::Added => {
            language.pick(format!("Added \"{ENTRY}\" to {name}."), format!("已为 {name} 添加 \"{ENTRY}\"。"))
        }
        Effect::Updated => {
            language.pick(format!("Updated \"{ENTRY}\" in {name}."), format!("已更新 {name} 中的 \"{ENTRY}\"。"))
        }
        Effect::Unchanged => language.pick(
            format!("{name} already has \"{ENTRY}\" as wanted."),
            format!("{name} 已配置好 \"{ENTRY}\"，无需修改。"),
        ),
        Effect::Removed => {
            language.pick(format!("Removed \"{ENTRY}\" from {name}."), format!("已从 {name} 移除 \"{ENTRY}\"。"))
        }
        Effect::Absent => language.pick(
            format!("{name} has no \"{ENTRY}\" entry to remove."),
            format!("{name} 中没有 \"{ENTRY}\"，无需移除。"),
        ),
    };
    let next = match outcome {
        Effect::Removed | Effect::Absent => String::new(),
        _ => language.pick(
            format!("Command: {command}\nNext: restart {name}, then paste a docs URL and ask about an API.\n"),
            format!("启动命令：{command}\n下一步：重启 {name}，然后粘贴文档地址并提问。\n"),
        ),
    };
    format!("{headline}\n{}{path}\n{next}", language.pick("File: ", "配置文件："))
}

pub(super) fn list(language: Language) -> String {
    let row = |client: &Client| {
        let how = match client.handling {
            Handling::Edited(_) => language.pick("written and verified", "自动写入并核验"),
            Handling::Printed { .. } => {
                language.pick("prints JSON, or edits with --write", "输出 JSON，或用 --write 写入")
            }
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
        let is_edited = matches!(client.handling, Handling::Edited(_));
        let path = (client.config.path)().filter(|path| is_edited || path.exists())?;
        let found = client.config.read(&path).map(|(_, found)| found);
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
