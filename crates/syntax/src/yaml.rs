//! YAML events to JSON text, by the 1.2 core schema plus merge keys.
//! Writing JSON straight from the events is fast, and keeps long integers and versions such as `1.10` as written.

use crate::emit::{close, push_number_or_string, push_string};
use crate::{Error, Result};
use granit_parser::{Event, Parser, ScalarStyle};
use rustc_hash::FxHashMap;

const MAX_ALIAS_BYTES: usize = 20 << 20;

/// A mapping or sequence that is still open.
#[derive(Debug)]
struct Frame {
    /// Where its bracket is in the output.
    start: usize,
    anchor: usize,
    next: Due,
    /// The members that `<<` brought in, as JSON text.
    merged: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Due {
    Element,
    Key,
    Value,
    MergeSource,
}

#[derive(Debug, Default)]
struct Transcriber {
    json: String,
    open: Vec<Frame>,
    anchors: FxHashMap<usize, String>,
    /// Bytes copied for anchors and aliases, which can multiply.
    copied: usize,
}

pub fn to_json(text: &str) -> Result<String> {
    let mut writer = Transcriber { json: String::with_capacity(text.len()), ..Transcriber::default() };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| invalid(&error.info(), error.marker().line()))?;
        writer.write(event).map_err(|fault| invalid(fault, span.start.line()))?;
    }
    Ok(if writer.json.is_empty() { "null".into() } else { writer.json })
}

fn invalid(fault: &str, line: usize) -> Error {
    Error::new(format!("This is neither JSON nor usable YAML: {fault}, at line {line}."))
}

type Progress = std::result::Result<(), &'static str>;

impl Transcriber {
    fn write(&mut self, event: Event) -> Progress {
        let start = self.json.len();
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. })
                    && tag.is_none_or(|tag| tag.core_suffix() != Some("str"));
                match self.open.last_mut() {
                    Some(frame) if frame.next == Due::Key && is_plain && value == "<<" => {
                        frame.next = Due::MergeSource;
                        return Ok(());
                    }
                    // An empty document, as after a closing `---`.
                    None if is_plain && matches!(&*value, "" | "~") => return Ok(()),
                    Some(Frame { next: Due::Key, .. }) => push_string(&value, &mut self.json),
                    _ if is_plain => push_plain(&value, &mut self.json),
                    _ => push_string(&value, &mut self.json),
                }
                self.finish(start, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                self.json.push_str(self.anchors.get(&anchor_id).ok_or("an alias lies inside the node that it names")?);
                self.count(self.json.len() - start)?;
                self.finish(start, 0)
            }
            Event::MappingStart { anchor_id, .. } => self.begin('{', Due::Key, anchor_id),
            Event::SequenceStart { anchor_id, .. } => self.begin('[', Due::Element, anchor_id),
            Event::MappingEnd { .. } => self.end('}'),
            Event::SequenceEnd { .. } => self.end(']'),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, bracket: char, next: Due, anchor: usize) -> Progress {
        self.open.push(Frame { start: self.json.len(), anchor, next, merged: String::new() });
        self.json.push(bracket);
        Ok(())
    }

    fn end(&mut self, bracket: char) -> Progress {
        let frame = self.open.pop().ok_or("a collection ends twice")?;
        // Merged members go first, so that the mapping's own win as later keys.
        if !frame.merged.is_empty() {
            self.json.insert_str(frame.start + 1, &frame.merged);
        }
        close(bracket, &mut self.json);
        self.finish(frame.start, frame.anchor)
    }

    /// Places the complete node that begins at `start` in its parent.
    fn finish(&mut self, start: usize, anchor: usize) -> Progress {
        if anchor != 0 {
            self.count(self.json.len() - start)?;
            self.anchors.insert(anchor, self.json[start..].to_owned());
        }
        let Some(frame) = self.open.last_mut() else {
            return if start == 0 { Ok(()) } else { Err("the text holds several documents") };
        };
        match frame.next {
            Due::Element => self.json.push(','),
            Due::Key => {
                if !self.json[start..].starts_with('"') {
                    let key = self.json.split_off(start);
                    // Quoting a key that holds quoted keys doubles its escapes at each level.
                    self.copied += key.len() * 2;
                    push_string(&key, &mut self.json);
                }
                self.json.push(':');
                frame.next = Due::Value;
            }
            Due::Value => {
                self.json.push(',');
                frame.next = Due::Key;
            }
            Due::MergeSource => {
                let members = merged_members(&self.json.split_off(start)).ok_or("`<<` is not given mappings")?;
                frame.merged.push_str(&members);
                frame.next = Due::Key;
            }
        }
        self.count(0)
    }

    fn count(&mut self, bytes: usize) -> Progress {
        self.copied += bytes;
        if self.copied > MAX_ALIAS_BYTES { Err("its aliases expand past the limit of 20 MiB") } else { Ok(()) }
    }
}

/// The members of one mapping or of a list of them, each followed by a comma. Earlier mappings win, so they go last.
fn merged_members(json: &str) -> Option<String> {
    let list = if json.starts_with('[') { json.to_owned() } else { format!("[{json}]") };
    let mappings: Vec<_> = sonic_rs::to_array_iter(list.as_str()).collect::<sonic_rs::Result<_>>().ok()?;
    let mut members = String::new();
    for mapping in mappings.iter().rev() {
        let inner = mapping.as_raw_str().strip_prefix('{')?.strip_suffix('}')?;
        members.extend([inner, if inner.is_empty() { "" } else { "," }]);
    }
    Some(members)
}

fn push_plain(word: &str, json: &mut String) {
    match word {
        "" | "~" | "null" | "Null" | "NULL" => json.push_str("null"),
        "true" | "True" | "TRUE" => json.push_str("true"),
        "false" | "False" | "FALSE" => json.push_str("false"),
        _ => push_number_or_string(word, json),
    }
}
