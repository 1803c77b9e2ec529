//! One operation or model in full, as JSON or as pages of TypeScript.

use crate::call::{Format, Request};
use crate::error::Result;
use crate::query::field::Room;
use crate::render::typescript::TypeScript;
use crate::reply::{Answer, Body, Context, TypeScriptPage, cap};
use crate::warning::{Kind, Warning};
use serde::Serialize;

/// Something that has both forms.
pub trait Subject {
    type Json: Serialize + Send + Sync + 'static;

    fn typescript(&self) -> TypeScript;
    /// How many trees its JSON has.
    fn trees(&self) -> usize;
    fn json(&self, room: Room) -> JsonForm<Self::Json>;
    /// Cuts the lists of a JSON form down to `length`, and names them.
    fn truncate(json: &mut Self::Json, length: usize) -> &'static str;
}

pub struct JsonForm<T> {
    pub data: T,
    pub warnings: Vec<Warning>,
    /// Some tree ran out of room.
    pub is_cut: bool,
    /// The length of its longest list.
    pub breadth: usize,
}

#[derive(Serialize)]
struct Overflowing<T> {
    #[serde(flatten)]
    json: T,
    #[serde(flatten)]
    code: TypeScriptPage,
}

/// The JSON whole if it fits; else a page of TypeScript, and as much of the trees' first level as there is room for.
pub fn present<S: Subject>(context: &Context, request: &Request, subject: &S) -> Result<Answer> {
    let whole = |room, body| {
        let json = subject.json(room);
        (context.json(json.data, &json.warnings, body), json.is_cut)
    };
    if request.format == Format::Json && request.page() == 1 && !context.wants_text {
        return Ok(whole(Room::ample(subject.trees()), Body::Prose(String::new())).0);
    }
    let code = subject.typescript();
    let page = context.page_of_code(&code.code, request.page())?;
    if request.format != Format::Json {
        return context.fit([context.typescript(page, &code.warnings)]);
    }
    let body = || context.code(&page, &code.warnings);
    let Some(cap) = context.cap else { return Ok(whole(Room::ample(subject.trees()), body()).0) };

    // Each field is in the tree and in the flat list, and JSON is never shorter than TypeScript.
    let may_fit = request.page() == 1 && code.code.len() < cap;
    let uncut =
        may_fit.then(|| whole(Room { first_level_only: false, bytes: cap / 2 }, body())).filter(|(_, is_cut)| !is_cut);
    let overflowing = |json: JsonForm<S::Json>| {
        let warnings = [&[Kind::TreesCut.into()], &json.warnings[..]].concat();
        context.json(Overflowing { json: json.data, code: page.clone() }, &warnings, body())
    };
    let first_level = |bytes| subject.json(Room { first_level_only: true, bytes });
    let spare = cap.saturating_sub(page.typescript.len()) / subject.trees();
    let rooms = cap::halvings(spare).take_while(|bytes| *bytes >= 100).chain([0]);
    let lengths = std::iter::once_with(|| cap::halvings(first_level(0).breadth.min(512) * 2).skip(1)).flatten();
    let truncated = lengths.map(|shown| {
        let mut json = first_level(0);
        let lists = S::truncate(&mut json.data, shown);
        json.warnings = vec![Kind::ListCut { shown, total: json.breadth }.at(lists)];
        json
    });
    context.fit(
        uncut.map(|(answer, _)| answer).into_iter().chain(rooms.map(first_level).chain(truncated).map(overflowing)),
    )
}
