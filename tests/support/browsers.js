// The system's own browsers, from CHROMIUM, FIREFOX and WEBKIT_DRIVER or else from PATH.

import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, resolve } from "node:path";

function find(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.filter(Boolean).flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
}

export const CHROMIUM = {
  executablePath: find(process.env.CHROMIUM, "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-quic"],
};
export const FIREFOX = {
  executablePath: find(process.env.FIREFOX, "firefox-esr", "firefox"),
  // As root, Firefox refuses a HOME that another user owns, which is what GitHub gives a container.
  env: process.getuid?.() === 0 ? { ...process.env, HOME: userInfo().homedir } : undefined,
};
export const WEBKIT_DRIVER = find(process.env.WEBKIT_DRIVER, "WebKitWebDriver");
