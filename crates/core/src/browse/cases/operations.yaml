# A document and one of its operations. The snapshot holds its TypeScript form and its JSON form.

- name: a model used twice expands twice, and a cycle stops where it re-enters
  operation: /x
  document:
    {
      paths:
        {
          /x:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Node" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Node:
                {
                  type: object,
                  properties:
                    {
                      kids: { type: array, items: { $ref: "#/components/schemas/Node" } },
                      from: { $ref: "#/components/schemas/Place" },
                      to: { $ref: "#/components/schemas/Place" },
                    },
                },
              Place: { type: object, properties: { city: { type: string } } },
            },
        },
    }

- name: references of every spelling
  operation: /x
  document:
    {
      paths:
        {
          /x:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      type: object,
                                      properties:
                                        {
                                          tree: { $ref: Tree },
                                          anchored: { $ref: "#here" },
                                          known: { $ref: https://ids.example/known },
                                          own: { $ref: spec#/definitions/Known },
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
              Tree:
                {
                  type: object,
                  properties:
                    { name: { type: string }, self: { $recursiveRef: "#" }, local: { $ref: "#/$defs/Inner" } },
                  $defs: { Inner: { type: object, properties: { a: { type: string } } } },
                },
              Anchored: { type: object, properties: { b: { type: string } }, $anchor: here },
              Known: { type: object, properties: { c: { type: string } }, $id: https://ids.example/known },
            },
        },
    }

- name: variants are marked, with the value that selects each
  operation: /x
  document:
    {
      paths:
        {
          /x:
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string } },
                  required: [kind],
                  discriminator: { propertyName: kind },
                },
              Cat:
                {
                  allOf:
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { lives: { type: string } } }],
                },
              Dog:
                {
                  allOf:
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { trick: { type: string } } }],
                },
            },
        },
    }

- name: OpenAPI 3.2 methods and streams, and media types with JSON first
  operation: purge /x
  document:
    {
      openapi: 3.2.0,
      paths:
        {
          /x:
            {
              query:
                {
                  responses:
                    {
                      "206":
                        {
                          description: Part,
                          content:
                            {
                              text/xml: { schema: { type: string } },
                              text/json: { schema: { $ref: "#/components/schemas/A" } },
                              application/json: { schema: { $ref: "#/components/schemas/A" } },
                              application/jsonl: { itemSchema: { $ref: "#/components/schemas/B" } },
                            },
                        },
                      default: { description: Else },
                    },
                },
              additionalOperations:
                {
                  PURGE:
                    {
                      responses:
                        {
                          "206":
                            {
                              description: Part,
                              content:
                                {
                                  text/xml: { schema: { type: string } },
                                  text/json: { schema: { $ref: "#/components/schemas/A" } },
                                  application/json: { schema: { $ref: "#/components/schemas/A" } },
                                  application/jsonl: { itemSchema: { $ref: "#/components/schemas/B" } },
                                },
                            },
                          default: { description: Else },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              A: { type: object, properties: { a: { type: string } } },
              B: { type: object, properties: { b: { type: string } } },
            },
        },
    }

- name: OpenAPI 3.2 methods and streams, and media types with JSON first
  operation: query /x
  document:
    {
      openapi: 3.2.0,
      paths:
        {
          /x:
            {
              query:
                {
                  responses:
                    {
                      "206":
                        {
                          description: Part,
                          content:
                            {
                              text/xml: { schema: { type: string } },
                              text/json: { schema: { $ref: "#/components/schemas/A" } },
                              application/json: { schema: { $ref: "#/components/schemas/A" } },
                              application/jsonl: { itemSchema: { $ref: "#/components/schemas/B" } },
                            },
                        },
                      default: { description: Else },
                    },
                },
              additionalOperations:
                {
                  PURGE:
                    {
                      responses:
                        {
                          "206":
                            {
                              description: Part,
                              content:
                                {
                                  text/xml: { schema: { type: string } },
                                  text/json: { schema: { $ref: "#/components/schemas/A" } },
                                  application/json: { schema: { $ref: "#/components/schemas/A" } },
                                  application/jsonl: { itemSchema: { $ref: "#/components/schemas/B" } },
                                },
                            },
                          default: { description: Else },
                        },
                    },
                },
            },
        },
      components:
        {
          schemas:
            {
              A: { type: object, properties: { a: { type: string } } },
              B: { type: object, properties: { b: { type: string } } },
            },
        },
    }

- name: a malformed part is a warning, and spoils nothing else
  operation: /x/{id}
  document:
    {
      paths:
        {
          "/x/{id}":
            {
              get:
                {
                  parameters:
                    [null, { in: query }, { $ref: "#/gone" }, { name: ok, in: query, schema: { type: string } }],
                  security: [{ undefinedScheme: [] }],
                  responses: { "200": fine, "201": { description: Made } },
                },
            },
        },
    }

- name: an operation's header replaces its path's in any letter case
  operation: /x
  document:
    {
      paths:
        {
          /x:
            {
              parameters: [{ name: X-Id, in: header, schema: { type: string } }],
              get: { parameters: [{ name: x-id, in: header, schema: { type: string } }] },
            },
        },
    }

- name: TypeScript says how each parameter is sent, and keeps every digit
  operation: /x
  document:
    {
      paths:
        {
          /x:
            {
              get:
                {
                  parameters:
                    [
                      { name: a, in: query, schema: { type: array, items: { type: string } } },
                      { name: b, in: query, explode: false, schema: { type: array, items: { type: string } } },
                      {
                        name: c,
                        in: query,
                        content: { application/json: { schema: { type: array, items: { type: string } } } },
                      },
                      {
                        name: d,
                        in: header,
                        required: true,
                        schema: { type: integer, format: int64, default: 9007199254740992 },
                      },
                    ],
                },
            },
        },
    }

- name: a file in the query, or a form field that lost its type, is called an upload
  operation: /x
  document:
    {
      swagger: "2.0",
      paths:
        {
          /x:
            {
              post:
                {
                  consumes: [multipart/form-data],
                  parameters: [{ name: a, in: query, type: file }, { name: b, in: formData, type: ref }],
                  responses: { "200": {} },
                },
            },
        },
    }

- name: an operation that declares no response is partial
  operation: /x
  document: { paths: { /x: { get: {} } } }
