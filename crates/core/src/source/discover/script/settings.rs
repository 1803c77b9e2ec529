//! What the settings of the renderers say about documents.

use super::condense::Bulk;
use super::survey::Expr;
use super::values::Values;
use crate::source::discover::leads::{Lead, Leads};

#[derive(Debug)]
struct SettingsReader<'r, 'a> {
    values: &'r Values<'r, 'a>,
    leads: &'r mut Leads,
    /// Settings that are given as JSON text.
    json: Vec<String>,
}

/// Returns the settings that are given as JSON text.
pub fn read<'a>(values: &Values<'_, 'a>, leads: &mut Leads) -> Vec<String> {
    let survey = values.survey;
    let mut reader = SettingsReader { values, leads, json: Vec::new() };
    for arguments in &survey.renderer_calls {
        // `Redoc.init(url)`, but not `createApiReference("#app", settings)`.
        let first = arguments.first().and_then(|first| reader.address(first));
        reader.leads.add_document(first.filter(|lead| !lead.is_selector()));
        for argument in arguments {
            let groups = reader.groups(argument);
            reader.leads.add_groups(groups);
            reader.settings(argument);
        }
    }
    for value in &survey.document_values {
        let lead = reader.address(value);
        reader.leads.add_document(lead);
    }
    if reader.leads.listed_elsewhere.is_empty() {
        let mut lists = survey.lists.iter().map(|list| reader.groups(list));
        reader.leads.listed_elsewhere = lists.find(|groups| !groups.is_empty()).unwrap_or_default();
    }
    reader.json
}

impl<'a> SettingsReader<'_, 'a> {
    fn settings(&mut self, object: Expr<'a>) {
        let values = self.values;
        let members = values.members(object);
        self.json.extend(members.json);
        for (key, value) in members.entries {
            match &*key {
                "url" => self.leads.add_document(self.address(value)),
                "configUrl" => self.leads.configs.extend(self.address(value)),
                "urls" | "swaggerUrls" | "sources" => self.leads.add_groups(self.groups(value)),
                "spec" | "customOptions" | "swaggerOptions" | "options" | "config" | "configuration" => {
                    values.deeper(|| self.settings(value));
                }
                _ => {}
            }
        }
    }

    fn groups(&self, list: Expr<'a>) -> Vec<(String, Lead)> {
        let values = self.values;
        let read = |(index, entry): (usize, Expr<'a>)| {
            let entries = values.members(entry).entries;
            let member = |wanted: &str| entries.iter().find(|(key, _)| key == wanted).map(|(_, value)| *value);
            let name = ["name", "title", "slug"].into_iter().find_map(|key| values.text(member(key)?));
            let lead = member("url").and_then(|url| self.address(url)).or_else(|| self.content(member("content")?))?;
            Some((name.map_or_else(|| format!("API #{}", index + 1), |name| name.value), lead))
        };
        values.elements(list).into_iter().enumerate().filter_map(read).collect()
    }

    fn content(&self, value: Expr<'a>) -> Option<Lead> {
        match self.values.bulk(value) {
            Some(Bulk::Document(text)) => Some(Lead::Inline(text)),
            _ => self.values.text(value).map(|text| Lead::Inline(text.value)),
        }
    }

    fn address(&self, value: Expr<'a>) -> Option<Lead> {
        self.values.text(value).and_then(|text| Lead::written(text.value, text.is_computed))
    }
}
