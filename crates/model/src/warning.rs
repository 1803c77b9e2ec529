//! What an answer lacks, as values with a kind and a place. This is the only place that words them.

use crate::text::{clip, some_of};
use serde::{Serialize, Serializer};
use std::fmt::{Display, Formatter};

/// Why a schema is not described in full.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gap {
    /// A reference that leads nowhere, to another file, or round in a circle.
    Missing(String),
    External(String),
    Circular(String),
    /// A discriminator's value, and why the model that it selects cannot be read.
    Unmapped(String, Box<Gap>),
    /// The call has done all the work that it may.
    OverBudget,
    /// A keyword that cannot be read.
    Malformed(String),
    /// A keyword that makes fields depend on a value.
    Conditional(String),
    /// Its parts allow no value.
    Contradiction,
    /// Its declarations allow no value together, so the last was taken alone.
    Overridden,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    /// What it is about, such as a field's path. Empty for the answer as a whole.
    pub place: String,
    /// What the place lies in, outermost first: a group, an operation, a response.
    pub owners: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    // Finding and decoding the document.
    FoundByConvention,
    Garbled,
    UnusedGroup,
    GroupFailed(String),
    NoPaths,
    ExternalPaths(Vec<String>),
    MalformedPaths(Vec<String>),

    // Links and look-ups.
    StaleLink,
    AmbiguousLink,
    Twins(Vec<String>),
    NotFound(String),
    WeakSearch { is_empty: bool, in_terminal: bool },

    // An operation.
    Malformed,
    Unreadable(Gap),
    OperationTooLarge,
    UndeclaredPathParameter,
    UndefinedScheme,
    NoResponses,
    LikelyUpload,
    Unplaced,

    // A schema.
    Incomplete(Gap),
    NotCompared(Gap),
    NotChecked(Gap),
    ReEnters(String),
    TooDeep(usize),
    Map,

    // A generated client.
    SecondBody,
    BodyOfGet,
    UnnamedUpload,
    NestedList,
    NotWrapped(Vec<String>),
    Orphan,
    UnreadableBaseline,
    Unlisted,
    ChoiceGone,
    WholeDocumentKept,

    // Source code.
    SkippedFile(String),
    UnresolvedCalls(Vec<String>),

    // The size of the answer.
    FieldsCut,
    TreesCut,
    ItemsShortened,
    ProseCut,
    ListCut { shown: usize, total: usize },
    MorePages { page: usize, pages: usize },
    NextModels(Vec<String>),
    More(usize),
}

impl Gap {
    fn may_hide_a_change(&self) -> bool {
        match self {
            Self::Unmapped(_, gap) => gap.may_hide_a_change(),
            other => matches!(other, Self::External(_) | Self::OverBudget),
        }
    }

    /// Whether part of the schema is unknown. Declarations that contradict each other have at least been read.
    pub fn hides_something(&self) -> bool {
        !matches!(self, Self::Overridden | Self::Contradiction)
    }
}

impl Kind {
    /// Whether a part of an operation was left out.
    pub fn is_skipped_part(&self) -> bool {
        matches!(self, Self::Malformed | Self::Unreadable(_) | Self::OperationTooLarge)
    }

    /// Whether a part may have changed without a comparison seeing it. A reference that dangles has nothing to change.
    pub fn may_hide_a_change(&self) -> bool {
        match self {
            Self::NotCompared(gap) | Self::Unreadable(gap) => gap.may_hide_a_change(),
            other => matches!(other, Self::ExternalPaths(_) | Self::OperationTooLarge),
        }
    }

    pub fn at(self, place: impl Into<String>) -> Warning {
        Warning { place: place.into(), owners: Vec::new(), kind: self }
    }
}

impl From<Kind> for Warning {
    fn from(kind: Kind) -> Self {
        kind.at("")
    }
}

impl Warning {
    pub fn within(mut self, owner: impl Into<String>) -> Self {
        self.owners.insert(0, owner.into());
        self
    }
}

/// Keeps the first warnings and counts the rest: a tangled document has thousands.
pub fn abridged(mut warnings: Vec<Warning>, limit: usize) -> Vec<Warning> {
    if warnings.len() > limit + 1 {
        let more = warnings.len() - limit;
        warnings.truncate(limit);
        warnings.push(Kind::More(more).into());
    }
    warnings
}

impl Display for Gap {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Missing(reference) => write!(f, "{reference} is not in the document"),
            Self::External(reference) => {
                write!(f, "{reference} is in another file, which is not read: bundle the document")
            }
            Self::Circular(reference) => write!(f, "{reference} is defined by itself"),
            Self::Unmapped(tag, gap) => write!(f, "the tag \"{}\" selects no model, since {gap}", clip(tag, 100)),
            Self::OverBudget => write!(f, "expanding it passes the limit of one call"),
            Self::Malformed(keyword) => write!(f, "its \"{keyword}\" is malformed or unknown and was skipped"),
            Self::Conditional(keyword) => write!(f, "its \"{keyword}\" is given as written, not expanded into fields"),
            Self::Contradiction => write!(f, "its parts contradict each other, so no value fits"),
            Self::Overridden => write!(f, "its declarations contradict each other, so the last was taken"),
        }
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        for owner in &self.owners {
            write!(f, "{}: ", clip(owner, 200))?;
        }
        let place = clip(&self.place, 300);
        match &self.kind {
            Kind::FoundByConvention => {
                write!(f, "The page does not name its document: {place} was found by convention.")
            }
            Kind::Garbled => write!(
                f,
                "Some bytes are not valid in the document's encoding and read as \u{fffd}. Save it as UTF-8, or \
                 declare its charset."
            ),
            Kind::UnusedGroup => {
                write!(f, "There is no group \"{place}\": the only document at this address was read.")
            }
            Kind::GroupFailed(error) => write!(f, "Group \"{place}\" was not read: {error}"),
            Kind::NoPaths => write!(f, "The document has no \"paths\": it may be cut short."),
            Kind::ExternalPaths(paths) => write!(
                f,
                "These paths are in other files, which are not read; bundle the document into one file to see them: {}.",
                some_of(paths, 30)
            ),
            Kind::MalformedPaths(paths) => {
                write!(f, "Malformed operations were skipped under: {}.", some_of(paths, 30))
            }

            Kind::StaleLink => write!(f, "The link names {place}, which the live docs do not have."),
            Kind::AmbiguousLink => write!(f, "Several operations match the link's \"{place}\"."),
            Kind::Twins(others) => write!(
                f,
                "The link opens {place} in the docs page, but its category and id are also those of {}.",
                some_of(others, 5)
            ),
            Kind::NotFound(reason) => write!(f, "{place} is left out. {reason}"),
            Kind::WeakSearch { is_empty, in_terminal } => {
                let finding = if *is_empty { "Nothing matches" } else { "No hit matches well" };
                let outline = if *in_terminal { "the outline command" } else { "get_api_category with category \"*\"" };
                write!(f, "{finding}. Try 2 to 4 keywords in the document's language, or list all with {outline}.")
            }

            Kind::Malformed => write!(f, "{place} is malformed and was skipped."),
            Kind::Unreadable(gap) => write!(f, "{place} was skipped: {gap}."),
            Kind::OperationTooLarge => write!(f, "What follows passes the limit of one operation and was skipped."),
            Kind::UndeclaredPathParameter => {
                write!(f, "The path parameter \"{place}\" is not declared, so its type is unknown.")
            }
            Kind::UndefinedScheme => write!(f, "The security scheme \"{place}\" is required but not defined."),
            Kind::NoResponses => write!(f, "The operation declares no response."),
            Kind::Unplaced => write!(f, "The parameter \"{place}\" does not say where it goes. The query is assumed."),
            Kind::LikelyUpload => {
                write!(f, "The parameter \"{place}\" is most likely an upload: a file in a multipart/form-data body.")
            }

            Kind::Incomplete(gap) => write!(f, "{place} is not fully described: {gap}."),
            Kind::NotCompared(gap) => write!(f, "{place} is not fully compared: {gap}."),
            Kind::NotChecked(gap) => write!(f, "{place} is not fully checked: {gap}."),
            Kind::ReEnters(model) => write!(f, "{place} re-enters {}.", clip(model, 200)),
            Kind::TooDeep(levels) => write!(f, "{place} is more than {levels} levels deep."),
            Kind::Map => write!(f, "{place} is a map: its keys are not in the document."),

            Kind::SecondBody => write!(f, "A request has one body, so \"{place}\" is left out."),
            Kind::BodyOfGet => {
                write!(f, "It is documented with a body, which browsers refuse to send with this method.")
            }
            Kind::UnnamedUpload => {
                write!(f, "The document lost the name of its upload's field. It is usually \"file\".")
            }
            Kind::NestedList => {
                write!(f, "\"{place}\" is a list of lists. Its inner lists are sent as JSON, which may be wrong.")
            }
            Kind::NotWrapped(operations) => {
                write!(
                    f,
                    "These answers have no field \"{place}\", so they are typed whole, as the request function must return them: {}.",
                    some_of(operations, 8)
                )
            }
            Kind::Orphan => write!(f, "{place} is no longer generated. It has been edited, so it was left in place."),
            Kind::Unlisted => write!(
                f,
                "{place} was generated, but this folder does not remember choosing it. Add its category again, or delete it."
            ),
            Kind::ChoiceGone => {
                write!(f, "The folder remembers {place}, which the document no longer has. --drop forgets it.")
            }
            Kind::WholeDocumentKept => write!(
                f,
                "{place} is no longer used. Delete it unless it is your own file: it holds the whole API, with its hosts \
                 and any credentials in its examples."
            ),
            Kind::UnreadableBaseline => write!(f, "The saved document cannot be read, so no changes are reported."),

            Kind::SkippedFile(reason) => write!(f, "{place} was skipped: {reason}."),
            Kind::UnresolvedCalls(sites) => write!(
                f,
                "These calls may use any operation, since their URLs could not be worked out: {}.",
                some_of(sites, 10)
            ),

            Kind::FieldsCut => write!(f, "Fields marked size_limit are not expanded; the TypeScript form has them."),
            Kind::TreesCut => write!(
                f,
                "The JSON form does not fit in one reply, so its trees are cut. data.typescript, page by page, is whole."
            ),
            Kind::ItemsShortened => write!(
                f,
                "These items were shortened to fit in one reply. get_api_by_path gives each in full; a smaller \
                 pageSize may too."
            ),
            Kind::ProseCut => {
                write!(f, "Descriptions and guides that end in … were cut. The JSON form has more of them.")
            }
            Kind::ListCut { shown, total } => write!(f, "Only {shown} of {total} {place} fit in one reply."),
            Kind::MorePages { page, pages } => write!(f, "Page {page} of {pages}. Ask for page {} to go on.", page + 1),
            Kind::NextModels(names) => write!(
                f,
                "Instead of more pages, get_api_model gives any of these that you need: {}.",
                some_of(names, 10)
            ),
            Kind::More(count) => write!(f, "There are {count} more warnings like these."),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
