use super::{Schema, Slot, Types};
use crate::syntax::Tree;
use crate::{Document, Origin};

/// What the model makes of a schema, in a few words.
fn lowered(schema: &str) -> String {
    let tree = Tree::parse(&format!("{{openapi: '3.1.0', schema: {schema}}}")).unwrap();
    let origin = Origin::default();
    let graph = Document::new(&tree, &origin).unwrap().graph();
    let schema = graph.schema(&Slot::from(tree.root().get("schema").unwrap()));
    let Schema { rules, shape, gaps, .. } = &schema;
    let mut words = vec![(schema.allowed_types() - Types::NULL).name()];
    words.extend(rules.is_nullable().then(|| "nullable".into()));
    words.extend(rules.choices.iter().flat_map(|all| all.iter()).map(|choice| choice.value.json().into()));
    words.extend(rules.limits.iter().map(|limit| format!("{}={}", limit.kind.keyword(), limit.text())));
    words.extend(
        shape.properties.iter().map(|field| format!("{}{}", field.name, if field.required { "!" } else { "?" })),
    );
    words.extend(shape.is_list().then(|| format!("of {}", graph.schema(&shape.items.slot).kinds().name())));
    words.extend(gaps.iter().map(ToString::to_string));
    words.join(" ")
}

#[test]
fn spellings_of_one_meaning_are_lowered_alike() {
    for (spellings, meaning) in [
        (
            &[
                "{type: 'string', nullable: true}",
                "{type: ['string', 'null']}",
                "{anyOf: [{type: 'string'}, {type: 'null'}]}",
            ][..],
            "string nullable",
        ),
        (
            &["{type: 'number', minimum: 1, exclusiveMinimum: true}", "{type: 'number', exclusiveMinimum: 1}"],
            "number exclusiveMinimum=1",
        ),
        (
            &["{enum: [1, 2]}", "{oneOf: [{const: 1}, {const: 2}]}", "{allOf: [{enum: [1, 2, 3]}, {enum: [0, 1, 2]}]}"],
            "integer 1 2",
        ),
        (
            &["{items: {type: 'string'}}", "{type: 'array', items: {type: 'string'}, additionalItems: false}"],
            "array of string",
        ),
        (
            &[
                "{properties: {a: {required: true}, b: {}}}",
                "{allOf: [{properties: {a: {}}}, {properties: {b: {}}, required: ['a']}]}",
            ],
            "object a! b?",
        ),
    ] {
        for spelling in spellings {
            assert_eq!(lowered(spelling), meaning, "{spelling}");
        }
    }
}

/// docs/tools.md lists these.
#[test]
fn departures_from_json_schema() {
    for (schema, meaning) in [
        ("{required: ['a']}", "object a!"),
        ("{type: 'object', items: {type: 'string'}}", "array of string"),
        ("{type: 'string', enum: []}", "string"),
        ("{type: 'integer', enum: ['1', '2']}", "integer 1 2"),
        ("{type: 'object', enum: ['a']}", "string \"a\""),
        ("{type: 'string', nullable: true, enum: ['a']}", "string nullable \"a\""),
    ] {
        assert_eq!(lowered(schema), meaning, "{schema}");
    }
}
