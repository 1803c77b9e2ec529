/** An operation's JSON and all that it refers to, minified: the yardstick for the size of an answer. */
export function rawSlice(document, path, method) {
  const item = document.paths[path];
  const parts = [item[method.toLowerCase()], item.parameters];
  const seen = new Set();
  const follow = (value) => {
    if (typeof value !== "object" || value === null) return;
    if (typeof value.$ref === "string" && !seen.has(value.$ref)) {
      seen.add(value.$ref);
      const steps = decodeURIComponent(value.$ref).split("/").slice(1);
      parts.push(steps.reduce((node, step) => node?.[step.replaceAll("~1", "/").replaceAll("~0", "~")], document));
    }
    Object.values(value).forEach(follow);
  };
  for (const part of parts) follow(part);
  return JSON.stringify(parts.filter(Boolean));
}
