// Builds the worker, fetches models, and serves both on loopback.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OUTPUT = join(ROOT, "target/bench-lm");
const SERVED = /^\/(bench\/lm|target\/bench-lm)\//;
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

export function buildWorker() {
  const run = (program, ...parameters) => execFileSync(program, parameters, { cwd: ROOT, stdio: "inherit" });
  const target = "wasm32-unknown-unknown";
  run("cargo", "build", "--quiet", "-p", "sesamoid-worker-lm", "--profile", "worker", "--target", target);
  run("wasm-bindgen", "--target", "no-modules", "--out-dir", OUTPUT, `target/${target}/worker/worker-lm.wasm`);
}

export async function fetchModel({ id, revision, files }) {
  for (const { name } of files) {
    const path = join(OUTPUT, id, name);
    if (existsSync(path)) continue;
    const response = await fetch(`https://huggingface.co/${id}/resolve/${revision}/${name}`);
    if (!response.ok) throw new Error(`${id}/${name}: status ${response.status}`);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(response.body, createWriteStream(`${path}.part`));
    await rename(`${path}.part`, path);
  }
}

export async function serve() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = join(ROOT, pathname);
    if (pathname === "/") {
      response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html><title>Benchmark</title>");
    } else if (SERVED.test(pathname) && existsSync(path)) {
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
      createReadStream(path).pipe(response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, server };
}
