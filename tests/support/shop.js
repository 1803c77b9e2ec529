// A small document as Springfox writes it for Knife4j.
const ref = (name) => ({ $ref: `#/definitions/${name}` });
const int64 = { type: "integer", format: "int64" };
const text = (description) => ({ type: "string", description });
const object = (properties, required) => ({ type: "object", properties, required });
const result = (data) =>
  object({
    code: { type: "integer", format: "int32", description: "0 为成功" },
    msg: text("提示"),
    data: { ...data, description: "数据" },
  });

const tenant = { name: "X-Tenant", in: "header", required: true, type: "string", description: "租户" };
const id = { name: "id", in: "path", required: true, ...int64 };
const body = (name, model) => ({ name, in: "body", required: true, schema: ref(model) });

function operation(tag, summary, operationId, answer, ...parameters) {
  const responses = { 200: { description: "OK", schema: ref(answer) }, 401: { description: "Unauthorized" } };
  const security = [{ token: ["global"] }, { sameToken: ["global"] }];
  return {
    tags: [tag],
    summary,
    operationId,
    produces: ["*/*"],
    parameters: [tenant, ...parameters],
    responses,
    security,
  };
}

export function shop() {
  const paging = ["pageNum", "pageSize"].map((name) => ({ name, in: "query", type: "integer", format: "int32" }));
  const key = { type: "apiKey", in: "header", name: "Authorization" };
  return structuredClone({
    swagger: "2.0",
    info: { title: "商城", version: "1", description: "金额的单位都是分。" },
    basePath: "/shop",
    consumes: ["application/json"],
    securityDefinitions: { token: key, sameToken: key },
    "x-openapi": { "x-markdownFiles": [{ name: "指南", children: [{ title: "登录", content: "先调用登录接口。" }] }] },
    paths: {
      "/auth/login": {
        post: { ...operation("认证", "登录", "loginUsingPOST", "Result«string»", body("form", "Login")), security: [] },
      },
      "/order": {
        post: operation("订单管理", "创建订单", "createUsingPOST", "Result«Order»", body("order", "NewOrder")),
      },
      "/order/page": { get: operation("订单管理", "分页查询订单", "pageUsingGET_1", "Result«Page«Order»»", ...paging) },
      "/order/{id}": { get: operation("订单管理", "订单详情", "detailUsingGET", "Result«Order»", id) },
      "/order/{id}/cancel": { post: operation("订单管理", "取消订单", "cancelUsingPOST", "Result«boolean»", id) },
      "/user/page": { get: operation("用户管理", "分页查询用户", "pageUsingGET", "Result«Page«User»»", ...paging) },
    },
    definitions: {
      Login: object({ username: text("用户名"), password: text("密码") }, ["username", "password"]),
      NewOrder: object(
        { lines: { type: "array", items: ref("OrderLine") }, remark: { ...text("备注"), maxLength: 20 } },
        ["lines"],
      ),
      OrderLine: object({ sku: text("商品编码"), count: { type: "integer", format: "int32", minimum: 1 } }, ["sku"]),
      Order: object({
        id: int64,
        status: { type: "integer", enum: [1, 2], description: "1 待付款，2 已付款" },
        buyer: ref("User"),
      }),
      User: object({ id: int64, name: text("姓名") }),
      ...Object.fromEntries(
        ["Order", "User"].map((name) => [
          `Page«${name}»`,
          object({ total: int64, records: { type: "array", items: ref(name) } }),
        ]),
      ),
      ...Object.fromEntries(
        ["Order", "Page«Order»", "Page«User»"].map((name) => [`Result«${name}»`, result(ref(name))]),
      ),
      ...Object.fromEntries(["string", "boolean"].map((type) => [`Result«${type}»`, result({ type })])),
    },
  });
}
