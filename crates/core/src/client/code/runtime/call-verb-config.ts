/** `http.post({ url, data })`, or `http.request` for a method that has no function of its own. */
async function dispatch(config: Config): Promise<unknown> {
  const verb = config.method.toLowerCase();
  if (!wrapper[verb] && !wrapper.request) throw new TypeError(`The request wrapper has no ${verb} function.`);
  // vben 2 and its kin take this one in a second argument.
  const options = config["isTransformResponse"] === false ? [{ isTransformResponse: false }] : [];
  return wrapper[wrapper[verb] ? verb : "request"](config, ...options);
}
