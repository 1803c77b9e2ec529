//! Finds a model by name, and the operations that use it.

use super::list::sorted;
use super::search::near_names;
use crate::document::{Document, Entry, Reach, Target};
use crate::error::{Code, Error, Result};
use crate::text::{clip, some_of, squash};

/// Takes the document's name for a model or, where only one model fits, the identifier that TypeScript shows for it.
pub fn find<'a>(document: &Document<'a>, name: &str) -> Result<Target<'a>> {
    let models = &document.references;
    if let Some(model) = models.model(name).or_else(|| models.model(name.rsplit('/').next()?)) {
        return Ok(model);
    }
    let (names, wanted) = (|| models.models().keys().copied(), squash(name));
    let mut fitting: Vec<_> = names().filter(|known| squash(known) == wanted).collect();
    if fitting.is_empty() {
        fitting.extend(names().filter(|known| squash(&without_packages(known)) == wanted));
    }
    if let Some(model) = fitting.first().filter(|_| fitting.len() == 1).and_then(|only| models.model(only)) {
        return Ok(model);
    }
    let near = if fitting.is_empty() { near_names(names(), name) } else { fitting };
    let offer = if near.is_empty() {
        "get_api_by_path names an operation's models.".into()
    } else {
        format!("Near it: {}.", some_of(&near, 10))
    };
    Err(Error::query(Code::ModelNotFound, format!("There is no model \"{}\". {offer}", clip(name, 200)))
        .detail("candidates", near))
}

/// `a.b.Page«a.b.User»` as `Page«User»`.
pub fn without_packages(name: &str) -> String {
    let words = name.split_inclusive(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_' | '-'));
    words
        .map(|word| {
            word.rsplit_once('.')
                .filter(|(_, last)| last.starts_with(char::is_alphabetic))
                .map_or(word, |(_, last)| last)
        })
        .collect()
}

/// The operations that take or return a model, however deep.
pub fn users<'a>(document: &'a Document<'a>, model: Target<'a>) -> Vec<&'a Entry<'a>> {
    let mut reach = Reach::new(document, |_| false);
    reach.mark_target(model.node, true);
    sorted(document.entries.iter().zip(reach.far()).filter_map(|(entry, uses)| uses.then_some(entry)))
}
