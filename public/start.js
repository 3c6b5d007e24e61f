// Applies the site's settings, and starts as much of the app as the page needs.

import { enlivenGuesses } from "./guess.js";
import { offerReload } from "./notice.js";
import { isKeptOffline, keepOffline, savesData } from "./offline.js";
import { keepPlace } from "./place.js";

/** @typedef {{ title?: string, logo?: string, relay?: string, models?: string }} Config */

/** The pages that have a small download of their own, by their links' paths. */
const DOWNLOADS = new Map([["figure", "sesamoid-figures"], ["lab", "sesamoid-lab"], ["playground", "sesamoid-playground"]]);
const WHOLE_SITE = "sesamoid-site";

const root = document.documentElement;
const isRealPage = root.dataset.folder !== undefined;
const writtenTitle = document.title;
let hasHandedOver = false;

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @returns {Promise<void>} */
async function applyConfig() {
  const response = await fetch("config.json").catch(() => null);
  /** @type {Config} */
  const config = await (response?.ok ? response.json() : Promise.resolve({})).catch(() => {
    offerReload("This site's config.json is not valid JSON, so its settings were not used.");
    return {};
  });
  root.dataset.config = JSON.stringify(config);
  if (config.title) element(".brand span").textContent = config.title;
  markPage();
  if (config.logo) {
    element(".brand img").setAttribute("src", config.logo);
    element("link[rel=icon]").setAttribute("href", config.logo);
    element("link[rel=icon]").removeAttribute("type");
  }
}

/**
 * Keeps the title and the menu in step with the page.
 * @returns {void}
 */
function markPage() {
  const [path, site] = [root.dataset.path ?? "", element(".brand span").textContent ?? ""];
  const name = path.charAt(0).toUpperCase() + path.slice(1).replace("/", ": ");
  document.title = isRealPage || !path ? writtenTitle.replace(/^Sesamoid(?=:)|Sesamoid$/, () => site) : `${name} · ${site}`;
  const current = root.dataset.folder ?? `#/${path.split("/")[0]}`;
  for (const link of document.querySelectorAll(".site-header nav a")) {
    if (link.getAttribute("href") === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/**
 * Tells a page that embeds this one how tall it is. `embed.js` listens there.
 * @returns {void}
 */
function reportHeight() {
  /** @returns {void} */
  const report = () => parent.postMessage({ sesamoidHeight: Math.ceil(root.getBoundingClientRect().height) }, "*");
  new ResizeObserver(report).observe(root);
  addEventListener("message", ({ data }) => data === "sesamoid-height" && report());
}

/** @returns {string | undefined} */
function downloadNeeded() {
  const path = root.dataset.path ?? "";
  if (root.hasAttribute("data-leaving") || (isRealPage ? !document.querySelector("[data-island]") : !path)) return undefined;
  // The offline copy holds only the whole site.
  if (hasHandedOver || isKeptOffline()) return WHOLE_SITE;
  return DOWNLOADS.get(isRealPage ? "figure" : path) ?? WHOLE_SITE;
}

/** @returns {Promise<void>} */
async function startApp() {
  const name = downloadNeeded();
  if (!name || root.hasAttribute("data-running")) return;
  root.toggleAttribute("data-running", true);
  const waiting = Object.assign(document.createElement("p"), { className: "starting", role: "status", textContent: "Loading…" });
  element("#app").replaceChildren(waiting);
  try {
    const module = fetch(new URL(`${name}_bg.wasm`, import.meta.url));
    const [{ default: run }] = await Promise.all([import(`./${name}.js`), configured, module]);
    await run({ module_or_path: module });
  } catch (cause) {
    console.error(cause);
    waiting.remove();
    offerReload("The interactive parts could not start. They need a connection on the first visit, and a browser from 2023 or later.");
  }
}

/** @returns {void} */
function followLink() {
  markPage();
  element("#app").toggleAttribute("data-followed", !isRealPage);
  if (!isRealPage && !root.dataset.path && !history.state) {
    scrollTo(0, 0);
    element("#front h1").focus();
  }
  if (!isRealPage) startApp();
}

const configured = applyConfig();
markPage();
enlivenGuesses();
keepPlace();
if (parent !== window && root.hasAttribute("data-embed")) reportHeight();

element(".skip").addEventListener("click", () => element("main").focus());
element(".theme").addEventListener("click", () => {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("sesamoid:theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts until a reload.
  }
});

addEventListener("hashchange", followLink);
addEventListener("pageshow", ({ persisted }) => persisted && !isRealPage && startApp());
addEventListener("sesamoid-drawn", markPage);
addEventListener("sesamoid-hand-over", () => {
  hasHandedOver = true;
  root.removeAttribute("data-running");
  // Not while the download that is leaving still draws.
  setTimeout(followLink);
});

// A real page can be read as it is, so to save data it comes alive only when one of its figures is touched.
if (isRealPage && savesData() && !isKeptOffline()) {
  for (const island of document.querySelectorAll(".island")) island.addEventListener("click", startApp);
} else if (!root.hasAttribute("data-leaving")) {
  await startApp();
}
// Without service workers the site still works online.
keepOffline().catch(() => {});
