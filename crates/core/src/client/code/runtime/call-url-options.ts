/** `request(url, { method, data })` */
async function dispatch({ url, ...options }: Config): Promise<unknown> {
  return wrapper(url, options);
}
