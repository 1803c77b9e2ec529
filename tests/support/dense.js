// Builds API documents whose models are small but heavily linked.

const object = (links) => ({
  type: "object",
  properties: { id: { type: "integer", format: "int64" }, name: { type: "string" }, ...links },
});
const range = (n) => Array.from({ length: n }, (_, i) => i);

// Each shape returns model i of n; ref(j) refers to model j, wrapping around at n.
const shapes = {
  // Every entity refers to every other: lists of the later ones, one each of the earlier ones.
  jpa: (i, n, ref) =>
    object(
      Object.fromEntries(
        range(n)
          .filter((j) => j !== i)
          .map((j) => (j > i ? [`model${j}List`, { type: "array", items: ref(j) }] : [`model${j}`, ref(j)])),
      ),
    ),
  // Even models refer to the next two, odd models to the next three.
  ring: (i, n, ref) => object(Object.fromEntries(range(2 + (i % 2)).map((k) => [`next${k + 1}`, ref(i + k + 1)]))),
  // Every layer but the last refers twice to the next. There is no cycle.
  diamond: (i, n, ref) => object(i + 1 < n ? { left: ref(i + 1), right: ref(i + 1) } : {}),
  // Every model extends the next and adds one field; the last extends the first.
  allof: (i, n, ref) => ({
    allOf: [ref(i + 1), { type: "object", properties: { [`field${i}`]: { type: "string" } } }],
  }),
};

/** Returns a Swagger 2.0 or OpenAPI 3 document whose `GET /root` responds with Model0. */
export function dense(shape, n, version = 2) {
  if (!Object.hasOwn(shapes, shape) || !Number.isInteger(n) || n < 1 || ![2, 3].includes(version)) {
    throw new RangeError("dense takes jpa, ring, diamond or allof, a count, and 2 or 3");
  }
  const prefix = version === 2 ? "#/definitions/" : "#/components/schemas/";
  const ref = (i) => ({ $ref: `${prefix}Model${i % n}` });
  const models = Object.fromEntries(range(n).map((i) => [`Model${i}`, shapes[shape](i, n, ref)]));
  const body = version === 2 ? { schema: ref(0) } : { content: { "application/json": { schema: ref(0) } } };
  const info = { title: `${shape} ${n}`, version: "1" };
  const paths = { "/root": { get: { responses: { 200: { description: "OK", ...body } } } } };
  return version === 2
    ? { swagger: "2.0", info, paths, definitions: models }
    : { openapi: "3.0.3", info, paths, components: { schemas: models } };
}
