//! Builds answers, and picks the fullest that fits.

use super::cap::{self, halvings};
use super::envelope::{Answer, Body, Envelope, SourceForm};
use super::source::Source;
use crate::error::{Code, Error, Result};
use crate::listing::pages;
use crate::listing::{Paginated, Pagination, Paging};
use crate::settings::{self, Language};
use crate::text::unlinked;
use crate::warning::{Kind, Warning};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Json,
    Text,
    TypeScript,
}

/// What a call knows before its question is answered.
#[derive(Clone, Debug)]
pub struct Context {
    pub source: Source,
    pub language: Language,
    pub format: Format,
    pub warnings: Vec<Warning>,
    /// The most bytes that either representation may take.
    pub cap: Option<usize>,
    /// JavaScript has no use for the text.
    pub wants_text: bool,
    /// For code, which holds no host.
    pub api_origins: Vec<String>,
    /// How the subject of the answer was found, unless exactly.
    pub matched_by: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TypeScriptPage {
    pub typescript: String,
    pub pagination: Pagination,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextPage {
    pub text: String,
    pub pagination: Pagination,
}

/// Any answer's data, with how its subject was found.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Matched<T> {
    #[serde(flatten)]
    data: T,
    matched_by: String,
}

trait Data: Serialize + Send + Sync + 'static {}
impl<T: Serialize + Send + Sync + 'static> Data for T {}

impl Context {
    /// An answer in the JSON form.
    pub fn json(&self, data: impl Serialize + Send + Sync + 'static, warnings: &[Warning], body: Body) -> Answer {
        self.answer(SourceForm::Full(self.source.clone()), self.source.notice(self.language), data, warnings, body)
    }

    pub fn text(&self, page: TextPage, warnings: &[Warning]) -> Answer {
        let warnings = with_next_page(warnings, page.pagination);
        let body = self.prose(|| page.text.clone());
        self.short(page, &warnings, body)
    }

    pub fn typescript(&self, page: TypeScriptPage, warnings: &[Warning]) -> Answer {
        let body = self.code(&page, warnings);
        let warnings = with_next_page(warnings, page.pagination);
        self.short(page, &warnings, body)
    }

    /// A page of a list in the form that was asked for: the data itself, or the text that `describe` makes of it.
    pub fn json_or_text<D: Serialize + Send + Sync + 'static>(
        &self,
        data: D,
        pagination: Pagination,
        warnings: &[Warning],
        describe: impl FnOnce(&D) -> String,
    ) -> Answer {
        if self.format != Format::Json {
            return self.text(TextPage { text: describe(&data), pagination }, warnings);
        }
        // The warnings of the JSON form do not mention further pages, so its text does.
        let body = self.prose(|| match next_page(pagination) {
            Some(next_page) => format!("{}{next_page}\n", describe(&data)),
            None => describe(&data),
        });
        self.json(data, warnings, body)
    }

    fn prose(&self, write: impl FnOnce() -> String) -> Body {
        Body::Prose(if self.wants_text { write() } else { String::new() })
    }

    pub fn code(&self, page: &TypeScriptPage, warnings: &[Warning]) -> Body {
        Body::Code(page.typescript.clone(), [&self.warnings, &with_next_page(warnings, page.pagination)[..]].concat())
    }

    /// One of the pages that the cap cuts code into.
    pub fn page_of_code(&self, code: &str, page: usize) -> Result<TypeScriptPage> {
        let pages = self.cap.map_or(vec![code], |cap| pages::of_code(code, cap::code_page_bytes(cap)));
        let typescript = (*page_among(&pages, page)?).into();
        Ok(TypeScriptPage { typescript, pagination: Paging { page, size: 1 }.of(pages.len()) })
    }

    /// The first attempt that fits. Each should be smaller than the one before, and say what it lacks.
    pub fn fit(&self, attempts: impl IntoIterator<Item = Answer>) -> Result<Answer> {
        for mut answer in attempts {
            let Some(cap) = self.cap else { return Ok(answer) };
            // Warnings may take a quarter of the reply before they crowd out what they are about.
            if answer.is_within(cap) || answer.abridge_warnings(cap / 4) && answer.is_within(cap) {
                return Ok(answer);
            }
        }
        let message = format!(
            "Not even the shortest form of this answer fits in one reply. Ask for less, or raise {}.",
            settings::MAX_REPLY_BYTES
        );
        Err(Error::query(Code::ResponseTooLarge, message))
    }

    /// The last resort for a list: attempts with ever fewer of the page's items.
    pub fn fewer_items<T: Clone>(page: Paginated<T>) -> impl Iterator<Item = (Paginated<T>, Warning)> {
        halvings(page.items.len()).map(move |shown| {
            let warning = Kind::ListCut { shown, total: page.items.len() }.at("items of this page");
            (Paginated { items: page.items[..shown].to_vec(), pagination: page.pagination }, warning)
        })
    }

    /// The only attempt, or those with fewer items.
    pub fn fit_list<T: Clone>(
        &self,
        page: Paginated<T>,
        warnings: &[Warning],
        answer: impl Fn(Paginated<T>, &[Warning]) -> Answer,
    ) -> Result<Answer> {
        let fewer = Self::fewer_items(page.clone()).map(|(page, cut)| answer(page, &[&[cut], warnings].concat()));
        self.fit([answer(page, warnings)].into_iter().chain(fewer))
    }

    fn short(&self, data: impl Data, warnings: &[Warning], body: Body) -> Answer {
        let source = SourceForm::Short(self.source.short(&self.api_origins));
        self.answer(source, self.source.short_notice(self.language), data, warnings, body)
    }

    fn answer(
        &self,
        source: SourceForm,
        source_notice: String,
        data: impl Data,
        warnings: &[Warning],
        body: Body,
    ) -> Answer {
        let data: Box<dyn erased_serde::Serialize + Send + Sync> = match self.matched_by.clone() {
            Some(matched_by) => Box::new(Matched { data, matched_by }),
            None => Box::new(data),
        };
        let mut footer = Vec::new();
        if self.wants_text {
            footer.extend(self.matched_by.iter().map(|how| format!("Matched by {}", unlinked(how))));
            footer.extend(self.api_origins.iter().map(|origin| format!("Served at {origin}")));
            footer.push(self.source.notice(self.language));
        }
        let caveats = [&self.warnings, warnings].concat().into();
        Answer { envelope: Envelope { source, source_notice, data, caveats }, body, footer }
    }
}

fn next_page(Pagination { page, total_pages: pages, .. }: Pagination) -> Option<Warning> {
    (page < pages).then(|| Kind::MorePages { page, pages }.into())
}

/// An answer with more pages is not complete.
fn with_next_page(warnings: &[Warning], pagination: Pagination) -> Vec<Warning> {
    next_page(pagination).into_iter().chain(warnings.iter().cloned()).collect()
}

/// `page` counts from 1.
pub fn page_among<T>(pages: &[T], page: usize) -> Result<&T> {
    let past_the_end =
        || Error::query(Code::InvalidCliArgument, format!("page is {page}, but the last page is {}.", pages.len()));
    pages.get(page.saturating_sub(1)).ok_or_else(past_the_end)
}
