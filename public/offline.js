// Keeps the site for offline use, unless the browser asks to save data. The footer then offers it.

import { offerReload } from "./notice.js";

/** A long analysis does not hold up the offline copy beyond this. */
const LONGEST_DRAW_MS = 20000;
/** A page that has been idle for this long is not between two of its own requests. */
const IDLE_MS = 2000;
const LOOK_EVERY_MS = 250;

/** @returns {boolean} */
export function savesData() {
  return Boolean(/** @type {{ connection?: { saveData?: boolean } }} */ (navigator).connection?.saveData);
}

/** @returns {boolean} */
export function isKeptOffline() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    // Service workers need HTTPS or loopback, and storage.
    return false;
  }
}

/**
 * The offline copy waits for this, since it would take the connection from the page on the screen.
 * @returns {Promise<void>}
 */
async function pageDrawn() {
  const start = performance.now();
  let lastBusy = start;
  while (performance.now() - lastBusy < IDLE_MS && performance.now() - start < LONGEST_DRAW_MS) {
    // In a private window, WebKit keeps opened files through a reload only while a service worker runs.
    if (document.documentElement.dataset.path === "data") return;
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    if (document.querySelector(".starting, [aria-busy=true]")) lastBusy = performance.now();
  }
}

/** @returns {Promise<void>} */
async function asked() {
  const offer = /** @type {HTMLButtonElement} */ (document.querySelector(".keep-offline"));
  offer.hidden = false;
  await new Promise((resolve) => offer.addEventListener("click", resolve));
  Object.assign(offer, { disabled: true, textContent: "Downloading for offline use…" });
  navigator.serviceWorker.addEventListener("controllerchange", () => (offer.textContent = "Kept for offline use"));
}

/** @returns {Promise<void>} */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  workers.addEventListener("message", ({ data: folder }) => {
    if (folder !== document.documentElement.dataset.assets) offerReload("A new version of this site is ready.");
  });
  if (!workers.controller) await (savesData() ? asked() : pageDrawn());
  await workers.register("sw.js");
}
