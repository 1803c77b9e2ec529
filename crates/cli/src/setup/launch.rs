//! The command in a client's entry, and whether it is one that some release of this package wrote.

use std::path::Path;
use swagger_docs_core::NAME;
use swagger_docs_core::VERSION;
use swagger_docs_core::error::{Code, Error, Result, Stage};

/// The entry's name in every client.
pub const ENTRY: &str = "swagger-docs";

const OPTIONS_WITH_VALUES: [&str; 8] =
    ["--registry", "--cache", "--userconfig", "--prefix", "--proxy", "--https-proxy", "--cafile", "--loglevel"];

#[derive(Clone, Debug, Default, PartialEq)]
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
        if let Some(position) = self.package_position() {
            return match self.args[position].strip_prefix(NAME)? {
                "" => Some("latest"),
                // `@npm:other`, `@file:…` and `@user/repo` install something else under our name.
                rest => rest.strip_prefix('@').filter(|version| is_registry_version(version)),
            };
        }
        match self.started()[..] {
            [binary] if program(binary) == NAME && Path::new(binary).is_absolute() => Some("local"),
            [node, script] if program(node) == "node" && is_our_old_script(Path::new(script)) => Some("local"),
            _ => None,
        }
    }

    /// `wanted`, by way of this entry's own npx and options, which may be the only ones that work for its user.
    pub fn upgraded(&self, wanted: &Self) -> Self {
        let Some((own, new)) = self.package_position().zip(wanted.package_position()) else { return wanted.clone() };
        let mut upgraded = self.clone();
        upgraded.args[own].clone_from(&wanted.args[new]);
        upgraded
    }

    /// The words without any `cmd /c` before them.
    fn started(&self) -> Vec<&str> {
        let words = self.words();
        let is_switch = |word: &&str| ["/c", "/d", "/s"].iter().any(|switch| word.eq_ignore_ascii_case(switch));
        let skipped = if program(&self.command) == "cmd" {
            1 + words[1..].iter().copied().take_while(is_switch).count()
        } else {
            0
        };
        words[skipped..].to_vec()
    }

    /// Of the last argument, if it is npx's package and only npx's options stand before it.
    fn package_position(&self) -> Option<usize> {
        let started = self.started();
        let [npx, options @ .., _] = &started[..] else { return None };
        let mut options = options.iter();
        while let Some(option) = options.next() {
            let name = option.split('=').next().unwrap_or_default();
            // These would run something else, under our name.
            if !name.starts_with('-') || ["-p", "--package", "-c", "--call"].contains(&name) {
                return None;
            }
            if OPTIONS_WITH_VALUES.contains(option) {
                options.next()?;
            }
        }
        (program(npx) == "npx").then(|| self.args.len() - 1)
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
