//! The command in a client's entry, and whether it is one that some release of this package wrote.

use std::path::Path;
use swagger_docs_core::error::{Code, Error, Result, Stage};
use swagger_docs_core::{NAME, VERSION};

/// The entry's name in every client.
pub const ENTRY: &str = "swagger-docs";

#[derive(Clone, Default, PartialEq)]
pub struct Launch {
    pub command: String,
    pub args: Vec<String>,
}

impl Launch {
    pub fn published() -> Self {
        Self { command: "npx".into(), args: vec!["--yes".into(), format!("{NAME}@{VERSION}")] }
    }

    pub fn local() -> Result<Self> {
        let command = std::env::current_exe().ok().and_then(|path| path.into_os_string().into_string().ok());
        let launch =
            command.map(|command| Self { command, args: Vec::new() }).filter(|launch| launch.version().is_some());
        launch.ok_or_else(|| {
            Error::new(
                Code::ClientCommandFailed,
                Stage::ClientSetup,
                format!("--local needs this binary to be named {NAME}."),
            )
        })
    }

    pub fn words(&self) -> Vec<&str> {
        [&self.command].into_iter().chain(&self.args).map(String::as_str).collect()
    }

    /// The version that it runs, or `local`, if it is ours.
    pub fn version(&self) -> Option<&str> {
        let words = self.words();
        let words = match &words[..] {
            [shell, "/c" | "/C", rest @ ..] if program(shell) == "cmd" => rest,
            all => all,
        };
        match *words {
            [npx, "--yes" | "-y", package] if program(npx) == "npx" => match package.strip_prefix(NAME)? {
                "" => Some("latest"),
                // `@npm:other`, `@file:…` and `@user/repo` install something else under our name.
                rest => rest.strip_prefix('@').filter(|version| is_registry_version(version)),
            },
            [binary] if program(binary) == NAME && Path::new(binary).is_absolute() => Some("local"),
            [node, script] if program(node) == "node" && is_our_old_script(Path::new(script)) => Some("local"),
            _ => None,
        }
    }
}

fn program(command: &str) -> &str {
    let file = command.rsplit(['/', '\\']).next().unwrap_or_default();
    [".exe", ".cmd"].iter().find_map(|extension| file.strip_suffix(extension)).unwrap_or(file)
}

fn is_registry_version(text: &str) -> bool {
    let is_archive = [".tgz", ".tar", ".gz"].iter().any(|extension| text.ends_with(extension));
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && !is_archive
        && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-+".contains(c))
}

/// What `setup --local` of 0.1.x registered.
fn is_our_old_script(script: &Path) -> bool {
    let package = || {
        serde_json::from_slice::<serde_json::Value>(
            &std::fs::read(script.parent()?.parent()?.join("package.json")).ok()?,
        )
        .ok()
    };
    script.is_absolute()
        && script.ends_with("dist/index.js")
        && package().is_some_and(|package| package["name"] == NAME)
}
