//! Where our entry stands in a JSON config, and what it looks like.

use super::launch::{ENTRY, Launch};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryForm {
    Standard,
    /// The standard one with `"type": "stdio"`.
    Typed,
    VsCode,
    OpenCodeV1,
    OpenCodeV2,
}

impl EntryForm {
    /// The keys that lead to the object of servers.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Standard | Self::Typed => &["mcpServers"],
            Self::VsCode => &["servers"],
            Self::OpenCodeV1 => &["mcp"],
            Self::OpenCodeV2 => &["mcp", "servers"],
        }
    }

    /// Whether `command` holds the arguments too.
    pub fn is_one_list(self) -> bool {
        matches!(self, Self::OpenCodeV1 | Self::OpenCodeV2)
    }

    pub fn entry(self, launch: &Launch) -> Value {
        let Launch { command, args } = launch;
        match self {
            Self::Standard => json!({"command": command, "args": args}),
            Self::Typed | Self::VsCode => json!({"type": "stdio", "command": command, "args": args}),
            Self::OpenCodeV1 => json!({"type": "local", "command": launch.words(), "enabled": true}),
            Self::OpenCodeV2 => json!({"type": "local", "command": launch.words(), "codemode": false}),
        }
    }

    /// A whole config with only our entry.
    pub fn config(self, launch: &Launch) -> Value {
        self.keys().iter().rfold(json!({ENTRY: self.entry(launch)}), |inner, key| json!({*key: inner}))
    }

    /// An entry that is not a plain command reads as an empty command, which is not ours.
    pub fn launch_in(self, entry: &Value) -> Launch {
        let is_local = entry.get("type").is_none_or(|kind| kind == "stdio" || kind == "local");
        let mut words = if self.is_one_list() { entry["command"].clone() } else { json!([entry["command"]]) };
        if let (Some(words), Some(args)) = (words.as_array_mut(), entry.get("args")) {
            words.extend(args.as_array().cloned().unwrap_or(vec![Value::Null]));
        }
        match serde_json::from_value::<Vec<String>>(words).as_deref() {
            Ok([command, args @ ..]) if is_local && entry.get("url").or(entry.get("httpUrl")).is_none() => {
                Launch { command: command.clone(), args: args.to_vec() }
            }
            _ => Launch::default(),
        }
    }
}
