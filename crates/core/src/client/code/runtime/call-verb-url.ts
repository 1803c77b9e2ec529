/** `http.get(url, config)` and `http.post(url, data, config)`, or `http.request` for a method that has no function. */
async function dispatch({ url, ...config }: Config): Promise<unknown> {
  const verb = config.method.toLowerCase();
  if (!wrapper[verb]) return wrapper.request(url, config);
  return /^(post|put|patch)$/.test(verb) ? wrapper[verb](url, config["data"], config) : wrapper[verb](url, config);
}
