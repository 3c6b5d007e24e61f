// A visitor with no pointer.

import { expect } from "./site.js";

const MOST_TABS = 80;

export function keyboardOf(page) {
  const focusedName = () =>
    page.evaluate(() => {
      const control = document.activeElement;
      if (!control.matches("a, button, input, textarea")) return "";
      return control.ariaLabel ?? (control.labels?.[0] ?? control).textContent;
    });
  const tabTo = async (name) => {
    for (let presses = 0; !name.test(await focusedName()); presses++) {
      expect(presses, `the way to ${name}`).toBeLessThan(MOST_TABS);
      await page.keyboard.press("Tab");
    }
  };
  const press = async (name) => {
    await tabTo(name);
    await page.keyboard.press("Enter");
  };
  const type = async (name, text) => {
    await tabTo(name);
    await page.keyboard.type(text);
  };
  return { press, type };
}

/** Presses Tab all the way round the page, and gives the controls that never had the focus. */
export async function missedByTab(page) {
  const count = await page.evaluate(() => {
    const controls = [...document.querySelectorAll("main :is(a[href], button, input, select, textarea, summary):not(:disabled)")];
    // In a group of radio buttons, a map or a chart, one control takes Tab and the arrow keys reach the rest.
    const isStop = (control) => control.checkVisibility({ visibilityProperty: true }) && control.tabIndex >= 0 && control.type !== "radio";
    window.missed = new Set(controls.filter(isStop));
    document.querySelector("main").focus();
    addEventListener("focusin", ({ target }) => window.missed.delete(target));
    return window.missed.size;
  });
  for (let presses = 0; presses < 2 * count + MOST_TABS && (await page.evaluate(() => window.missed.size)) > 0; presses++) {
    await page.keyboard.press("Tab");
  }
  return page.evaluate(() => [...window.missed].map((control) => control.outerHTML.slice(0, 160)));
}
