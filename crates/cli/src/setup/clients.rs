//! The table of MCP clients. To add one, add a row.

use super::shape::EntryForm;
use std::env::home_dir;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Client {
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub name: &'static str,
    pub handling: Handling,
    pub config: Config,
}

#[derive(Debug)]
pub enum Handling {
    /// We edit its user file, which has been proved on the real program. Its own `mcp add` would lose settings or write
    /// secrets out. One of these commands is on the PATH if it is installed.
    Edited(&'static [&'static str]),
    /// We print the entry, unless `--write` is given. It may also go into these places, or elsewhere in another shape.
    Printed { other_places: &'static str, also: Option<(&'static str, EntryForm)> },
}

#[derive(Debug)]
pub struct Config {
    pub path: fn() -> Option<PathBuf>,
    pub syntax: Syntax,
    pub shape: EntryForm,
    /// Whether it withholds secret-looking variables unless the entry's `env` refers to them.
    pub withholds_variables: bool,
    /// Whether it takes `<file>.lock` around its own writes.
    pub is_locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Toml,
    Json,
    JsonWithComments,
    /// With trailing commas too.
    Jsonc,
}

const fn config(syntax: Syntax, shape: EntryForm, path: fn() -> Option<PathBuf>) -> Config {
    Config { path, syntax, shape, withholds_variables: false, is_locked: false }
}

const fn standard(path: fn() -> Option<PathBuf>) -> Config {
    config(Syntax::Json, EntryForm::Standard, path)
}

const fn printed(other_places: &'static str) -> Handling {
    Handling::Printed { other_places, also: None }
}

pub const CLIENTS: [Client; 17] = [
    Client {
        id: "codex",
        aliases: &[],
        name: "Codex",
        handling: Handling::Edited(&["codex"]),
        config: config(Syntax::Toml, EntryForm::Standard, || Some(folder("CODEX_HOME", ".codex")?.join("config.toml"))),
    },
    Client {
        id: "claude",
        aliases: &["claude-code"],
        name: "Claude Code",
        handling: Handling::Edited(&["claude"]),
        config: Config { is_locked: true, ..config(Syntax::Json, EntryForm::Typed, claude_path) },
    },
    Client {
        id: "gemini",
        aliases: &["gemini-cli"],
        name: "Gemini CLI",
        handling: Handling::Edited(&["gemini"]),
        config: Config {
            withholds_variables: true,
            ..config(Syntax::JsonWithComments, EntryForm::Standard, gemini_path)
        },
    },
    Client {
        id: "qwen",
        aliases: &["qwen-code"],
        name: "Qwen Code",
        handling: Handling::Edited(&["qwen"]),
        config: config(Syntax::JsonWithComments, EntryForm::Standard, || {
            Some(folder("QWEN_HOME", ".qwen")?.join("settings.json"))
        }),
    },
    Client {
        id: "qoder",
        aliases: &["qodercli", "qoder-cli"],
        name: "Qoder CLI",
        handling: Handling::Edited(&["qodercli", "qoder"]),
        config: Config {
            withholds_variables: true,
            ..config(Syntax::JsonWithComments, EntryForm::Standard, qoder_path)
        },
    },
    Client {
        id: "codebuddy",
        aliases: &["codebuddy-code"],
        name: "CodeBuddy",
        handling: Handling::Edited(&["codebuddy", "cbc"]),
        config: config(Syntax::Jsonc, EntryForm::Typed, codebuddy_path),
    },
    Client {
        id: "kimi",
        aliases: &["kimi-code"],
        name: "Kimi Code",
        handling: Handling::Edited(&["kimi"]),
        config: standard(|| Some(folder("KIMI_CODE_HOME", ".kimi-code")?.join("mcp.json"))),
    },
    Client {
        id: "kilo",
        aliases: &["kilocode", "kilo-code"],
        name: "Kilo",
        handling: Handling::Edited(&["kilo", "kilocode"]),
        config: config(Syntax::Jsonc, EntryForm::OpenCodeV1, || json_or_jsonc("kilo")),
    },
    Client {
        id: "vscode",
        aliases: &["vs-code", "copilot", "github-copilot"],
        name: "VS Code",
        handling: Handling::Printed {
            other_places: ".vscode/mcp.json",
            also: Some(("~/.copilot/mcp-config.json | .mcp.json", EntryForm::Standard)),
        },
        config: config(Syntax::Jsonc, EntryForm::VsCode, || in_applications("Code/User/mcp.json")),
    },
    Client {
        id: "cursor",
        aliases: &[],
        name: "Cursor",
        handling: printed(".cursor/mcp.json"),
        config: config(Syntax::Jsonc, EntryForm::Standard, || at_home(".cursor/mcp.json")),
    },
    Client {
        id: "windsurf",
        aliases: &[],
        name: "Windsurf (Devin Desktop)",
        handling: printed(".devin/mcp_config.json"),
        config: standard(windsurf_path),
    },
    Client {
        id: "trae",
        aliases: &[],
        name: "Trae",
        handling: printed("Settings > MCP > Add > Manually | .trae/mcp.json"),
        config: standard(|| in_applications("Trae/User/mcp.json")),
    },
    Client {
        id: "trae-cn",
        aliases: &[],
        name: "Trae CN",
        handling: printed("Settings > MCP > Add > Manually | .trae/mcp.json"),
        config: standard(|| in_applications("Trae CN/User/mcp.json")),
    },
    Client {
        id: "cline",
        aliases: &[],
        name: "Cline",
        handling: printed(""),
        config: standard(|| {
            let data = variable("CLINE_DATA_DIR")
                .or(variable("CLINE_DIR").map(|own| own.join("data")))
                .or(at_home(".cline/data"));
            variable("CLINE_MCP_SETTINGS_PATH").or(data.map(|data| data.join("settings/cline_mcp_settings.json")))
        }),
    },
    Client {
        id: "roo",
        aliases: &["roo-code"],
        name: "Roo Code",
        handling: printed(".roo/mcp.json"),
        config: standard(|| {
            in_applications("Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json")
        }),
    },
    Client {
        id: "kiro",
        aliases: &["kiro-cli"],
        name: "Kiro",
        handling: printed(".kiro/settings/mcp.json"),
        config: config(Syntax::Jsonc, EntryForm::Standard, || at_home(".kiro/settings/mcp.json")),
    },
    Client {
        id: "opencode",
        aliases: &["open-code"],
        name: "OpenCode",
        handling: Handling::Printed {
            other_places: "opencode.json",
            also: Some(("OpenCode v1", EntryForm::OpenCodeV1)),
        },
        config: config(Syntax::Jsonc, EntryForm::OpenCodeV2, || json_or_jsonc("opencode")),
    },
];

pub fn find(name: &str) -> Option<&'static Client> {
    let name = name.to_ascii_lowercase();
    CLIENTS.iter().find(|client| client.id == name || client.aliases.contains(&name.as_str()))
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(Into::into)
}

fn under(mut folder: PathBuf, path: &str) -> PathBuf {
    folder.extend(path.split('/'));
    folder
}

fn at_home(path: &str) -> Option<PathBuf> {
    Some(under(home_dir()?, path))
}

/// The one that a variable names, or else the usual one at home.
fn folder(name: &str, usual: &str) -> Option<PathBuf> {
    variable(name).or_else(|| at_home(usual))
}

/// In the system's folder of application settings.
fn in_applications(path: &str) -> Option<PathBuf> {
    let applications = match std::env::consts::OS {
        "macos" => at_home("Library/Application Support"),
        "windows" => folder("APPDATA", "AppData/Roaming"),
        _ => folder("XDG_CONFIG_HOME", ".config"),
    };
    Some(under(applications?, path))
}

/// The first that exists, or else `usual`.
fn existing<const N: usize>(candidates: [PathBuf; N], usual: usize) -> Option<PathBuf> {
    candidates.iter().find(|path| path.exists()).or(candidates.get(usual)).cloned()
}

fn claude_path() -> Option<PathBuf> {
    let legacy = folder("CLAUDE_CONFIG_DIR", ".claude")?.join(".config.json");
    existing([legacy, variable("CLAUDE_CONFIG_DIR").or_else(home_dir)?.join(".claude.json")], 1)
}

fn gemini_path() -> Option<PathBuf> {
    Some(under(variable("GEMINI_CLI_HOME").or_else(home_dir)?, ".gemini/settings.json"))
}

fn qoder_path() -> Option<PathBuf> {
    Some(folder("QODER_CONFIG_DIR", ".qoder")?.join("settings.json"))
}

/// It reads only the first of these that exists, so a new file must not hide an older one.
fn codebuddy_path() -> Option<PathBuf> {
    let own = folder("CODEBUDDY_CONFIG_DIR", ".codebuddy")?;
    let legacy = variable("CODEBUDDY_CONFIG_DIR").or_else(home_dir)?.join(".codebuddy.json");
    existing([own.join(".mcp.json"), own.join("mcp.json"), legacy], 0)
}

fn windsurf_path() -> Option<PathBuf> {
    let current = if cfg!(windows) { in_applications("devin") } else { at_home(".config/devin") };
    let older = at_home(".codeium/windsurf")?;
    Some(existing([current?, older], 0)?.join("mcp_config.json"))
}

fn json_or_jsonc(name: &str) -> Option<PathBuf> {
    let own = folder("XDG_CONFIG_HOME", ".config")?.join(name);
    existing([own.join(format!("{name}.jsonc")), own.join(format!("{name}.json"))], 1)
}
