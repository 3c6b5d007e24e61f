// Keeps the reader's place and keyboard focus, while the page is drawn anew around them.

import { announce } from "./notice.js";

/** @typedef {{ tag: string, name: string, rank: number }} Control */
/** @typedef {{ heading: string, offset: number, control?: Control }} Place */

/** A page that never stops loading must still let go. */
const LONGEST_HOLD_MS = 20000;
const SETTLED_MS = 600;
/** Safari allows a hundred changes of history in half a minute. */
const SAVE_AFTER_MS = 400;

const STEADY_MS = 3000;

const isRealPage = document.documentElement.hasAttribute("data-folder");

let isHolding = false;
/** @type {MutationObserver | undefined} */
let steadied;

/**
 * @param {Element} element
 * @returns {string}
 */
function nameOf(element) {
  return (element.getAttribute("aria-label") ?? element.textContent ?? "").slice(0, 80);
}

/**
 * @param {string} tag
 * @param {string} name
 * @returns {Element[]}
 */
function namesakes(tag, name) {
  return [...document.querySelectorAll(`main ${tag}`)].filter((element) => nameOf(element) === name);
}

/**
 * @param {Element | null | undefined} element
 * @returns {void}
 */
function focus(element) {
  if (!(element instanceof HTMLElement) || element === document.activeElement) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * The place is kept from the nearest heading, since the figures above it may come out another height.
 * @returns {void}
 */
function save() {
  if (isHolding || (!isRealPage && document.querySelector(".starting"))) return;
  /** @type {Place} */
  const place = { heading: "", offset: -scrollY };
  for (const heading of document.querySelectorAll("main :is(h2, h3)[id]")) {
    const offset = heading.getBoundingClientRect().top;
    if (heading.getClientRects().length > 0 && offset < innerHeight && Math.abs(offset) < Math.abs(place.offset)) Object.assign(place, { heading: heading.id, offset });
  }
  const active = document.activeElement;
  if (active?.closest("main *")) {
    const [tag, name] = [active.localName, nameOf(active)];
    place.control = { tag, name, rank: namesakes(tag, name).indexOf(active) };
  }
  history.replaceState({ ...history.state, place }, "");
}

/**
 * Holds the place until the page has stopped growing, or the reader moves.
 * @returns {void}
 */
function restore() {
  const section = (isRealPage ? /(?:^#|[?&]section=)([\w-]+)/ : /[?&]section=([\w-]+)/).exec(location.hash)?.[1];
  if (isRealPage && section && !document.getElementById(section)) announce(`This page has no section called "${section}".`);
  /** @type {Place | undefined} */
  const place = history.state?.place ?? (section ? { heading: section, offset: 16 } : undefined);
  isHolding = Boolean(place);
  const [start, address] = [performance.now(), location.href];
  let lastBusy = start;
  let held = { layout: "", scrollY };
  /** @returns {void} */
  const hold = () => {
    if (!place || !isHolding || location.href !== address) return;
    const now = performance.now();
    const heading = document.getElementById(place.heading);
    const top = heading ? scrollY + heading.getBoundingClientRect().top : 0;
    const layout = `${heading?.offsetTop} ${document.documentElement.scrollHeight} ${innerHeight}`;
    // A scroll bar, a search or a screen reader moves the page with no wheel, pointer or key.
    if (layout === held.layout && scrollY !== held.scrollY) {
      isHolding = false;
      return;
    }
    if (heading || !place.heading) scrollTo({ top: top - place.offset, behavior: "instant" });
    held = { layout, scrollY };
    const { control } = place;
    focus(control ? namesakes(control.tag, control.name)[control.rank] : section && !history.state?.place ? heading : null);
    if (document.querySelector(".starting, [aria-busy=true]")) lastBusy = now;
    isHolding = now - lastBusy < SETTLED_MS && now - start < LONGEST_HOLD_MS;
    requestAnimationFrame(hold);
  };
  hold();
}

/**
 * When the focused control is redrawn, the focus goes to its successor, or else to where it stood.
 * @returns {void}
 */
function rescueFocus() {
  /** @type {{ control: Element, around: Element[] } | undefined} */
  let last;
  /** @type {Element | undefined} */
  let refuge;
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element) || target === refuge) return;
    const around = [];
    for (let parent = target.parentElement; parent && parent.localName !== "main"; parent = parent.parentElement) around.push(parent);
    [last, refuge] = [{ control: target, around }, undefined];
  });
  addEventListener("pointerdown", () => (last = undefined));
  new MutationObserver(() => {
    const active = document.activeElement;
    if (!last || last.control.isConnected || (active !== document.body && active !== refuge)) return;
    const { control, around } = last;
    refuge = around.find((parent) => parent.isConnected);
    const alike = [...(refuge?.querySelectorAll(control.localName) ?? [])].filter((other) => other.className === control.className);
    focus(alike.find((other) => nameOf(other) === nameOf(control)) ?? (alike.length === 1 && control.className ? alike[0] : refuge));
  }).observe(document.body, { childList: true, subtree: true });
}

/**
 * A tap on the map changes the results above it. The map stays under the finger for the next tap.
 * @param {Element} map
 * @returns {void}
 */
function steady(map) {
  const [top, start] = [map.getBoundingClientRect().top, performance.now()];
  const keeper = new MutationObserver(() => {
    if (steadied !== keeper || performance.now() - start > STEADY_MS || map.getClientRects().length === 0) keeper.disconnect();
    else scrollBy({ top: map.getBoundingClientRect().top - top, behavior: "instant" });
  });
  keeper.observe(document.body, { childList: true, subtree: true, characterData: true });
  steadied = keeper;
}

/** @returns {void} */
export function keepPlace() {
  history.scrollRestoration = "manual";
  let timer = 0;
  /** @returns {void} */
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  };
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => (isHolding = false), { passive: true });
  for (const move of ["wheel", "touchmove", "pointerdown", "keydown", "hashchange"]) addEventListener(move, () => (steadied = undefined), { passive: true });
  addEventListener("click", ({ target }) => {
    const map = target instanceof Element ? target.closest(".map") : null;
    if (map) steady(map);
  }, { capture: true });
  for (const change of ["scroll", "focusin"]) addEventListener(change, saveSoon, { passive: true });
  for (const leaving of ["submit", "beforeunload"]) addEventListener(leaving, save, { capture: true });
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (!link) return;
    isHolding = false;
    // A second click on a section's link changes no address, so nothing else would answer it.
    if (link.href === location.href && link.hash.includes("section=")) setTimeout(() => (history.replaceState(null, ""), restore()));
    else save();
  }, { capture: true });
  addEventListener("sesamoid-hold-place", () => (save(), restore()));
  addEventListener("hashchange", () => (clearTimeout(timer), restore()));
  restore();
  rescueFocus();
}
