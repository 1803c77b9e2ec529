//! A value that has moved into a field of another, or out of one, as `Cat` does into `Result<Cat>`.

use crate::model::schema::{Graph, Schema, Types};

const MAX_ENVELOPE_FIELDS: usize = 16;
const SAMPLED_FIELDS: usize = 32;
/// A value with no fields to be recognised by is only looked for under these.
const USUAL_FIELDS: [&str; 4] = ["data", "result", "value", "content"];

/// The field of `outer` that holds what `inner` was or is. Each comes with its own document's graph.
pub fn field_holding<'a>(
    outer: (&Graph<'a>, &Schema<'a>),
    inner: (&Graph<'a>, &Schema<'a>),
) -> Option<(&'a str, Schema<'a>)> {
    let (graph, envelope) = outer;
    let fields = &envelope.shape.properties;
    let is_known = !inner.1.kinds().is_any();
    if fields.is_empty() || fields.len() > MAX_ENVELOPE_FIELDS || !is_known || share_most_fields(envelope, inner.1) {
        return None;
    }
    fields.iter().map(|field| (field.name, graph.schema(&field.slot))).find(|(name, held)| {
        let is_usual = USUAL_FIELDS.contains(name);
        match [(graph, held), inner]
            .map(|(graph, value)| value.shape.is_list().then(|| graph.schema(&value.shape.items.slot)))
        {
            [Some(ours), Some(theirs)] => {
                share_most_fields(&ours, &theirs) || ours.shape.is_scalar() && ours.kinds() == theirs.kinds()
            }
            [None, None] if inner.1.shape.is_scalar() => {
                is_usual && held.kinds() == inner.1.kinds() && held.kinds() != Types::OBJECT
            }
            _ => {
                share_most_fields(held, inner.1)
                    || *name == "data" && held.shape.is_scalar() && held.kinds().has(Types::OBJECT)
            }
        }
    })
}

fn share_most_fields(first: &Schema, second: &Schema) -> bool {
    let sample = &first.shape.properties[..first.shape.properties.len().min(SAMPLED_FIELDS)];
    let shared = sample.iter().filter(|field| second.shape.property(field.name).is_some()).count();
    2 * shared > sample.len().max(second.shape.properties.len().min(SAMPLED_FIELDS))
}
