# A document, and the calls that are checked against it. The snapshot holds each whole report.

- name: queries, bodies, unions, responses and prefixes of a small shop
  document:
    {
      paths:
        {
          /orders:
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters:
                    [
                      { name: page, in: query, schema: { type: integer, format: int32, minimum: 1 }, required: true },
                      { name: ids, in: query, schema: { type: array, items: { type: integer } }, explode: false },
                      { name: filter, in: query, schema: { type: object, properties: { paid: { type: boolean } } } },
                    ],
                },
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } },
                        },
                    },
                  requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } },
                },
            },
          "/orders/{id}":
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } },
                        },
                    },
                  parameters: [{ name: id, in: path, required: true, schema: { type: integer, format: int64 } }],
                },
            },
          "/orders/{id}/cancel":
            {
              put:
                {
                  parameters: [{ name: id, in: path, required: true, schema: { type: integer, format: int64 } }],
                  deprecated: true,
                },
            },
          /v2/customers: { get: {} },
        },
      components:
        {
          schemas:
            {
              Order:
                {
                  type: object,
                  properties:
                    {
                      id: { type: integer, format: int64, readOnly: true },
                      remark: { type: string },
                      paidAt: { type: integer, format: int32 },
                      state: { type: integer, format: int32, description: 0 待支付 1 已支付 },
                      password: { type: string, minLength: 12, writeOnly: true },
                      lines:
                        {
                          type: array,
                          items: { type: object, properties: { sku: { type: string } }, required: [sku] },
                        },
                      payment:
                        {
                          oneOf: [{ $ref: "#/components/schemas/Card" }, { $ref: "#/components/schemas/Cash" }],
                          discriminator: { propertyName: kind },
                        },
                      ship:
                        {
                          anyOf:
                            [
                              { type: object, properties: { by: { const: air }, flight: { type: integer } } },
                              { type: object, properties: { by: { const: sea }, port: { type: string } } },
                            ],
                        },
                    },
                  required: [id],
                },
              Card:
                { type: object, properties: { kind: { type: string }, number: { type: string } }, required: [number] },
              Cash:
                { type: object, properties: { kind: { type: string }, change: { type: integer } }, required: [change] },
            },
        },
      servers: [{ url: /shop }],
    }
  checks:
    - { call: "GET /orders?page=1&ids=1,2&paid=true" }
    - { call: GET /orders }
    - { call: "GET /orders?page=0&ids=1,x&paid=maybe" }
    - { call: GET /orders?pgae=1 }
    - {
        call: POST /orders,
        body: { remrak: "", paidAt: 1735689600000, state: paid, password: hunter2, lines: [{ sku: a }, {}, {}] },
      }
    - { call: POST /orders, body: { payment: { kind: Cash, change: 1 }, ship: { by: sea, port: x } } }
    - { call: POST /orders, body: { payment: { kind: Card, change: 1 } } }
    - { call: POST /orders, body: { payment: { kind: Gold } } }
    - { call: POST /orders, body: { ship: { by: air, flight: true } } }
    - { call: POST /orders, body: { ship: { by: road } } }
    - { call: GET /orders/7, response: { id: "7", remark: null } }
    - { call: GET /orders/7, response: {}, status: 200 }
    - { call: GET /orders/7, response: {}, status: 500 }
    - { call: POST /orders, body: { remark: null } }
    - { call: POST /dev-api/orders, body: { lines: [{}] } }
    - { call: POST /dev-api/orders, body: {} }
    - { calls: [GET /dev-api/orders?page=0, GET /orders/1] }

- name: Swagger 2's forms count
  document:
    {
      swagger: "2.0",
      paths: { /a: { post: { parameters: [{ name: age, in: formData, type: integer, required: true }] } } },
    }
  checks:
    - { call: POST /a, body: { age: "7" } }
    - { call: POST /a, body: {} }

- name: a fixed path that is gone is not taken for an id
  document:
    {
      paths:
        {
          /orders:
            {
              get:
                {
                  responses:
                    { "200": { description: OK, content: { application/json: { schema: { type: string } } } } },
                  parameters:
                    [
                      { name: page, in: query, schema: { type: integer, format: int32, minimum: 1 }, required: true },
                      { name: ids, in: query, schema: { type: array, items: { type: integer } }, explode: false },
                      { name: filter, in: query, schema: { type: object, properties: { paid: { type: boolean } } } },
                    ],
                },
              post:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } },
                        },
                    },
                  requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } } },
                },
            },
          "/orders/{id}":
            {
              get:
                {
                  responses:
                    {
                      "200":
                        {
                          description: OK,
                          content: { application/json: { schema: { $ref: "#/components/schemas/Order" } } },
                        },
                    },
                  parameters: [{ name: id, in: path, required: true, schema: { type: integer, format: int64 } }],
                },
            },
          "/orders/{id}/cancel":
            {
              put:
                {
                  parameters: [{ name: id, in: path, required: true, schema: { type: integer, format: int64 } }],
                  deprecated: true,
                },
            },
          /v2/customers: { get: {} },
          /orders/exportAll: { get: {}, put: {} },
        },
      components:
        {
          schemas:
            {
              Order:
                {
                  type: object,
                  properties:
                    {
                      id: { type: integer, format: int64, readOnly: true },
                      remark: { type: string },
                      paidAt: { type: integer, format: int32 },
                      state: { type: integer, format: int32, description: 0 待支付 1 已支付 },
                      password: { type: string, minLength: 12, writeOnly: true },
                      lines:
                        {
                          type: array,
                          items: { type: object, properties: { sku: { type: string } }, required: [sku] },
                        },
                      payment:
                        {
                          oneOf: [{ $ref: "#/components/schemas/Card" }, { $ref: "#/components/schemas/Cash" }],
                          discriminator: { propertyName: kind },
                        },
                      ship:
                        {
                          anyOf:
                            [
                              { type: object, properties: { by: { const: air }, flight: { type: integer } } },
                              { type: object, properties: { by: { const: sea }, port: { type: string } } },
                            ],
                        },
                    },
                  required: [id],
                },
              Card:
                { type: object, properties: { kind: { type: string }, number: { type: string } }, required: [number] },
              Cash:
                { type: object, properties: { kind: { type: string }, change: { type: integer } }, required: [change] },
            },
        },
      servers: [{ url: /shop }],
    }
  checks:
    - { calls: [PUT /orders/export, GET /orders/export] }

- name: a credential in a path stays hidden behind an unknown prefix
  document: { paths: { "/reset/{token}": { get: {} } } }
  checks:
    - { call: GET /dev-api/reset/s3cret }

- name: in a list of calls, the query that is part of a documented path is not the whole query
  document:
    {
      paths:
        {
          /rest?method=get:
            { get: { parameters: [{ name: id, in: query, required: true, schema: { type: string } }] } },
        },
    }
  checks:
    - { calls: [GET /rest?method=get, GET /rest?method=get&x=1] }
