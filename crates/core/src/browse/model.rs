//! Finds a model by name, and the operations that use it.

use super::Found;
use crate::error::{Code, Error, Result};
use crate::listing::sorted;
use crate::model::{Document, Entry, Generics, Model, Reach, names};
use crate::search::{meant_names, near_names};
use crate::text::{clip, is_alike, some_of, unescaped};

/// Takes the document's name for a model, the identifier that TypeScript shows for it, or words that only it has.
pub fn find<'a>(document: &Document<'a>, typed: &str) -> Result<Found<Model<'a>>> {
    let references = &document.references;
    let name = unescaped(typed.trim());
    let by_name = || [typed, &name, name.rsplit('/').next()?].into_iter().find_map(|name| references.model(name));
    // The identifier comes first, so that a name from an answer never leads to another model.
    if let Some(model) = references.names().model(&name).or_else(by_name) {
        return Ok(Found::exactly(model));
    }
    let (stem, _) = name.split_once('<').unwrap_or((&name, ""));
    let all = || references.models().map(|model| model.name);
    let mut fitting: Vec<_> =
        all().filter(|known| is_alike(known, &name) || is_alike(&names::short(known), &name)).collect();
    if fitting.is_empty() {
        if let Some(generic) = Generics::default().named(&document.graph(), stem) {
            return Ok(Found::by(generic.template, format!("an instance of the generic {}", generic.identifier)));
        }
        fitting = meant_names(all(), &name);
    }
    if let [only] = fitting[..]
        && let Some(model) = references.model(only)
    {
        return Ok(Found::by(model, "the only model with such a name"));
    }
    fitting.sort_by_key(|name| (name.len(), *name));
    fitting.truncate(10);
    let near = if fitting.is_empty() { near_names(all(), &name) } else { fitting };
    let reason = format!("There is no model \"{}\".", clip(&name, 200));
    let error = if near.is_empty() {
        let error = Error::query(Code::ModelNotFound, reason);
        error.advise("get_api_by_path names an operation's models.", "The show command names an operation's models.")
    } else {
        Error::query(Code::ModelNotFound, format!("{reason} Near it: {}.", some_of(&near, 10)))
    };
    Err(error.detail("candidates", near))
}

/// The operations that take or return a model, however deep.
pub fn users<'d, 'a>(document: &'d Document<'a>, model: Model<'a>) -> Vec<&'d Entry<'a>> {
    let mut reach = Reach::new(document, |_| false);
    reach.mark_model(model.node, true);
    sorted(document.entries.iter().zip(reach.far()).filter_map(|(entry, uses)| uses.then_some(entry)))
}
