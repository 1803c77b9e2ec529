//! One operation, as every later step sees it.

use super::lowering::{Lowering, location_of};
use super::schema::{Direction, Slot};
use super::{Document, Entry, Location, Parameter, Payload, SecurityScheme};
use crate::syntax::Node;
use crate::warning::Warning;
use crate::{MediaType, Status};
use std::rc::Rc;

#[derive(Debug)]
pub struct Operation<'a> {
    pub entry: Entry<'a>,
    pub request_path: String,
    pub servers: Vec<String>,
    pub security: Option<Vec<Vec<SecurityScheme>>>,
    pub consumes: Vec<MediaType<'a>>,
    pub produces: Vec<MediaType<'a>>,
    /// Bodies too: one for each distinct schema.
    pub parameters: Vec<Parameter<'a>>,
    /// One for each status and distinct schema.
    pub responses: Vec<Response<'a>>,
    /// The requests that the server sends because of this one.
    pub callbacks: Vec<Operation<'a>>,
    /// For a callback, the operation that asks for it.
    pub cause: Option<String>,
    pub warnings: Vec<Warning>,
    /// How many of them, from the first, are about the request.
    request_warnings: usize,
}

#[derive(Debug)]
pub struct Response<'a> {
    pub status: Status<'a>,
    pub description: &'a str,
    pub payload: Payload<'a>,
    pub headers: Rc<[Parameter<'a>]>,
    /// The operations that take values from it, as the document writes them.
    pub links: Option<Node<'a>>,
}

impl<'a> Operation<'a> {
    pub fn parameters_in(&self, location: Location) -> impl Iterator<Item = &Parameter<'a>> {
        self.parameters.iter().filter(move |parameter| parameter.location == location)
    }

    /// 200, else the first 2xx, else `default`, else the first.
    pub fn main_response(&self) -> Option<usize> {
        (0..self.responses.len()).min_by_key(|index| self.responses[*index].status.rank())
    }

    pub fn is_success(&self, status: Status) -> bool {
        status.is_success_among(self.responses.iter().map(|response| response.status))
    }

    /// The way that its parameters travel. In a webhook it is the server that sends them.
    pub fn direction(&self) -> Direction {
        if self.entry.event.is_some() { Direction::Response } else { Direction::Request }
    }

    /// The warnings for the parts of one half that were left out.
    pub fn skipped_parts(&self, half: Direction) -> impl Iterator<Item = &Warning> {
        let is_in_half = move |index| (index < self.request_warnings) == (half == Direction::Request);
        let of_half = self.warnings.iter().enumerate().filter(move |(index, _)| is_in_half(*index));
        of_half.map(|(_, warning)| warning).filter(|warning| warning.kind.is_skipped_part())
    }

    /// Drops the other half.
    pub fn keep_only(&mut self, half: Direction) {
        match half {
            Direction::Request => {
                self.responses.clear();
                self.produces.clear();
                self.callbacks.clear();
            }
            Direction::Response => {
                self.parameters.clear();
                self.consumes.clear();
                self.security = None;
            }
        }
    }
}

impl Response<'_> {
    /// Whether both say the same, in one document.
    pub fn is_like(&self, other: &Response) -> bool {
        self.status == other.status
            && self.description == other.description
            && self.payload.is_like(&other.payload)
            && Node::are_equal(self.links, other.links)
            && self.headers.len() == other.headers.len()
            && self.headers.iter().zip(other.headers.iter()).all(|(own, theirs)| own.is_like(theirs))
    }
}

impl<'a> Document<'a> {
    pub fn operation(&self, entry: &Entry<'a>) -> Operation<'a> {
        self.lower(&mut Lowering::new(self, entry))
    }

    /// Without some of its parameters or all its responses, given as the nodes that hold them.
    pub fn operation_without(&self, entry: &Entry<'a>, skipped: &[Node<'a>]) -> Operation<'a> {
        self.lower(&mut Lowering { skipped, ..Lowering::new(self, entry) })
    }

    /// The parameters alone, for questions about many operations.
    pub fn parameters(&self, entry: &Entry<'a>, location: Location) -> Vec<Parameter<'a>> {
        let mut lowering = Lowering::new(self, entry);
        lowering.declared_parameters(Some(location)).into_values().collect()
    }

    /// Where an operation's parameters go and what they are called, with nothing lowered.
    pub fn parameter_names(&self, entry: &Entry<'a>) -> impl Iterator<Item = (Location, &'a str)> {
        let nodes = entry.written_parameters().filter_map(|site| self.references.follow(site).ok());
        nodes.filter_map(|node| Some((location_of(node)?, node.text("name"))))
    }

    /// The schema of the main response alone, if that is a success.
    pub fn success_schema(&self, entry: &Entry<'a>) -> Slot<'a> {
        let responses = entry.node.get("responses").into_iter().flat_map(Node::entries);
        let main = responses.map(|(written, site)| (Status { written }, site)).min_by_key(|(status, _)| status.rank());
        let site = main.filter(|(status, _)| status.is_success_among([].into_iter()));
        let response = site.and_then(|(_, site)| self.references.follow(site).ok());
        response.map(|node| Lowering::new(self, entry).payloads(node, "").swap_remove(0).slot).unwrap_or_default()
    }

    fn lower<'d>(&'d self, lowering: &mut Lowering<'d, 'a>) -> Operation<'a> {
        let entry = lowering.entry.clone();
        let parameters = lowering.parameters();
        let request_warnings = lowering.warnings.len();
        let responses = lowering.responses();
        let bodies = parameters.iter().filter(|parameter| parameter.location == Location::Body);
        let consumes = lowering.media_in_use("consumes", bodies.map(|body| &body.payload));
        let produces = lowering.media_in_use("produces", responses.iter().map(|response| &response.payload));
        let mut warnings = std::mem::take(&mut lowering.warnings);
        let security = self.security(&entry, &mut warnings);
        let mut callbacks = Vec::new();
        for callback in self.callbacks_of(&entry) {
            lowering.entry = callback.clone();
            callbacks.push(self.lower(lowering));
        }
        Operation {
            request_path: self.request_path(&entry),
            servers: self.servers(Some(&entry)),
            cause: self.cause_of(&entry).map(Entry::label),
            entry,
            security,
            consumes,
            produces,
            parameters,
            responses,
            callbacks,
            warnings,
            request_warnings,
        }
    }
}
