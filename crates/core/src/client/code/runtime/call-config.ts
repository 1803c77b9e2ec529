/** `request({ url, method, data })` */
async function dispatch(config: Config): Promise<unknown> {
  return wrapper(config);
}
