//! The values of a request, each under the name that is really sent.

use super::{Body, Encoding, body, is_file};
use crate::schema::{Direction, Graph, Property, Schema};
use crate::warning::{Kind, Warning};
use crate::{Location, Operation, Parameter, Payload, Template};

/// What a path that ends in Spring's `/**` calls the rest of it.
const REST_OF_PATH: &str = "rest";

#[derive(Debug)]
pub struct WireRequest<'a> {
    /// With its base path, and each variable as `{name}`.
    pub template: String,
    /// The variables that the document declares.
    pub path: Vec<Field<'a>>,
    /// An exploded object stands here as its fields.
    pub query: Vec<Field<'a>>,
    pub headers: Vec<Field<'a>>,
    pub cookies: Vec<Field<'a>>,
    /// The ways in which a body may be sent. The first is the one that a client should use.
    pub bodies: Vec<Body<'a>>,
    pub warnings: Vec<Warning>,
}

/// One named value of a path, a query, the headers or a form.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub parameter: Parameter<'a>,
    pub encoding: Encoding<'a>,
    /// The name of the query object that it is a field of.
    pub object: Option<&'a str>,
}

impl<'a> WireRequest<'a> {
    pub fn of(graph: &Graph<'a>, operation: &Operation<'a>) -> Self {
        let mut request = Self::without_body(graph, operation.entry.path, &operation.parameters);
        request.template.clone_from(&operation.request_path);
        if let Some(start) = operation.request_path.strip_suffix("/**") {
            request.template = format!("{start}/{{{REST_OF_PATH}}}");
            let parameter = Parameter::new(REST_OF_PATH, Location::Path, Payload::default());
            request.path.push(Field { parameter, encoding: Encoding::Reserved, object: None });
        }
        // A file cannot travel in a query, though springdoc puts the beans that hold one there.
        let holds_file = |field: &mut Field<'a>| is_file(graph, &graph.schema(&field.parameter.payload.slot));
        let files = request.query.extract_if(.., |field| field.object.is_some() && holds_file(field)).collect();
        request.bodies = body::all(graph, operation, files, &mut request.warnings);
        if !request.bodies.is_empty() && matches!(&*operation.entry.method, "GET" | "HEAD") {
            request.warnings.push(Kind::BodyOfGet.into());
        }
        request
    }

    /// For questions about many operations, which lower only some parameters. `path` is the key in `paths`.
    pub fn without_body(graph: &Graph<'a>, path: &'a str, parameters: &[Parameter<'a>]) -> Self {
        let mut request = Self {
            template: String::new(),
            path: Vec::new(),
            query: Vec::new(),
            headers: Vec::new(),
            cookies: Vec::new(),
            bodies: Vec::new(),
            warnings: Vec::new(),
        };
        let template = Template::parse(path);
        for parameter in parameters {
            match parameter.sent_in() {
                Location::Path => request.add_to_path(graph, parameter, &template),
                Location::Query if !template.fixes(parameter.name) => request.add_to_query(graph, parameter),
                // The body decides the content type, with a form's boundary.
                Location::Header if !parameter.name.eq_ignore_ascii_case("content-type") => {
                    request.headers.push(Field::of_parameter(graph, parameter));
                }
                Location::Cookie => request.cookies.push(Field::of_parameter(graph, parameter)),
                _ => {}
            }
        }
        request
    }

    fn add_to_path(&mut self, graph: &Graph<'a>, parameter: &Parameter<'a>, template: &Template) {
        let Some(variable) = template.variables().find(|variable| variable.name == parameter.name) else { return };
        let mut field = Field::of_parameter(graph, parameter);
        let pattern = parameter.payload.slot.only_part().map_or("", |schema| schema.text("pattern"));
        if variable.spans_segments || crate::is_pattern_of_segments(pattern) {
            field.encoding = Encoding::Reserved;
        }
        self.path.push(field);
    }

    fn add_to_query(&mut self, graph: &Graph<'a>, parameter: &Parameter<'a>) {
        let schema = graph.schema(&parameter.payload.slot);
        let encoding = Encoding::of_parameter(graph, parameter, &schema);
        let is_list_of_lists = || schema.shape.is_list() && graph.schema(&schema.shape.items.slot).shape.is_list();
        if matches!(encoding, Encoding::Delimited(_)) && is_list_of_lists() {
            self.warnings.push(Kind::NestedList.at(parameter.name));
        }
        let has_only_fields = !schema.has_variants() && schema.shape.map_values().next().is_none();
        if encoding != Encoding::Spread || schema.shape.properties.is_empty() || !has_only_fields {
            return self.query.push(Field { parameter: parameter.clone(), encoding, object: None });
        }
        // An entity's `required` is about saving one. As a filter, as in `list(User user)`, none of it is needed.
        let may_require = parameter.required && schema.shape.properties.iter().any(|field| field.required);
        let is_binding = may_require && !schema.model.is_some_and(|model| graph.references.is_request_body(model));
        self.query.extend(schema.shape.properties.iter().map(|property| {
            let own = graph.schema(&property.slot);
            let mut field = Field::of_property(property, &own, Location::Query, Encoding::of_bean_field(graph, &own));
            field.parameter.required &= is_binding;
            Field { object: Some(parameter.name), ..field }
        }));
    }
}

impl<'a> Field<'a> {
    pub fn name(&self) -> &'a str {
        self.parameter.name
    }

    pub fn of_parameter(graph: &Graph<'a>, parameter: &Parameter<'a>) -> Self {
        let encoding = Encoding::of_parameter(graph, parameter, &graph.schema(&parameter.payload.slot));
        Self { parameter: parameter.clone(), encoding, object: None }
    }

    /// `schema` is the property's.
    pub(super) fn of_property(
        property: &Property<'a>,
        schema: &Schema,
        location: Location,
        encoding: Encoding<'a>,
    ) -> Self {
        let payload = Payload { slot: property.slot.clone(), ..Payload::default() };
        let required = property.required && Direction::Request.carries(&schema.notes);
        Self {
            parameter: Parameter { required, ..Parameter::new(property.name, location, payload) },
            encoding,
            object: None,
        }
    }
}
