openapi: 3.1.0
info: { title: Bookshop, version: "1.1" }
servers:
  - url: https://bookshop.example/api
security:
  - session: []
tags:
  - { name: books, description: The catalogue }
  - { name: orders, description: Buying books }
paths:
  /books:
    get:
      tags: [books]
      operationId: listBooks
      summary: List books
      security: []
      parameters:
        - { name: q, in: query, description: Words of the title, schema: { type: string } }
        - { name: genre, in: query, schema: { type: array, items: { $ref: "#/components/schemas/Genre" } } }
        - { name: page, in: query, schema: { type: integer, minimum: 1, default: 1 } }
      responses:
        "200":
          description: OK
          headers:
            X-Total-Count: { description: Books on all pages, schema: { type: integer } }
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Book" } }
  /books/{isbn}:
    get:
      tags: [books]
      operationId: getBook
      summary: Get a book
      security: []
      parameters:
        - { name: isbn, in: path, required: true, schema: { type: string, pattern: "^[0-9]{13}$" } }
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Book" }
        "404": { description: Not Found }
  /orders:
    post:
      tags: [orders]
      operationId: placeOrder
      summary: Place an order
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Order" }
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "409": { description: A book is out of stock }
  /orders/{id}/cancel:
    post:
      tags: [orders]
      operationId: cancelOrder
      summary: Cancel an order
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer } }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                reason: { type: string, maxLength: 200 }
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "409": { description: The order has shipped }
components:
  securitySchemes:
    session: { type: http, scheme: bearer }
  schemas:
    Genre: { type: string, enum: [fiction, history, science] }
    Book:
      type: object
      required: [isbn, title, price_cents]
      properties:
        isbn: { type: string, examples: ["9780000000002"] }
        title: { type: string }
        genre: { $ref: "#/components/schemas/Genre" }
        price_cents: { type: integer, description: Tax included }
        sequel:
          oneOf: [{ $ref: "#/components/schemas/Book" }, { type: "null" }]
    Order:
      type: object
      required: [id, lines]
      properties:
        id: { type: integer, readOnly: true }
        status: { type: integer, readOnly: true, enum: [1, 2, 3, 4], x-enum-varnames: [Placed, Shipped, Cancelled, Lost] }
        lines: { type: array, minItems: 1, items: { $ref: "#/components/schemas/OrderLine" } }
    OrderLine:
      type: object
      required: [isbn]
      properties:
        isbn: { type: string }
        quantity: { type: integer, default: 1 }
