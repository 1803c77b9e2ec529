- name: answer-wrapped
  about: "An answer moved under data: one cause, so one item."
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /cat:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat:
                {
                  type: object,
                  properties: { a: { type: string }, b: { type: string }, c: { type: string }, d: { type: string } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /cat:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/ResultCat" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat:
                {
                  type: object,
                  properties: { a: { type: string }, b: { type: string }, c: { type: string }, d: { type: string } },
                },
              ResultCat:
                { type: object, properties: { code: { type: integer }, data: { $ref: "#/components/schemas/Cat" } } },
            },
        },
    }
  worst: breaking
  alarms: 1
  mentions: [data]

- name: body-became-form
  about: In Swagger 2.0 too, a JSON body that becomes a form breaks.
  before:
    {
      swagger: "2.0",
      paths:
        {
          /a:
            {
              post:
                {
                  responses: { "200": { description: "" } },
                  consumes: [application/json],
                  parameters:
                    [
                      {
                        name: b,
                        in: body,
                        required: true,
                        schema: { type: object, properties: { a: { type: string } } },
                      },
                    ],
                },
            },
        },
    }
  after:
    {
      swagger: "2.0",
      paths:
        {
          /a:
            {
              post:
                {
                  responses: { "200": { description: "" } },
                  consumes: [application/x-www-form-urlencoded],
                  parameters: [{ name: a, in: formData, type: string }],
                },
            },
        },
    }
  worst: breaking

- name: condition-behind-ref-missed
  about: The model that a then refers to now requires a field.
  rare: true
  before:
    {
      paths:
        {
          /parcels:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { express: { type: boolean }, phone: { type: string } },
                                  if: { required: [express] },
                                  then: { $ref: "#/components/schemas/Express" },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
      components: { schemas: { Express: { type: object } } },
    }
  after:
    {
      paths:
        {
          /parcels:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { express: { type: boolean }, phone: { type: string } },
                                  if: { required: [express] },
                                  then: { $ref: "#/components/schemas/Express" },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
      components: { schemas: { Express: { type: object, required: [phone] } } },
    }
  worst: breaking

- name: dynamic-ref
  about: A model behind $dynamicRef was retyped.
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  responses:
                    { "200": { content: { application/json: { schema: { $dynamicRef: "#/components/schemas/P" } } } } },
                },
            },
        },
      components: { schemas: { P: { type: object, properties: { id: { type: integer } } } } },
    }
  after:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  responses:
                    { "200": { content: { application/json: { schema: { $dynamicRef: "#/components/schemas/P" } } } } },
                },
            },
        },
      components: { schemas: { P: { type: object, properties: { id: { type: string } } } } },
    }
  worst: breaking
  rare: true

- name: enum-replaced
  about: No value that a client knows is sent any more.
  before:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { type: string, enum: [PAID, NEW] } } },
                        },
                    },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { type: string, enum: [paid, new] } } },
                        },
                    },
                },
            },
        },
    }
  worst: breaking

- name: file-respelt
  about: A FastAPI upgrade spells a file another way.
  before:
    {
      paths:
        {
          /up:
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
                                  properties: { file: { type: string, format: binary } },
                                  required: [file],
                                },
                            },
                        },
                    },
                  responses:
                    { "200": { description: ok, content: { application/json: { schema: { type: string } } } } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /up:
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
                                  properties: { file: { type: string, contentMediaType: application/octet-stream } },
                                  required: [file],
                                },
                            },
                        },
                    },
                  responses:
                    { "200": { description: ok, content: { application/json: { schema: { type: string } } } } },
                },
            },
        },
    }
  worst: none

- name: form-field-style-missed
  about: A form's list went from repeated names to one comma-separated value.
  before:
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
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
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
  worst: breaking
  mentions: [ids]

- name: guess-without-evidence
  about: Two fields that share only a type and an empty description are no rename.
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    { type: object, properties: { id: { type: integer }, password: { type: string } } },
                                },
                            },
                        },
                    },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      type: object,
                                      properties: { id: { type: integer }, avatarUrl: { type: string } },
                                    },
                                },
                            },
                        },
                    },
                },
            },
        },
    }
  worst: breaking
  neverMentions: [probably]

- name: hint-format-called-breaking
  about: "format: password only tells a UI to hide the input."
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /login:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        { application/json: { schema: { type: object, properties: { secret: { type: string } } } } },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /login:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            { schema: { type: object, properties: { secret: { type: string, format: password } } } },
                        },
                    },
                  parameters: [{ name: X-Trace, in: header, schema: { type: string } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: ignored-header-counted
  about: OpenAPI 3 says that a header parameter named Content-Type is ignored, so adding one breaks nothing.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /memos:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        { application/json: { schema: { type: object, properties: { text: { type: string } } } } },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /memos:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        { application/json: { schema: { type: object, properties: { text: { type: string } } } } },
                    },
                  parameters:
                    [
                      { name: Content-Type, in: header, required: true, schema: { type: string } },
                      { name: X-Trace, in: header, schema: { type: string } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: limit-beside-union
  about: A limit beside anyOf got tighter.
  before:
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
                            { schema: { type: string, maxLength: 100, anyOf: [{ format: email }, { format: uri }] } },
                        },
                    },
                  responses: { "204": { description: "" } },
                },
            },
        },
    }
  after:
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
                            { schema: { type: string, maxLength: 5, anyOf: [{ format: email }, { format: uri }] } },
                        },
                    },
                  responses: { "204": { description: "" } },
                },
            },
        },
    }
  worst: breaking

- name: login-address-missed
  about: The OpenID discovery address moved, which is as risky as the token URL moving.
  before:
    {
      openapi: 3.0.3,
      paths: { /me: { get: { security: [{ login: [] }], responses: { "204": { description: Done } } } } },
      components: { securitySchemes: { login: { type: openIdConnect, openIdConnectUrl: /before } } },
    }
  after:
    {
      openapi: 3.0.3,
      paths: { /me: { get: { security: [{ login: [] }], responses: { "204": { description: Done } } } } },
      components: { securitySchemes: { login: { type: openIdConnect, openIdConnectUrl: /after } } },
    }
  worst: risky

- name: map-key-retyped-missed
  about: Keys that start with n_ took text and must now be integers.
  rare: true
  before:
    {
      paths:
        {
          /labels:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        { application/json: { schema: { type: object, additionalProperties: { type: string } } } },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /labels:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  additionalProperties: { type: string },
                                  patternProperties: { ^n_: { type: integer } },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking

- name: media-type-version-ignored
  about: Version 1 of a media type is no longer accepted.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /orders:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/vnd.shop+json; version=1:
                            { schema: { type: object, properties: { sku: { type: string } } } },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /orders:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/vnd.shop+json; version=2:
                            { schema: { type: object, properties: { sku: { type: string } } } },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking

- name: media-type-versions-mispaired
  about: A new version of a response is listed before the old one, which is unchanged.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /profile:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: Done,
                          content:
                            {
                              application/json;v=1:
                                { schema: { type: object, properties: { name: { type: string } } } },
                            },
                        },
                    },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /profile:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: Done,
                          content:
                            {
                              application/json;v=2:
                                { schema: { type: object, properties: { age: { type: integer } } } },
                              application/json;v=1:
                                { schema: { type: object, properties: { name: { type: string } } } },
                            },
                        },
                    },
                  parameters: [{ name: X-Trace, in: header, schema: { type: string } }],
                },
            },
        },
    }
  worst: safe

- name: model-vanished
  about: A response's model is gone and its reference dangles.
  before:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { meow: { type: string } }, required: [meow] },
              Dog: { type: object, properties: { bark: { type: string } }, required: [bark] },
              Page: { type: object, properties: { total: { type: integer } }, required: [total] },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
        },
    }
  worst: risky

- name: new-condition-only-risky
  about: A request with only a card was right, and now needs an expiry too.
  before:
    {
      paths:
        {
          /pay:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                { type: object, properties: { card: { type: string }, expiry: { type: string } } },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /pay:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { card: { type: string }, expiry: { type: string } },
                                  dependentRequired: { card: [expiry] },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking

- name: new-success-status
  about: An answer that always had a body may now be a 204.
  before:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { meow: { type: string } }, required: [meow] },
              Dog: { type: object, properties: { bark: { type: string } }, required: [bark] },
              Page: { type: object, properties: { total: { type: integer } }, required: [total] },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                      "204": { description: none },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { meow: { type: string } }, required: [meow] },
              Dog: { type: object, properties: { bark: { type: string } }, required: [bark] },
              Page: { type: object, properties: { total: { type: integer } }, required: [total] },
            },
        },
    }
  worst: risky

- name: new-union-called-safe
  about: A request that could be empty must now have one of two fields.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /contacts:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema: { type: object, properties: { mail: { type: string }, phone: { type: string } } },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /contacts:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { mail: { type: string }, phone: { type: string } },
                                  anyOf: [{ required: [mail] }, { required: [phone] }],
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking

- name: one-change-in-many-models
  about: The same limit on the same field of three models is one item.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /Cat:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
          /Dog:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Dog" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Dog" } } },
                        },
                    },
                },
            },
          /Cow:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Cow" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cow" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { Cat: { type: string }, size: { type: integer } } },
              Dog: { type: object, properties: { Dog: { type: string }, size: { type: integer } } },
              Cow: { type: object, properties: { Cow: { type: string }, size: { type: integer } } },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /Cat:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cat" } } },
                        },
                    },
                },
            },
          /Dog:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Dog" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Dog" } } },
                        },
                    },
                },
            },
          /Cow:
            {
              post:
                {
                  requestBody:
                    { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Cow" } } } },
                  responses:
                    {
                      "200":
                        {
                          description: ok,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Cow" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { Cat: { type: string }, size: { type: integer, maximum: 100 } } },
              Dog: { type: object, properties: { Dog: { type: string }, size: { type: integer, maximum: 100 } } },
              Cow: { type: object, properties: { Cow: { type: string }, size: { type: integer, maximum: 100 } } },
            },
        },
    }
  worst: breaking
  alarms: 1

- name: one-of-exclusivity-missed
  about: anyOf became oneOf, so a request with both fields is now refused.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /lookups:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { id: { type: integer }, slug: { type: string } },
                                  anyOf: [{ required: [id] }, { required: [slug] }],
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /lookups:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { id: { type: integer }, slug: { type: string } },
                                  oneOf: [{ required: [id] }, { required: [slug] }],
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking

- name: parameter-media-type-missed
  about: A query parameter that was JSON must now be XML.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /find:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: where,
                        in: query,
                        content:
                          { application/json: { schema: { type: object, properties: { a: { type: string } } } } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /find:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: where,
                        in: query,
                        content: { application/xml: { schema: { type: object, properties: { a: { type: string } } } } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking
  mentions: [where]

- name: parameter-to-list-called-breaking
  about: A query value may now be repeated, and one value is still right.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /shirts:
            {
              get:
                {
                  parameters: [{ name: size, in: query, schema: { type: string } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /shirts:
            {
              get:
                {
                  parameters:
                    [
                      { name: size, in: query, schema: { type: array, items: { type: string } } },
                      { name: X-Trace, in: header, schema: { type: string } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: parameter-to-text-called-breaking
  about: A path id went from integer to any text, so every old URL is still right.
  rare: true
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          "/files/{id}":
            {
              get:
                {
                  parameters: [{ name: id, in: path, required: true, schema: { type: integer } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          "/files/{id}":
            {
              get:
                {
                  parameters:
                    [
                      { name: id, in: path, required: true, schema: { type: string } },
                      { name: X-Trace, in: header, schema: { type: string } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: path-variables-swapped
  about: Two path variables changed places.
  before:
    {
      paths:
        {
          "/r/{owner}/{repo}":
            {
              post:
                {
                  responses: { "200": { description: "" } },
                  parameters:
                    [
                      { name: owner, in: path, required: true, schema: { type: string } },
                      { name: repo, in: path, required: true, schema: { type: string } },
                    ],
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/r/{repo}/{owner}":
            {
              post:
                {
                  responses: { "200": { description: "" } },
                  parameters:
                    [
                      { name: owner, in: path, required: true, schema: { type: string } },
                      { name: repo, in: path, required: true, schema: { type: string } },
                    ],
                },
            },
        },
    }
  worst: breaking

- name: query-object-hides-break
  about: A query object was spread into parameters, and one of them went from text to integer.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /stock:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: query,
                        in: query,
                        schema: { type: object, properties: { page: { type: integer }, shelf: { type: string } } },
                      },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /stock:
            {
              get:
                {
                  parameters:
                    [
                      { name: page, in: query, schema: { type: integer } },
                      { name: shelf, in: query, schema: { type: integer } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking
  mentions: [shelf]

- name: query-object-same-wire
  about: Two query parameters became one exploded object, and the URL is the same.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /posts:
            {
              get:
                {
                  parameters:
                    [
                      { name: page, in: query, schema: { type: integer } },
                      { name: size, in: query, schema: { type: integer } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /posts:
            {
              get:
                {
                  parameters:
                    [
                      {
                        name: paging,
                        in: query,
                        schema: { type: object, properties: { page: { type: integer }, size: { type: integer } } },
                      },
                      { name: X-Trace, in: header, schema: { type: string } },
                    ],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: retyped-by-any-of
  about: An integer may now be a string. Written as a list of types, it is breaking today.
  before:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    { "200": { description: "", content: { application/json: { schema: { type: integer } } } } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content: { application/json: { schema: { anyOf: [{ type: integer }, { type: string }] } } },
                        },
                    },
                },
            },
        },
    }
  worst: breaking

- name: schemaless-media-type-lost
  about: A download that had no schema is no longer offered as CSV.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /sales:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: Done,
                          content:
                            { application/json: { schema: { type: array, items: { type: integer } } }, text/csv: {} },
                        },
                    },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /sales:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: Done,
                          content: { application/json: { schema: { type: array, items: { type: integer } } } },
                        },
                    },
                },
            },
        },
    }
  worst: breaking
  mentions: [text/csv]

- name: second-media-type-not-compared
  about: JSON and form shared a schema, and now the form alone needs another field.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /signups:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json: { schema: { type: object, properties: { mail: { type: string } } } },
                          application/x-www-form-urlencoded:
                            { schema: { type: object, properties: { mail: { type: string } } } },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /signups:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json: { schema: { type: object, properties: { mail: { type: string } } } },
                          application/x-www-form-urlencoded:
                            {
                              schema:
                                {
                                  type: object,
                                  required: [captcha],
                                  properties: { mail: { type: string }, captcha: { type: string } },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: breaking
  mentions: [captcha]

- name: split-enum-called-breaking
  about: An enum was split into an anyOf of two enums with the same values.
  before:
    {
      openapi: 3.0.3,
      paths:
        {
          /paint:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties: { tint: { type: string, enum: [red, blue, black, white] } },
                                },
                            },
                        },
                    },
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  after:
    {
      openapi: 3.0.3,
      paths:
        {
          /paint:
            {
              post:
                {
                  requestBody:
                    {
                      required: true,
                      content:
                        {
                          application/json:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      tint:
                                        {
                                          anyOf:
                                            [
                                              { type: string, enum: [red, blue] },
                                              { type: string, enum: [black, white] },
                                            ],
                                        },
                                    },
                                },
                            },
                        },
                    },
                  parameters: [{ name: X-Trace, in: header, schema: { type: string } }],
                  responses: { "204": { description: Done } },
                },
            },
        },
    }
  worst: safe

- name: union-retyped
  about: A union became a list of it.
  before:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      oneOf:
                                        [{ $ref: "#/components/schemas/Cat" }, { $ref: "#/components/schemas/Dog" }],
                                    },
                                },
                            },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { meow: { type: string } }, required: [meow] },
              Dog: { type: object, properties: { bark: { type: string } }, required: [bark] },
              Page: { type: object, properties: { total: { type: integer } }, required: [total] },
            },
        },
    }
  after:
    {
      paths:
        {
          /a:
            {
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: "",
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      type: array,
                                      items:
                                        {
                                          oneOf:
                                            [
                                              { $ref: "#/components/schemas/Cat" },
                                              { $ref: "#/components/schemas/Dog" },
                                            ],
                                        },
                                    },
                                },
                            },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Cat: { type: object, properties: { meow: { type: string } }, required: [meow] },
              Dog: { type: object, properties: { bark: { type: string } }, required: [bark] },
              Page: { type: object, properties: { total: { type: integer } }, required: [total] },
            },
        },
    }
  worst: breaking

- name: a prefix moves with all of its operations, though only one has a summary
  before:
    { paths: { /v1/cats/list: { get: { summary: Cats } }, /v1/cats: { post: {} }, /v1/dogs: { post: {}, put: {} } } }
  after:
    {
      paths:
        {
          /v2/cats/list: { get: { summary: Cats } },
          /v2/cats: { post: { summary: Add } },
          /v2/dogs: { post: { summary: Buy }, put: { summary: Set } },
        },
    }
  worst: breaking

- name: a summary that was copied is no evidence
  before:
    { paths: { /a: { get: { summary: Get } }, /old: { get: { summary: Get, parameters: [{ name: q, in: query }] } } } }
  after: { paths: { /a: { get: { summary: Get } }, /new: { get: { summary: Get } } } }
  worst: breaking

- name: a replaced model is one item, and so are safe additions and first descriptions
  before:
    paths:
      {
        /a:
          {
            get:
              {
                responses:
                  {
                    "200":
                      {
                        content:
                          {
                            application/json:
                              { schema: { properties: { pet: { $ref: "#/components/schemas/Cat" }, x: {}, y: {} } } },
                          },
                      },
                  },
              },
          },
      }
    components: { schemas: { Cat: { properties: { id: { type: integer }, lives: {}, fur: {} } } } }
  after:
    paths:
      {
        /a:
          {
            get:
              {
                responses:
                  {
                    "200":
                      {
                        content:
                          {
                            application/json:
                              {
                                schema:
                                  {
                                    properties:
                                      {
                                        pet: { $ref: "#/components/schemas/Dog" },
                                        x: { description: X },
                                        y: { description: Y },
                                        m: { type: string },
                                        n: { type: integer },
                                      },
                                  },
                              },
                          },
                      },
                  },
              },
          },
      }
    components: { schemas: { Dog: { properties: { id: { type: string }, bark: { type: boolean } } } } }
  worst: breaking

- name: a name that is only required has the type of the other keys
  before:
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
                            {
                              schema:
                                {
                                  properties: { c: { type: integer } },
                                  required: [c],
                                  additionalProperties: { type: string },
                                },
                            },
                        },
                    },
                },
            },
        },
    }
  after:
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
                        { application/json: { schema: { required: [c], additionalProperties: { type: string } } } },
                    },
                },
            },
        },
    }
  worst: breaking
