# Two versions of a document. The snapshot holds the whole report.

- name: of parameters that share a name, only the one in effect is compared (1)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: token, in: header, schema: { type: string } }],
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: Token, in: header, schema: { type: string }, required: true }],
                },
            },
        },
    }

- name: of parameters that share a name, only the one in effect is compared (2)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: token, in: header, schema: { type: string } }],
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters:
                    [
                      { name: token, in: header, schema: { type: string } },
                      { name: Token, in: header, schema: { type: string }, required: true },
                    ],
                },
            },
        },
    }

- name: of parameters that share a name, only the one in effect is compared (3)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              parameters: [{ name: token, in: header, schema: { type: string } }],
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              parameters: [{ name: token, in: header, schema: { type: string } }],
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: Token, in: header, schema: { type: string }, required: true }],
                },
            },
        },
    }

- name: of parameters that share a name, only the one in effect is compared (4)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [],
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: page, in: query, schema: { type: string } }],
                },
            },
        },
    }

- name: of parameters that share a name, only the one in effect is compared (5)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters:
                    [
                      { name: Token, in: header, schema: { type: string }, required: true },
                      { name: token, in: header, schema: { type: string } },
                    ],
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters:
                    [
                      { name: page, in: query, schema: { type: string } },
                      { name: token, in: header, schema: { type: string } },
                    ],
                },
            },
        },
    }

- name: of parameters that share a name, only the one in effect is compared (6)
  before:
    {
      paths:
        {
          "/a/{id}":
            {
              parameters: [{ name: id, in: path, schema: { type: string } }],
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                },
            },
        },
    }
  after:
    {
      paths:
        {
          "/a/{id}":
            {
              parameters: [{ name: id, in: path, schema: { type: string } }],
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters: [{ name: id, in: path, schema: { type: integer } }],
                },
            },
        },
    }

- name: a part that cannot be read hides only the changes that it could explain (1)
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  parameters: [{ $ref: common.json#/v }],
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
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
                  parameters:
                    [{ $ref: common.json#/v }, { name: page, in: query, required: true, schema: { type: string } }],
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                },
            },
        },
    }

- name: a part that cannot be read hides only the changes that it could explain (2)
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  parameters: [{ name: page, in: query, required: true, schema: { type: string } }],
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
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
                  parameters: [{ $ref: common.json#/page }],
                  responses: { "200": { description: OK, content: { application/json: {} } } },
                },
            },
        },
    }

- name: a part that cannot be read hides only the changes that it could explain (3)
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  parameters: [],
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
                                      allOf:
                                        [
                                          { $ref: common.json#/Base },
                                          { type: object, properties: { a: { type: string }, b: { type: string } } },
                                        ],
                                    },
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
                  parameters: [],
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
                                      allOf:
                                        [
                                          { $ref: common.json#/Base },
                                          { type: object, properties: { a: { type: string } } },
                                        ],
                                    },
                                },
                            },
                        },
                    },
                },
            },
        },
    }

- name: a part that cannot be read hides only the changes that it could explain (4)
  before:
    {
      paths:
        {
          /a:
            {
              get:
                {
                  parameters: [],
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
                                      allOf:
                                        [
                                          { $ref: common.json#/Base },
                                          { type: object, properties: { a: { type: string }, b: { type: string } } },
                                        ],
                                    },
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
                  parameters: [],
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
                                      allOf:
                                        [
                                          { $ref: common.json#/BaseWithB },
                                          { type: object, properties: { a: { type: string } } },
                                        ],
                                    },
                                },
                            },
                        },
                    },
                },
            },
        },
    }

- name: fields beside variants are compared, though only one version has any (1)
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      type: object,
                                      properties: { id: { type: string } },
                                      oneOf:
                                        [
                                          { type: object, properties: { a: { type: string } } },
                                          { type: object, properties: { b: { type: string } } },
                                        ],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      oneOf:
                                        [
                                          { type: object, properties: { a: { type: string } } },
                                          { type: object, properties: { b: { type: string } } },
                                        ],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
                },
            },
        },
    }

- name: fields beside variants are compared, though only one version has any (2)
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      oneOf:
                                        [
                                          { type: object, properties: { a: { type: string } } },
                                          { type: object, properties: { b: { type: string } } },
                                        ],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      type: object,
                                      properties: { id: { type: string } },
                                      oneOf:
                                        [
                                          { type: object, properties: { a: { type: string } } },
                                          { type: object, properties: { b: { type: string } } },
                                        ],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
                },
            },
        },
    }

- name: fields beside variants are compared, though only one version has any (3)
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
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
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
                          description: OK,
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
                },
            },
        },
    }

- name: fields beside variants are compared, though only one version has any (4)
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      oneOf:
                                        [{ $ref: "#/components/schemas/Cat" }, { $ref: "#/components/schemas/Dog" }],
                                      required: [name],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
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
                          description: OK,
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
                },
            },
        },
    }

- name: fields beside variants are compared, though only one version has any (5)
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
                          description: OK,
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    {
                                      oneOf:
                                        [{ $ref: "#/components/schemas/Cat" }, { $ref: "#/components/schemas/Dog" }],
                                      required: [name],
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
              Pet:
                {
                  type: object,
                  properties: { kind: { type: string }, name: { type: string } },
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
                    [{ $ref: "#/components/schemas/Pet" }, { type: object, properties: { breed: { type: string } } }],
                },
            },
        },
    }

- name: the media type of a form's part is compared, and its default is no change (1)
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
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: {},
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
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding:
                                {
                                  meta: { contentType: application/json },
                                  file: { contentType: application/octet-stream },
                                },
                            },
                        },
                    },
                },
            },
        },
    }

- name: the media type of a form's part is compared, and its default is no change (2)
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
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: {},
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
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: { untyped: { contentType: application/json } },
                            },
                        },
                    },
                },
            },
        },
    }

- name: the media type of a form's part is compared, and its default is no change (3)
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
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: {},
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
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: { meta: { contentType: application/xml } },
                            },
                        },
                    },
                },
            },
        },
    }

- name: the media type of a form's part is compared, and its default is no change (4)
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
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: { file: { contentType: "image/png, image/gif" } },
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
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: { file: { contentType: image/png } },
                            },
                        },
                    },
                },
            },
        },
    }

- name: the media type of a form's part is compared, and its default is no change (5)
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
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: { file: { contentType: image/png } },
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
                        {
                          multipart/form-data:
                            {
                              schema:
                                {
                                  type: object,
                                  properties:
                                    {
                                      meta: { type: object, properties: { a: { type: string } } },
                                      file: { type: string, format: binary },
                                      untyped: {},
                                    },
                                },
                              encoding: {},
                            },
                        },
                    },
                },
            },
        },
    }

- name: a variant that allows no value is not a change (1)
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    { description: Old, type: string, oneOf: [{ type: array }, { type: string }] },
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
                          description: OK,
                          content:
                            {
                              application/json:
                                {
                                  schema:
                                    { description: New, type: string, oneOf: [{ type: array }, { type: string }] },
                                },
                            },
                        },
                    },
                },
            },
        },
    }
