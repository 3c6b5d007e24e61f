// Serves the built site as a static host would, gzipped, and starts Chromium.

import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";

// The files are gzipped beforehand, since a host does not take the visitor's processor to do it.
const folder = mkdtempSync(join(tmpdir(), "sesamoid-"));
cpSync(process.env.SESAMOID_DIST ?? new URL("../../dist", import.meta.url), folder, { recursive: true });
for (const name of readdirSync(folder, { recursive: true })) {
  const file = join(folder, name);
  if (statSync(file).isFile()) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
}
const server = createServer({ keepAliveTimeout: 600_000 }, sirv(folder, { gzip: true, maxAge: 600 }));
await once(server.listen(0, "127.0.0.1"), "listening");
export const { port } = server.address();
export const url = `http://127.0.0.1:${port}/`;

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** @returns {void} */
export function stopServing() {
  server.close();
  rmSync(folder, { recursive: true });
}
