# Two versions of a schema. The snapshot holds the report for it as a request, and then as a response.

- name: an enum gains a value
  before: { type: object, properties: { a: { enum: [1] } } }
  after: { type: object, properties: { a: { enum: [1, 2] } } }

- name: an enum loses a value
  before: { type: object, properties: { a: { enum: [1, 2] } } }
  after: { type: object, properties: { a: { enum: [1] } } }

- name: a field becomes required
  before: { type: object, properties: { a: { type: string } } }
  after: { type: object, properties: { a: { type: string } }, required: [a] }

- name: a field becomes nullable
  before: { type: object, properties: { a: { type: string } } }
  after: { type: object, properties: { a: { type: [string, "null"] } } }

- name: a new limit
  before: { type: object, properties: { a: { type: string } } }
  after: { type: object, properties: { a: { type: string, maxLength: 3 } } }

- name: a field is removed
  before: { type: object, properties: { a: { type: string }, b: { type: string } } }
  after: { type: object, properties: { a: { type: string } } }

- name: a union gains a variant
  before: { oneOf: [{ type: string }, { type: object, properties: { a: { type: string } } }] }
  after: { oneOf: [{ type: object, properties: { a: { type: string } } }, { type: integer }, { type: string }] }
