//! The function that a project sends its requests through, as options of `generate`.

use super::bindings::Meaning;
use crate::client::options::CallShape;
use crate::syntax::OrderedMap;
use crate::text::wire_name;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Wrapper {
    /// `MODULE` or `MODULE#EXPORT`.
    request: String,
    shape: CallShape,
    is_javascript: bool,
    /// For a relative module: the folder that it is right for.
    out: Option<String>,
}

impl Wrapper {
    /// `file` is where it is imported.
    pub(super) fn new(client: Meaning, shape: CallShape, file: &str) -> Option<Self> {
        let Meaning::Import { module, export } = client else { return None };
        let mut request = [module].into_iter().chain(export).collect::<Vec<_>>().join("#");
        let out = module
            .starts_with('.')
            .then(|| format!("{}/generated", file.rsplit_once('/').map_or(".", |(folder, _)| folder)));
        if out.is_some() {
            request = format!("../{}", request.trim_start_matches("./"));
        }
        // The options are pasted into a shell.
        let is_plain = |text: &String| text.chars().all(|c| c.is_alphanumeric() || "@#~./_-".contains(c));
        (is_plain(&request) && out.as_ref().is_none_or(is_plain)).then_some(Self {
            request,
            shape,
            is_javascript: file.ends_with(".js") || file.ends_with(".jsx"),
            out,
        })
    }

    /// `base` is the prefix that the project's base URL holds.
    pub fn options(&self, base: Option<&str>) -> String {
        let mut words = Vec::from_iter(self.out.as_ref().map(|out| format!("--out {out}")));
        words.extend(self.is_javascript.then(|| "--js".into()));
        words.push(format!("--request \"{}\"", self.request));
        words.extend((self.shape != CallShape::default()).then(|| format!("--call {}", wire_name(&self.shape))));
        words.extend(
            base.filter(|base| base.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c)))
                .map(|base| format!("--base {base}")),
        );
        words.join(" ")
    }
}

/// If it has a fair share of all the `calls`.
pub(super) fn commonest(wrappers: &[Wrapper], calls: usize) -> Option<&Wrapper> {
    let mut counts = OrderedMap::<_, usize>::default();
    for wrapper in wrappers {
        *counts.entry(wrapper).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|(_, count)| *count)
        .filter(|(_, count)| count * 3 > calls)
        .map(|(wrapper, _)| wrapper)
}
