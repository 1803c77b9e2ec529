- name: additional-items
  about: additionalItems means nothing beside a single items schema.
  document:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  requestBody:
                    {
                      content:
                        {
                          application/json:
                            { schema: { type: array, items: { type: string }, additionalItems: false } },
                        },
                    },
                  responses: { "204": { description: "" } },
                },
            },
        },
    }
  call: POST /a
  body: [x]
  verdict: ok

- name: closing-quote-dropped
  about: An apostrophe that ends a query value is part of the value.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /people:
            {
              get:
                {
                  parameters: [{ name: filter, in: query, schema: { type: string, pattern: '^\w+ eq ''[^'']*''$' } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /people?filter=town%20eq%20'Ulm'
  verdict: ok

- name: colon-path
  about: Go routers write a variable as :id.
  document:
    {
      swagger: "2.0",
      paths:
        {
          /cats/:id:
            {
              get:
                {
                  parameters: [{ name: id, in: path, required: true, type: integer }],
                  responses: { "200": { description: ok, schema: { type: string } } },
                },
            },
        },
    }
  call: GET /cats/7
  verdict: ok

- name: comma-list
  about: Spring binds a comma-separated list wherever it binds a repeated name.
  document:
    {
      paths:
        {
          /list:
            {
              delete:
                {
                  responses: { "200": { description: "" } },
                  parameters:
                    [{ name: ids, in: query, required: true, schema: { type: array, items: { type: integer } } }],
                },
            },
        },
    }
  call: DELETE /list?ids=1,2
  verdict: ok

- name: deep-object-shape-skipped
  about: A closed deepObject refuses a key that it does not list.
  rare: true
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /cats:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: f,
                        in: query,
                        style: deepObject,
                        explode: true,
                        schema: { type: object, properties: { age: { type: integer } }, additionalProperties: false },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /cats?f[size]=1
  verdict: invalid
  at: query.f

- name: encoded-comma-splits-list
  about: Items are split at plain commas before they are decoded, as the generated client writes them.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /places:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: near,
                        in: query,
                        explode: false,
                        schema: { type: array, items: { type: string, pattern: '^\d+,\d+$' } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /places?near=1%2C2,3%2C4
  verdict: ok

- name: form-encoding-ignored
  about: "A form list with explode: false is one comma-separated value."
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /batch:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/x-www-form-urlencoded:
                            {
                              schema: { type: object, properties: { ids: { type: array, items: { type: integer } } } },
                              encoding: { ids: { style: form, explode: false } },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: POST /batch
  body: { ids: "1,2" }
  verdict: ok

- name: form-object-rules-skipped
  about: A form must satisfy the oneOf beside its fields.
  rare: true
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /avatars:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      file: { type: string, format: binary },
                                      link: { type: string },
                                      alt: { type: string },
                                    },
                                  oneOf: [{ required: [file] }, { required: [link] }],
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: POST /avatars
  body: { alt: me }
  verdict: invalid
  at: body

- name: form-text-not-read-as-number
  about: A form's values are text, in a oneOf too.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /sessions:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/x-www-form-urlencoded:
                            {
                              schema:
                                {
                                  oneOf:
                                    [
                                      {
                                        type: object,
                                        required: [via, seat],
                                        properties: { via: { type: string, enum: [seat] }, seat: { type: integer } },
                                      },
                                      {
                                        type: object,
                                        required: [via, name],
                                        properties: { via: { type: string, enum: [name] }, name: { type: string } },
                                      },
                                    ],
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: POST /sessions
  body: { via: seat, seat: "12" }
  verdict: ok

- name: nested-list-refused
  about: Each level of a Swagger 2.0 list of lists is split by its own collectionFormat.
  rare: true
  document:
    {
      swagger: "2.0",
      paths:
        {
          /cells:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: at,
                        in: query,
                        type: array,
                        collectionFormat: pipes,
                        items: { type: array, collectionFormat: csv, items: { type: integer } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /cells?at=1,2|3,4
  verdict: ok

- name: number-typed-as-string
  about: springdoc types a number as a string and keeps its bounds, which the server enforces.
  document:
    {
      paths:
        {
          /page:
            {
              get:
                {
                  responses: { "200": { description: "" } },
                  parameters:
                    [{ name: size, in: query, required: true, schema: { type: string, minimum: 1, maximum: 200 } }],
                },
            },
        },
    }
  call: GET /page?size=500
  verdict: invalid
  at: query.size

- name: only-first-media-type-judged
  about: A body that fits the second documented JSON media type is right.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /accounts:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/vnd.bank.person+json:
                            { schema: { type: object, required: [born], properties: { born: { type: string } } } },
                          application/vnd.bank.firm+json:
                            { schema: { type: object, required: [vat], properties: { vat: { type: string } } } },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: POST /accounts
  body: { vat: X1 }
  verdict: ok

- name: packed-object-not-judged
  about: The fields of an unexploded query object have types.
  rare: true
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /tiles:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: size,
                        in: query,
                        explode: false,
                        schema: { type: object, properties: { w: { type: integer }, h: { type: integer } } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /tiles?size=w,wide,h,2
  verdict: invalid
  at: query.size

- name: parameter-sent-in-body
  about: A required query parameter was put in the body instead.
  document:
    {
      paths:
        {
          /delete:
            {
              delete:
                {
                  responses: { "200": { description: "" } },
                  parameters: [{ name: id, in: query, required: true, schema: { type: integer } }],
                },
            },
        },
    }
  call: DELETE /delete
  body: { id: 1 }
  verdict: invalid
  at: query.id

- name: query-object-inner-value-skipped
  about: A value two levels inside a deepObject has a type.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /flats:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: filter,
                        in: query,
                        style: deepObject,
                        explode: true,
                        schema:
                          {
                            type: object,
                            properties: { rent: { type: object, properties: { max: { type: number } } } },
                          },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /flats?filter[rent][max]=cheap
  verdict: invalid
  at: query.filter

- name: query-object-required-field-skipped
  about: A deepObject that is given must have its required fields.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /rows:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: order,
                        in: query,
                        style: deepObject,
                        explode: true,
                        schema:
                          {
                            type: object,
                            required: [by, way],
                            properties: { by: { type: string }, way: { type: string } },
                          },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /rows?order[by]=age
  verdict: invalid
  at: query

- name: query-union-of-objects-refused
  about: An exploded query object that is a oneOf is sent as the fields of one variant.
  rare: true
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /weather:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: where,
                        in: query,
                        required: true,
                        schema:
                          {
                            oneOf:
                              [
                                { type: object, required: [zip], properties: { zip: { type: string } } },
                                {
                                  type: object,
                                  required: [lat, lon],
                                  properties: { lat: { type: number }, lon: { type: number } },
                                },
                              ],
                          },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /weather?lat=1.5&lon=2
  verdict: ok

- name: same-verdict-in-every-spelling
  about: "Fields with no type mean an object: inline in 3.1, as they do behind a reference and in 3.0."
  document:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  requestBody:
                    {
                      content:
                        { application/json: { schema: { properties: { id: { type: integer } }, required: [id] } } },
                    },
                  responses: { "204": { description: "" } },
                },
            },
        },
    }
  call: POST /a
  body: hello
  verdict: invalid

- name: segment-split-at-first-separator
  about: A name with a dot in it still leaves the extension to the last variable.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          "/images/{name}.{ext}":
            {
              get:
                {
                  parameters:
                    [
                      { name: name, in: path, required: true, schema: { type: string } },
                      { name: ext, in: path, required: true, schema: { type: string, enum: [png, jpg] } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /images/logo.dark.png
  verdict: ok

- name: server-variable-not-found
  about: A call under another listed value of a server variable exists.
  document:
    {
      openapi: 3.0.3,
      servers: [{ url: "/{version}", variables: { version: { default: v1, enum: [v1, v2] } } }],
      paths: { /plans: { get: { responses: { "204": { description: Done } } } } },
    }
  call: GET /v2/plans
  verdict: ok

- name: styled-path-value-not-judged
  about: A matrix path value has a type.
  rare: true
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          "/cars/{year}":
            {
              get:
                {
                  parameters: [{ name: year, in: path, required: true, style: matrix, schema: { type: integer } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /cars/;year=old
  verdict: invalid
  at: path.year

- name: unread-body
  about: A body whose schema is in another file was not judged.
  document:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses: { "200": { description: "" } },
                  requestBody: { content: { application/json: { schema: { $ref: other.json } } } },
                },
            },
        },
    }
  call: POST /a
  body: text
  verdict: unchecked

- name: value-or-list-refused
  about: A parameter that is one integer or a list of them may be a comma-separated list.
  document:
    {
      openapi: 3.0.3,
      paths:
        {
          /items:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: id,
                        in: query,
                        explode: false,
                        schema: { oneOf: [{ type: integer }, { type: array, items: { type: integer }, minItems: 2 }] },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  call: GET /items?id=1,2
  verdict: ok
