//! Checks a call's arguments, in the same way for MCP, JavaScript and the terminal.

use crate::error::{Error, Result};
use crate::query::list::Paging;
use serde_json::{Map, Value};

const DEFAULT_PAGE_SIZE: usize = 20;
pub const MAX_PAGE_SIZE: usize = 100;
const MAX_TEXT_BYTES: usize = 8192;

pub type JsonObject = Map<String, Value>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    TypeScript,
}

pub struct Arguments<'a>(pub &'a JsonObject);

impl<'a> Arguments<'a> {
    /// Models send `null` or `""` for an argument that they mean to leave out.
    fn given(&self, name: &str) -> Option<&'a Value> {
        self.0.get(name).filter(|value| !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty()))
    }

    pub fn optional(&self, name: &str) -> Result<Option<&'a str>> {
        let text = |value: &'a Value| match value.as_str() {
            Some(text) if text.len() <= MAX_TEXT_BYTES => Ok(text),
            Some(_) => Err(Error::argument(format!("{name} is longer than {MAX_TEXT_BYTES} bytes."))),
            None => Err(Error::argument(format!("{name} must be a string."))),
        };
        self.given(name).map(text).transpose()
    }

    pub fn required(&self, name: &str) -> Result<&'a str> {
        self.optional(name)?.ok_or_else(|| Error::argument(format!("{name} is required.")))
    }

    /// In upper case. OpenAPI 3.2 allows any method, so only the form is checked.
    pub fn method(&self) -> Result<Option<String>> {
        match self.optional("method")?.map(str::trim) {
            Some(method) if !method.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b)) => {
                Err(Error::argument("method must be an HTTP method, such as GET."))
            }
            method => Ok(method.map(str::to_ascii_uppercase)),
        }
    }

    pub fn paging(&self) -> Result<Paging> {
        Ok(Paging {
            page: self.count("page", 1, u32::MAX as usize)?,
            size: self.count("pageSize", DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE)?,
        })
    }

    pub fn format(&self) -> Result<Format> {
        Ok(if self.is_second("format", ["json", "typescript"])? { Format::TypeScript } else { Format::Json })
    }

    pub fn wants_full_detail(&self) -> Result<bool> {
        self.is_second("detailLevel", ["summary", "full"])
    }

    fn is_second(&self, name: &str, [default, other]: [&str; 2]) -> Result<bool> {
        match self.optional(name)? {
            Some(value) if value != default && value != other => {
                Err(Error::argument(format!("{name} must be \"{default}\" or \"{other}\".")))
            }
            value => Ok(value == Some(other)),
        }
    }

    fn count(&self, name: &str, default: usize, most: usize) -> Result<usize> {
        let Some(value) = self.given(name) else { return Ok(default) };
        let whole = value.as_f64().filter(|number| number.fract() == 0.0 && (1.0..=most as f64).contains(number));
        whole
            .map(|number| number as usize)
            .ok_or_else(|| Error::argument(format!("{name} must be a whole number from 1 to {most}.")))
    }
}
