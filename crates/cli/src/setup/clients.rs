//! The table of MCP clients. To add one, add a row.

use super::launch::{ENTRY, Launch};
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct Client {
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    pub name: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    /// We edit its user-scope config. Its own `mcp add` would lose settings or write secrets out.
    Edited(Config),
    /// We print the entry, and where it goes.
    Printed { shape: Shape, places: &'static str, also: Option<(&'static str, Shape)> },
}

pub struct Config {
    pub path: fn() -> Option<PathBuf>,
    pub syntax: Syntax,
    /// Whether the client takes `<file>.lock` around its own writes.
    pub is_locked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// Passes on only the variables that `env_vars` names.
    CodexToml,
    /// Passes on every variable.
    ClaudeJson,
    /// Withholds secret-looking variables unless `env` refers to them. It may hold comments.
    GeminiJson,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Standard,
    VsCode,
    OpenCodeV1,
    OpenCodeV2,
}

const fn printed(places: &'static str) -> Kind {
    Kind::Printed { shape: Shape::Standard, places, also: None }
}

/// In `places`, `APP` stands for the system's folder of application settings.
pub const CLIENTS: [Client; 11] = [
    Client {
        id: "codex",
        aliases: &[],
        name: "Codex",
        kind: Kind::Edited(Config { path: codex_path, syntax: Syntax::CodexToml, is_locked: false }),
    },
    Client {
        id: "claude",
        aliases: &["claude-code"],
        name: "Claude Code",
        kind: Kind::Edited(Config { path: claude_path, syntax: Syntax::ClaudeJson, is_locked: true }),
    },
    Client {
        id: "gemini",
        aliases: &["gemini-cli"],
        name: "Gemini CLI",
        kind: Kind::Edited(Config { path: gemini_path, syntax: Syntax::GeminiJson, is_locked: false }),
    },
    Client {
        id: "vscode",
        aliases: &["vs-code", "copilot", "github-copilot"],
        name: "VS Code",
        kind: Kind::Printed {
            shape: Shape::VsCode,
            places: "APP/Code/User/mcp.json | .vscode/mcp.json",
            also: Some(("~/.copilot/mcp-config.json | .mcp.json", Shape::Standard)),
        },
    },
    Client { id: "cursor", aliases: &[], name: "Cursor", kind: printed("~/.cursor/mcp.json | .cursor/mcp.json") },
    Client { id: "windsurf", aliases: &[], name: "Windsurf (Devin Desktop)", kind: printed(WINDSURF_PLACES) },
    Client {
        id: "trae",
        aliases: &[],
        name: "Trae",
        kind: printed("Settings > MCP > Add > Manually | .trae/mcp.json"),
    },
    Client {
        id: "cline",
        aliases: &[],
        name: "Cline",
        kind: printed("~/.cline/data/settings/cline_mcp_settings.json"),
    },
    Client {
        id: "roo",
        aliases: &["roo-code"],
        name: "Roo Code",
        kind: printed(
            "APP/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json | .roo/mcp.json",
        ),
    },
    Client {
        id: "kiro",
        aliases: &["kiro-cli"],
        name: "Kiro",
        kind: printed("~/.kiro/settings/mcp.json | .kiro/settings/mcp.json"),
    },
    Client {
        id: "opencode",
        aliases: &["open-code"],
        name: "OpenCode",
        kind: Kind::Printed {
            shape: Shape::OpenCodeV2,
            places: "~/.config/opencode/opencode.json | opencode.json",
            also: Some(("OpenCode v1", Shape::OpenCodeV1)),
        },
    },
];

const WINDSURF_PLACES: &str = if cfg!(windows) {
    "APP/devin/mcp_config.json | .devin/mcp_config.json | ~/.codeium/windsurf/mcp_config.json (Windsurf)"
} else {
    "~/.config/devin/mcp_config.json | .devin/mcp_config.json | ~/.codeium/windsurf/mcp_config.json (Windsurf)"
};

pub fn find(name: &str) -> Option<&'static Client> {
    let name = name.to_ascii_lowercase();
    CLIENTS.iter().find(|client| client.id == name || client.aliases.contains(&name.as_str()))
}

pub fn on_this_system(places: &str) -> String {
    let folder = match std::env::consts::OS {
        "macos" => "~/Library/Application Support/",
        "windows" => "%APPDATA%/",
        _ => "~/.config/",
    };
    places.replace("APP/", folder)
}

impl Shape {
    pub fn of(self, launch: &Launch) -> Value {
        let (command, args, words) = (&launch.command, &launch.args, launch.words());
        match self {
            Self::Standard => json!({"mcpServers": {ENTRY: {"command": command, "args": args}}}),
            Self::VsCode => json!({"servers": {ENTRY: {"type": "stdio", "command": command, "args": args}}}),
            Self::OpenCodeV1 => json!({"mcp": {ENTRY: {"type": "local", "command": words, "enabled": true}}}),
            Self::OpenCodeV2 => {
                json!({"mcp": {"servers": {ENTRY: {"type": "local", "command": words, "codemode": false}}}})
            }
        }
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(Into::into)
}

fn codex_path() -> Option<PathBuf> {
    Some(folder_in("CODEX_HOME").or_else(|| Some(std::env::home_dir()?.join(".codex")))?.join("config.toml"))
}

fn claude_path() -> Option<PathBuf> {
    let custom = folder_in("CLAUDE_CONFIG_DIR");
    let legacy = custom.clone().or_else(|| Some(std::env::home_dir()?.join(".claude")))?.join(".config.json");
    if legacy.exists() { Some(legacy) } else { Some(custom.or_else(std::env::home_dir)?.join(".claude.json")) }
}

fn gemini_path() -> Option<PathBuf> {
    Some(folder_in("GEMINI_CLI_HOME").or_else(std::env::home_dir)?.join(".gemini").join("settings.json"))
}
