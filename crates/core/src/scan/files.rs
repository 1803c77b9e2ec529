//! The scripts of a folder: which files hold one, and their code.

use crate::error::{Error, Result};
use crate::text::clip;
use crate::warning::{Kind, Warning};
use oxc_span::SourceType;
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 9] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue"];
const MAX_FILE_BYTES: u64 = 512 << 10;
const MAX_FILES: usize = 200_000;
const MAX_NESTING: usize = 200;
const MINIFIED_LINE_BYTES: usize = 1000;

#[derive(Debug)]
pub struct Script {
    /// Its path, as sites show it.
    pub name: String,
    /// With the line numbers of its file.
    pub code: String,
    pub kind: SourceType,
}

pub fn is_source_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Without links, dependencies, hidden files and what git ignores.
pub fn under(root: &Path, warnings: &mut Vec<Warning>) -> Result<Vec<PathBuf>> {
    std::fs::metadata(root)
        .map_err(|error| Error::argument(format!("{} cannot be read: {error}.", clip(&shown(root), 200))))?;
    let mut walk = ignore::WalkBuilder::new(root);
    walk.require_git(false).git_global(false).filter_entry(|entry| entry.file_name() != "node_modules");
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_source_file(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            Err(error) => warnings.push(Kind::SkippedFile(clip(&error.to_string(), 300).into()).at("A folder")),
        }
        if files.len() > MAX_FILES {
            return Err(Error::argument(format!(
                "{} has more than {MAX_FILES} source files.",
                clip(&shown(root), 200)
            )));
        }
    }
    files.retain(|file| !file.to_string_lossy().ends_with(".d.ts"));
    files.sort();
    Ok(files)
}

/// From the working directory if it lies there, and with `/` on every system.
pub fn shown(file: &Path) -> String {
    let here = if file.is_absolute() { std::env::current_dir().unwrap_or_default() } else { ".".into() };
    file.strip_prefix(here).unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Script {
    /// An error is the reason for skipping it.
    pub fn read(file: &Path) -> Result<Self, String> {
        if std::fs::metadata(file).is_ok_and(|about| about.len() > MAX_FILE_BYTES) {
            return Err(format!("it is larger than {} KiB", MAX_FILE_BYTES >> 10));
        }
        let bytes = std::fs::read(file).map_err(|error| error.to_string())?;
        Self::new(shown(file), &encoding_rs::UTF_8.decode(&bytes).0)
    }

    pub fn new(name: String, text: &str) -> Result<Self, String> {
        let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let (code, language) =
            if extension == "vue" { scripts_of_component(text) } else { (text.to_owned(), &*extension) };
        let kind = match language {
            "ts" | "mts" | "cts" => SourceType::ts(),
            "tsx" => SourceType::tsx(),
            _ => SourceType::unambiguous().with_jsx(true),
        };
        if name.ends_with(".min.js")
            || code.len() / (memchr::memchr_iter(b'\n', code.as_bytes()).count() + 1) > MINIFIED_LINE_BYTES
        {
            return Err("it is minified".into());
        }
        if nesting(&code) > MAX_NESTING {
            return Err("it is nested too deeply".into());
        }
        Ok(Self { name, code, kind })
    }
}

fn nesting(code: &str) -> usize {
    let step = |depth: &mut usize, byte| {
        match byte {
            b'(' | b'[' | b'{' => *depth += 1,
            b')' | b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    };
    code.bytes().scan(0, step).max().unwrap_or_default()
}

/// The `<script>` blocks of a Vue component on their own lines, and their language.
fn scripts_of_component(mut text: &str) -> (String, &'static str) {
    let mut code = String::new();
    let mut language = "js";
    while let Some((start, length)) = script_tag(text) {
        let (before, rest) = text.split_at(start + length);
        let is_written = |name: &&str| {
            ['"', '\''].iter().any(|quote| before[start..].contains(&format!("lang={quote}{name}{quote}")))
        };
        language = ["ts", "tsx"].into_iter().find(is_written).unwrap_or(language);
        code.extend(before.matches('\n'));
        let (script, after) =
            if before.ends_with("/>") { ("", rest) } else { rest.split_once("</script>").unwrap_or((rest, "")) };
        code.extend([script, ";"]);
        text = after;
    }
    (code, language)
}

/// Where the next such tag starts, and its length. An attribute may hold `>`, as in `generic="T extends A<B>"`.
fn script_tag(text: &str) -> Option<(usize, usize)> {
    let is_block = |start: &usize| {
        matches!(text[..*start].trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n' | '>'))
    };
    let start = text.match_indices("<script").map(|(start, _)| start).find(is_block)?;
    let mut is_quoted = false;
    let end = text[start..].find(|c| {
        is_quoted ^= c == '"';
        c == '>' && !is_quoted
    })?;
    Some((start, end + 1))
}
