//! The JSON form of one operation.

use super::field::{SchemaAnalysis, TreeBudget, ValueFacts, short_example};
use super::tree::analyze;
use crate::browse::Caveats;
use crate::listing::ApiOperationSummary;
use crate::listing::{non_empty, owned};
use crate::model::redact::redact;
use crate::model::schema::{Direction, Graph};
use crate::model::{Location, Operation, Parameter, Payload, Response, SecurityScheme};
use crate::syntax::Node;
use crate::text::is_alike;
use crate::warning::{Gap, Kind, Warning, abridged};
use serde::Serialize;
use serde_json::Value;
use serde_with::skip_serializing_none;

const MAX_WARNINGS: usize = 40;
/// What all the trees of one call may weigh together, and what one may.
const CALL_BYTES: usize = 12 << 20;
const TREE_BYTES: usize = 2 << 20;
/// Enough for the parameters of any real operation, however little room its trees have.
const LEAST_SPARE_BYTES: usize = 256 << 10;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOperationDocumentation {
    #[serde(flatten)]
    pub summary: ApiOperationSummary,
    /// The base path, or the gateway's prefix, and the path. For a callback, the expression that gives its address.
    pub request_path: String,
    pub servers: Option<Vec<String>>,
    /// Alternatives, each a list of credentials that go together. Empty when the operation needs none.
    pub security: Option<Vec<Vec<SecurityScheme>>>,
    pub consumes: Vec<String>,
    pub produces: Vec<String>,
    pub parameters: Vec<ApiParameter>,
    pub responses: Vec<ApiResponseDocumentation>,
    /// The requests that the server sends because of this one.
    pub callbacks: Option<Vec<ApiOperationDocumentation>>,
    /// For a callback, the operation that asks for it.
    pub callback_of: Option<String>,
    pub external_docs: Option<String>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiParameter {
    pub name: String,
    pub location: Location,
    pub required: bool,
    /// For a body, its model's name if it has one.
    pub r#type: String,
    pub description: String,
    #[serde(flatten)]
    pub facts: ValueFacts,
    pub collection_format: Option<String>,
    pub style: Option<String>,
    pub explode: Option<bool>,
    pub allow_reserved: Option<bool>,
    pub allow_empty_value: Option<bool>,
    /// What the path's template demands of it.
    pub path_pattern: Option<String>,
    pub media_types: Option<Vec<String>>,
    /// How the parts of a form are encoded.
    pub encoding: Option<Value>,
    /// The schema describes each item of a stream.
    pub stream: Option<bool>,
    /// For a body, and for any other parameter that has fields or variants.
    pub schema: Option<SchemaAnalysis>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiResponseDocumentation {
    pub status_code: String,
    pub description: String,
    pub schema_name: Option<String>,
    pub media_types: Option<Vec<String>>,
    /// The schema describes each item of a stream.
    pub stream: Option<bool>,
    pub example: Option<Value>,
    pub headers: Option<Vec<ApiParameter>>,
    /// The operations that take values from it, as the document writes them.
    pub links: Option<Value>,
    #[serde(flatten)]
    pub analysis: SchemaAnalysis,
}

impl TreeBudget {
    /// For callers that take a reply of any size, when the call has `trees` trees.
    pub fn unlimited(trees: usize) -> Self {
        Self { first_level_only: false, bytes: TREE_BYTES.min(CALL_BYTES / trees.max(1)) }
    }
}

pub fn tree_count(operation: &Operation) -> usize {
    let responses = operation.responses.iter().filter(|response| !response.payload.slot.is_empty());
    let callbacks: usize = operation.callbacks.iter().map(tree_count).sum();
    responses.count() + operation.parameters_in(Location::Body).count() + callbacks
}

impl ApiOperationDocumentation {
    pub fn new<'a>(graph: &Graph<'a>, operation: &Operation<'a>, budget: TreeBudget) -> Self {
        let spare = (budget.bytes * 32).clamp(LEAST_SPARE_BYTES, CALL_BYTES + TREE_BYTES);
        Builder { graph, budget, spare, warnings: Vec::new() }.operation(operation)
    }

    pub fn is_cut(&self) -> bool {
        let bodies = self.parameters.iter().filter_map(|parameter| parameter.schema.as_ref());
        let mut trees = bodies.chain(self.responses.iter().map(|response| &response.analysis));
        trees.any(SchemaAnalysis::is_cut) || self.callbacks.iter().flatten().any(Self::is_cut)
    }

    /// The length of its longest list.
    pub fn breadth(&self) -> usize {
        let headers = self.responses.iter().map(|response| response.headers.as_ref().map_or(0, Vec::len));
        let callbacks = self.callbacks.as_ref().map_or(0, Vec::len);
        headers.chain([self.parameters.len(), self.responses.len(), callbacks]).max().unwrap_or(0)
    }

    pub fn truncate_lists(&mut self, length: usize) {
        self.parameters.truncate(length);
        self.responses.truncate(length);
        if let Some(callbacks) = &mut self.callbacks {
            callbacks.truncate(length);
        }
        for headers in self.responses.iter_mut().filter_map(|response| response.headers.as_mut()) {
            headers.truncate(length);
        }
        self.caveats = abridged(std::mem::take(&mut self.caveats.warnings), length).into();
    }
}

#[derive(Debug)]
struct Builder<'g, 'a> {
    graph: &'g Graph<'a>,
    budget: TreeBudget,
    /// Any parameter or header may have a tree too, so their sum is bounded as well.
    spare: usize,
    warnings: Vec<Warning>,
}

impl<'a> Builder<'_, 'a> {
    fn operation(&mut self, operation: &Operation<'a>) -> ApiOperationDocumentation {
        let direction = operation.direction();
        let callbacks: Vec<_> = operation.callbacks.iter().map(|callback| self.operation(callback)).collect();
        self.warnings.clone_from(&operation.warnings);
        let parameters = operation.parameters.iter().map(|parameter| self.parameter(parameter, direction)).collect();
        let responses =
            operation.responses.iter().map(|response| self.response(response, direction.reversed())).collect();
        let mut warnings = std::mem::take(&mut self.warnings);
        for callback in &callbacks {
            let own = callback.caveats.warnings.iter().cloned();
            warnings.extend(own.map(|warning| warning.within(format!("Callback {}", callback.summary.path))));
        }
        let summarise =
            if self.budget.first_level_only { ApiOperationSummary::listed } else { ApiOperationSummary::whole };
        ApiOperationDocumentation {
            summary: summarise(&operation.entry),
            request_path: operation.request_path.clone(),
            servers: non_empty(operation.servers.clone()).filter(|all| self.budget.has_space_for(all)),
            security: operation.security.clone().filter(|all| self.budget.has_space_for(all)),
            consumes: owned(&operation.consumes),
            produces: owned(&operation.produces),
            parameters,
            responses,
            callbacks: non_empty(callbacks),
            callback_of: operation.cause.clone(),
            external_docs: operation.entry.external_docs().map(redact),
            caveats: abridged(warnings, MAX_WARNINGS).into(),
        }
    }

    /// The tree of a payload, and the name of its model.
    fn analyze(
        &mut self,
        payload: &Payload<'a>,
        direction: Direction,
        owner: impl Fn() -> String,
    ) -> (SchemaAnalysis, Option<String>) {
        let has_schema = !payload.slot.is_empty();
        if has_schema && self.spare == 0 {
            self.warnings.push(Kind::Incomplete(Gap::OverBudget).at(owner()));
        }
        let schema = (has_schema && self.spare > 0).then(|| self.graph.schema(&payload.slot));
        let name = schema.as_ref().and_then(|schema| schema.name()).map(Into::into);
        let budget = TreeBudget { bytes: self.budget.bytes.min(self.spare), ..self.budget };
        let analysis = analyze(self.graph, schema, Some(direction), budget);
        let fields = analysis.flat_fields.iter().chain(analysis.schema_tree.iter().map(|root| &root.field));
        self.spare = self.spare.saturating_sub(fields.map(|field| field.weight()).sum());
        self.warnings.extend(analysis.caveats.warnings.iter().map(|warning| warning.clone().within(owner())));
        (analysis, name)
    }

    fn parameter(&mut self, parameter: &Parameter<'a>, direction: Direction) -> ApiParameter {
        let payload = &parameter.payload;
        let is_body = parameter.location == Location::Body;
        let owner = || if is_body { "Request body".into() } else { format!("Parameter {}", parameter.name) };
        let (analysis, model) = self.analyze(payload, direction, owner);
        let root = analysis.schema_tree.as_ref();
        let has_structure = root.is_some_and(|root| {
            !root.children.is_empty() || root.boundary_reason.is_some() || root.field.variants.is_some()
        });
        let root = root.map(|root| &root.field);
        let mut facts = root.map(|root| root.facts.clone()).unwrap_or_default();
        facts.example = payload.example.and_then(short_example).or(facts.example);
        facts.deprecated = parameter.deprecated.then_some(true).or(facts.deprecated);
        ApiParameter {
            name: parameter.name.into(),
            location: parameter.location,
            required: parameter.required,
            r#type: model.filter(|_| is_body).or(root.map(|root| root.r#type.clone())).unwrap_or_else(|| "any".into()),
            description: match (parameter.description, root) {
                ("", Some(root)) if !is_alike(&root.description, parameter.name) => root.description.clone(),
                (description, _) => self.budget.description(description),
            },
            facts,
            collection_format: parameter.collection_format.map(Into::into),
            style: parameter.style.map(Into::into),
            explode: parameter.explode,
            allow_reserved: parameter.allows_reserved.then_some(true),
            allow_empty_value: parameter.allows_empty.then_some(true),
            path_pattern: parameter.path_pattern.map(Into::into),
            media_types: non_empty(owned(&payload.media_types)),
            encoding: payload.encoding.map(Node::to_json),
            stream: payload.is_stream.then_some(true),
            schema: (is_body || has_structure).then_some(analysis),
        }
    }

    fn response(&mut self, response: &Response<'a>, direction: Direction) -> ApiResponseDocumentation {
        let payload = &response.payload;
        let (analysis, schema_name) = self.analyze(payload, direction, || format!("Response {}", response.status));
        let headers = if self.spare > 0 { &response.headers[..] } else { &[] };
        ApiResponseDocumentation {
            status_code: response.status.to_string(),
            description: self.budget.description(response.description),
            schema_name,
            media_types: non_empty(owned(&payload.media_types)),
            stream: payload.is_stream.then_some(true),
            example: payload.example.and_then(short_example),
            headers: non_empty(headers.iter().map(|header| self.parameter(header, direction)).collect()),
            links: response.links.and_then(short_example),
            analysis,
        }
    }
}
