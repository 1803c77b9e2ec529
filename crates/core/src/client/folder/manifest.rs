//! What a folder remembers. This is stored data: every later release must read it.

use super::merge::versions_in;
use crate::client::naming::Names;
use crate::client::options::Settings;
use crate::client::selection::Selection;
use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 2;

/// Each choice and each function has a line of its own, so that two branches can add theirs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format: u32,
    pub options: Settings,
    pub selection: Selection,
    pub functions: Names,
}

impl Manifest {
    /// After a merge conflict, it has what either branch had.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut merged = Self::default();
        for version in versions_in(text) {
            let own: Self = serde_json::from_str(&version)?;
            merged.options = merged.options.over(own.options);
            for rule in own.selection.0 {
                if !merged.selection.0.contains(&rule) {
                    merged.selection.0.push(rule);
                }
            }
            for (label, name) in own.functions {
                merged.functions.entry(label).or_insert(name);
            }
        }
        Ok(merged)
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(&Self { format: FORMAT, ..self.clone() }).unwrap_or_default() + "\n"
    }
}

/// The format that a manifest's text says it has.
pub fn format_of(text: &str) -> Option<u64> {
    let versions = versions_in(text);
    let formats = versions
        .iter()
        .filter_map(|version| serde_json::from_str::<serde_json::Value>(version).ok()?["format"].as_u64());
    formats.max()
}
