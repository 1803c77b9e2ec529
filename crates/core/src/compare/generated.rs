//! Random schemas for the properties, with changes to them, other spellings of them, and values that may fit them.

use serde_json::{Map, Value, json};

const TYPES: [&str; 6] = ["string", "integer", "number", "boolean", "array", "object"];
const NAMES: [&str; 3] = ["a", "b", "c"];

pub struct Random {
    state: u64,
    pub closes_objects: bool,
    is_in_union: bool,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, closes_objects: true, is_in_union: false }
    }

    /// Knuth's linear congruential generator, so that a seed means the same in every version of every crate.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    pub fn schema(&mut self, depth: usize) -> Value {
        match self.below(if depth == 0 { 6 } else { 12 }) {
            6 => {
                let outer = std::mem::replace(&mut self.is_in_union, true);
                let variants = [self.schema(depth - 1), self.schema(depth - 1)];
                self.is_in_union = outer;
                json!({"anyOf": variants})
            }
            7 => {
                json!({"type": "string", "maxLength": self.below(6), "anyOf": [{"pattern": "^a"}, {"minLength": self.below(4)}]})
            }
            8.. => self.of_type("object", depth),
            _ => {
                let kind = self.pick(&TYPES[..if depth == 0 { 4 } else { 6 }]);
                self.of_type(kind, depth)
            }
        }
    }

    fn of_type(&mut self, kind: &str, depth: usize) -> Value {
        let inner = depth.saturating_sub(1);
        let mut schema = json!({"type": if self.one_in(6) { json!([kind, "null"]) } else { json!(kind) }});
        let optional = match kind {
            "string" => {
                json!({"minLength": self.below(3), "maxLength": 2 + self.below(4), "pattern": self.pick(&["^a", "b$"]), "not": {"const": self.pick(&["a", "ab"])}, "enum": self.pick(&[["a", "ab"], ["ab", "b"]])})
            }
            "integer" | "number" => {
                json!({"minimum": self.below(3), "exclusiveMaximum": 3 + self.below(4), "multipleOf": 1 + self.below(3), "enum": [self.below(3), 4]})
            }
            "array" => {
                schema["items"] = self.schema(inner);
                json!({"minItems": self.below(2), "maxItems": 1 + self.below(3), "uniqueItems": true})
            }
            "object" => {
                let names: Vec<_> = NAMES.into_iter().filter(|_| !self.one_in(3)).collect();
                schema["properties"] = names.iter().map(|name| (*name, self.schema(inner))).collect();
                schema["required"] = names.iter().copied().filter(|_| self.one_in(3)).collect();
                // Otherwise one variant would let in the fields of another, which it does not document.
                if self.closes_objects && self.is_in_union {
                    schema["additionalProperties"] = false.into();
                }
                let other = if self.closes_objects && self.one_in(2) { json!(false) } else { self.schema(0) };
                let mut optional = json!({"additionalProperties": other, "maxProperties": 2 + self.below(2)});
                if let [first, second, ..] = names[..] {
                    optional["dependentRequired"] = json!({first: [second]});
                    optional["anyOf"] = json!([{"required": [first]}, {"required": [second]}]);
                }
                optional
            }
            _ => json!({}),
        };
        for (keyword, value) in optional.as_object().unwrap() {
            if self.one_in(5) {
                schema[keyword] = value.clone();
            }
        }
        schema
    }

    /// With one part changed.
    pub fn changed(&mut self, schema: &Value) -> Value {
        let mut changed = schema.clone();
        let mut inner = inner_schemas(&mut changed);
        if !inner.is_empty() && !self.one_in(3) {
            let part = inner.swap_remove(self.below(inner.len()));
            *part = self.changed(part);
            return changed;
        }
        let kind = schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("string");
        let fresh = self.of_type(kind, 1);
        let keywords: Vec<_> = [schema, &fresh].into_iter().flat_map(|one| one.as_object().unwrap().keys()).collect();
        let keyword = self.pick(&keywords);
        match (self.below(10), fresh.get(keyword)) {
            (0, _) => changed = self.schema(1),
            (1, _) => changed = json!({"anyOf": [schema, self.schema(1)]}),
            (2, _) => changed = json!({"type": "array", "items": schema}),
            (3, _) => changed = json!({}),
            (_, Some(value)) => changed[keyword] = value.clone(),
            (_, None) => drop(changed.as_object_mut().unwrap().remove(keyword)),
        }
        changed
    }

    /// It allows the same values.
    pub fn respelt(&mut self, schema: &Value) -> Value {
        let mut own = schema.clone();
        for part in inner_schemas(&mut own) {
            *part = self.respelt(part);
        }
        let is_nullable = own["type"].is_array()
            && own.get("anyOf").is_none()
            && own.get("enum").is_none()
            && own.get("not").is_none();
        match self.below(6) {
            0 => own = json!({"allOf": [own]}),
            1 if is_nullable => {
                own["type"] = own["type"][0].clone();
                own = json!({"anyOf": [own, {"type": "null"}]});
            }
            2 if own["anyOf"].is_array() => own["anyOf"].as_array_mut().unwrap().reverse(),
            3 if own["enum"].is_array() && own["type"].is_string() => {
                let values = own.as_object_mut().unwrap().remove("enum").unwrap();
                own["anyOf"] = values.as_array().unwrap().iter().map(|value| json!({"const": value})).collect();
            }
            4 if own["type"] == "object" => {
                own = json!({"allOf": [{"required": own.as_object_mut().unwrap().remove("required")}, own]})
            }
            5 => own = own.as_object().unwrap().clone().into_iter().rev().collect(),
            _ => {}
        }
        own
    }

    pub fn with_models(&mut self, schema: &Value, models: &mut Map<String, Value>) -> Value {
        let mut own = schema.clone();
        for part in inner_schemas(&mut own) {
            *part = self.with_models(part, models);
        }
        if !self.one_in(3) {
            return own;
        }
        let name = format!("M{}", models.len());
        models.insert(name.clone(), own);
        json!({"$ref": format!("#/components/schemas/{name}")})
    }

    /// It has only fields that the schema documents, as a client's requests and a server's responses do.
    pub fn value(&mut self, schema: &Value) -> Value {
        let any_type = self.pick(&TYPES);
        let kind = match (&schema["type"], &schema["anyOf"], &schema["enum"]) {
            (_, _, Value::Array(values)) => return self.pick(values),
            (Value::Null, Value::Array(variants), _) => {
                let variant = self.pick(variants);
                return self.value(&variant);
            }
            (Value::Array(kinds), ..) => kinds[usize::from(self.one_in(4))].as_str().unwrap(),
            (kind, ..) => kind.as_str().unwrap_or(if schema.get("properties").is_some() { "object" } else { any_type }),
        };
        match kind {
            "string" => self.pick(&["", "a", "b", "ab", "abb", "cccc", "aaaaab"]).into(),
            "integer" => (self.below(9) as i64 - 1).into(),
            "number" => (self.below(16) as f64 / 2.0).into(),
            "boolean" => self.one_in(2).into(),
            "array" => (0..self.below(4)).map(|_| self.value(&schema["items"])).collect(),
            "object" => {
                let mut fields = schema["properties"].as_object().cloned().unwrap_or_default();
                fields.extend(
                    schema
                        .get("additionalProperties")
                        .filter(|other| other.is_object())
                        .map(|other| ("z".into(), other.clone())),
                );
                fields.retain(|_, _| !self.one_in(4));
                fields.iter().map(|(name, field)| (name, self.value(field))).collect()
            }
            _ => Value::Null,
        }
    }
}

/// Those that stand for a whole value.
fn inner_schemas(schema: &mut Value) -> Vec<&mut Value> {
    let is_bare = schema.get("type").is_none();
    let mut all = Vec::new();
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match keyword.as_str() {
            "properties" => all.extend(value.as_object_mut().unwrap().values_mut()),
            "anyOf" if is_bare => all.extend(value.as_array_mut().unwrap()),
            "items" | "additionalProperties" if value.is_object() => all.push(value),
            _ => {}
        }
    }
    all
}
