//! The JSON form of one operation.

use super::field::{SchemaAnalysis, ValueFacts, short_example};
use super::list::ApiOperationSummary;
use super::tree::{Direction, Room, analyze};
use super::{Caveats, abridged, non_empty, owned};
use crate::document::schema::Graph;
use crate::document::{Location, Operation, Parameter, Payload, Response, SecurityScheme};
use crate::syntax::Node;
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
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiOperationDocumentation {
    #[serde(flatten)]
    pub summary: ApiOperationSummary,
    /// The base path, or the gateway's prefix, and the path.
    pub request_path: String,
    pub servers: Option<Vec<String>>,
    /// Alternatives, each a list of credentials that go together. Empty when the operation needs none.
    pub security: Option<Vec<Vec<SecurityScheme>>>,
    pub consumes: Vec<String>,
    pub produces: Vec<String>,
    pub parameters: Vec<ApiParameter>,
    pub responses: Vec<ApiResponseDocumentation>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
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
    pub media_types: Option<Vec<String>>,
    /// How the parts of a form are encoded.
    pub encoding: Option<Value>,
    /// The schema describes each item of a stream.
    pub stream: Option<bool>,
    /// For a body, and for any other parameter that has fields or variants.
    pub schema: Option<SchemaAnalysis>,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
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
    #[serde(flatten)]
    pub analysis: SchemaAnalysis,
}

impl Room {
    /// For callers that take a reply of any size, when the call has `trees` trees.
    pub fn ample(trees: usize) -> Self {
        Self { first_level_only: false, bytes: TREE_BYTES.min(CALL_BYTES / trees.max(1)) }
    }
}

pub fn tree_count(operation: &Operation) -> usize {
    let responses = operation.responses.iter().filter(|response| response.payload.schema.is_some());
    responses.count() + operation.parameters.iter().filter(|parameter| parameter.location == Location::Body).count()
}

impl ApiOperationDocumentation {
    pub fn new<'a>(graph: &Graph<'a>, operation: &Operation<'a>, room: Room) -> Self {
        let spare = (room.bytes * 32).clamp(LEAST_SPARE_BYTES, CALL_BYTES + TREE_BYTES);
        let mut builder = Builder { graph, room, spare, warnings: operation.warnings.clone() };
        let parameters =
            operation.parameters.iter().map(|parameter| builder.parameter(parameter, Direction::Request)).collect();
        let responses = operation.responses.iter().map(|response| builder.response(response)).collect();
        let summarise = if room.first_level_only { ApiOperationSummary::listed } else { ApiOperationSummary::whole };
        Self {
            summary: summarise(operation.entry),
            request_path: operation.request_path.clone(),
            servers: non_empty(operation.servers.clone()),
            security: operation.security.clone(),
            consumes: owned(&operation.consumes),
            produces: owned(&operation.produces),
            parameters,
            responses,
            caveats: abridged(builder.warnings, MAX_WARNINGS).into(),
        }
    }

    /// 200, else the first 2xx, else `default`, else the first.
    pub fn main_response(&self) -> Option<&ApiResponseDocumentation> {
        self.responses.iter().min_by_key(|response| match response.status_code.as_str() {
            "200" => 0,
            status if status.starts_with('2') => 1,
            "default" => 2,
            _ => 3,
        })
    }

    pub fn is_cut(&self) -> bool {
        let bodies = self.parameters.iter().filter_map(|parameter| parameter.schema.as_ref());
        bodies.chain(self.responses.iter().map(|response| &response.analysis)).any(SchemaAnalysis::is_cut)
    }
}

struct Builder<'g, 'a> {
    graph: &'g Graph<'a>,
    room: Room,
    /// Any parameter or header may have a tree too, so their sum is bounded as well.
    spare: usize,
    warnings: Vec<String>,
}

impl<'a> Builder<'_, 'a> {
    fn analyze(
        &mut self,
        payload: &Payload<'a>,
        direction: Direction,
        owner: impl Fn() -> String,
    ) -> (Option<String>, SchemaAnalysis) {
        if self.spare == 0 && payload.schema.is_some() {
            self.warnings.push(format!("{} is not described: the operation passes the limit of one call.", owner()));
        }
        let schema = payload.schema.filter(|_| self.spare > 0).map(|node| self.graph.schema(&[node]));
        let name = schema.as_ref().and_then(|schema| schema.name()).map(Into::into);
        let analysis =
            analyze(self.graph, schema, direction, Room { bytes: self.room.bytes.min(self.spare), ..self.room });
        let fields = analysis.flat_fields.iter().chain(analysis.schema_tree.iter().map(|root| &root.field));
        self.spare = self.spare.saturating_sub(fields.map(|field| field.weight()).sum());
        self.warnings.extend(analysis.caveats.warnings.iter().map(|warning| format!("{}: {warning}", owner())));
        (name, analysis)
    }

    fn parameter(&mut self, parameter: &Parameter<'a>, direction: Direction) -> ApiParameter {
        let (payload, is_body) = (&parameter.payload, parameter.location == Location::Body);
        let owner = || if is_body { "Request body".into() } else { format!("Parameter {}", parameter.name) };
        let (model, analysis) = self.analyze(payload, direction, owner);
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
                ("", Some(root)) => root.description.clone(),
                (description, _) => self.room.description(description),
            },
            facts,
            collection_format: parameter.collection_format.map(Into::into),
            style: parameter.style.map(Into::into),
            explode: parameter.explode,
            media_types: non_empty(owned(&payload.media_types)),
            encoding: payload.encoding.map(Node::to_json),
            stream: payload.is_stream.then_some(true),
            schema: (is_body || has_structure).then_some(analysis),
        }
    }

    fn response(&mut self, response: &Response<'a>) -> ApiResponseDocumentation {
        let payload = &response.payload;
        let (schema_name, analysis) =
            self.analyze(payload, Direction::Response, || format!("Response {}", response.status));
        let headers = if self.spare > 0 { &response.headers[..] } else { &[] };
        ApiResponseDocumentation {
            status_code: response.status.into(),
            description: self.room.description(response.description),
            schema_name,
            media_types: non_empty(owned(&payload.media_types)),
            stream: payload.is_stream.then_some(true),
            example: payload.example.and_then(short_example),
            headers: non_empty(headers.iter().map(|header| self.parameter(header, Direction::Response)).collect()),
            analysis,
        }
    }
}
