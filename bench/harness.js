// A bare JSON-RPC client, so that every contestant pays the same small price, and the timing loop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const here = (file) => fileURLToPath(new URL(file, import.meta.url));
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const round = (number, digits = 2) => Number(number.toFixed(digits));

export async function start(command, args = [], options = {}) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "ignore"], ...options });
  const waiting = new Map();
  let last = 0;
  createInterface(child.stdout).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    waiting.get(id)?.(result);
    waiting.delete(id);
  });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++last, resolve);
      send({ id: last, method, params });
    });
  await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    pid: child.pid,
    call: (name, args) => request("tools/call", { name, arguments: args }),
    stop: () => child.kill(),
  };
}

export async function serveDocuments() {
  const child = spawn(process.execPath, [here("documents.js")], { stdio: ["pipe", "pipe", "inherit"] });
  const [origin] = await once(createInterface(child.stdout), "line");
  return { origin, stop: () => child.stdin.end() };
}

/** Median milliseconds for each contestant. They take turns call by call, as an agent's calls come one at a time. */
export async function race(contestants, rounds, warmUp = Math.ceil(rounds / 4)) {
  const times = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]));
  for (let index = 0; index < warmUp + rounds; index++) {
    for (const [name, run] of Object.entries(contestants)) {
      const started = performance.now();
      await run(index);
      if (index >= warmUp) times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
