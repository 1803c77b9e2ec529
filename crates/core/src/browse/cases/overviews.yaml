# A document. The snapshot holds its overview.

- name: the envelope is that of 200, though default is listed first
  document:
    paths:
      /cat:
        {
          get:
            {
              responses:
                {
                  default: &error { content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } } },
                  "200": { content: { application/json: { schema: { $ref: "#/components/schemas/ResultCat" } } } },
                },
            },
        }
      /dog:
        {
          get:
            {
              responses:
                {
                  default: *error,
                  "200": { content: { application/json: { schema: { $ref: "#/components/schemas/ResultDog" } } } },
                },
            },
        }
    components:
      schemas:
        Error: { properties: { code: { type: integer }, message: { type: string } } }
        Cat: { properties: { name: { type: string } } }
        Dog: { properties: { age: { type: integer } } }
        ResultCat: { properties: { code: { type: integer }, data: { $ref: "#/components/schemas/Cat" } } }
        ResultDog: { properties: { code: { type: integer }, data: { $ref: "#/components/schemas/Dog" } } }
