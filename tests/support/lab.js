// A student's way through the lab.

import { expect } from "./site.js";

export async function answerPairs(page, from, to) {
  for (let pair = from; pair <= to; pair++) {
    await expect(page.getByText(`Pair ${pair} of 11`)).toBeVisible();
    await page.locator("button.option").nth(pair % 2).click();
  }
}

/** From the welcome to the code, in a class with no ranking task. */
export async function takeLab(site) {
  await site.button("Start").click();
  return finishLab(site, 1);
}

export async function finishLab(site, fromPair) {
  await answerPairs(site.page, fromPair, 11);
  await site.button("Done: see my results").click();
  return site.page.locator(".result-code").textContent();
}

/** Types an item into one of the builder's conditions. */
export async function addItem(condition, argument, label = "") {
  await condition.getByLabel("An argument").fill(argument);
  await condition.getByLabel("Label, to group items").fill(label);
  await condition.getByRole("button", { name: "Add", exact: true }).click();
  const isRead = async () => !(await condition.getByLabel("An argument").inputValue()) || (await condition.getByRole("alert").count()) > 0;
  await expect.poll(isRead).toBe(true);
}

/** Firefox reports a change only after a real key. */
export async function setText(field, text) {
  await field.fill(text.slice(0, -1));
  await field.pressSequentially(text.slice(-1));
  await field.press("Tab");
}

/** Opens a study's file in the builder. */
export async function openDesign(site, design) {
  await site.open("#/lab/build");
  const buffer = Buffer.from(JSON.stringify({ format: "sesamoid-design", version: 1, ...design }));
  await site.page.getByLabel("Open a study or a table").setInputFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await expect(site.page.getByLabel("Title")).toHaveValue(design.title);
}

/** An item for a study's file, from "lion+tiger>mammal". */
export function item(first, second) {
  const argument = (text) => text && { premises: text.split(">")[0].split("+"), conclusion: text.split(">")[1] };
  return { argument: argument(first), against: argument(second) };
}
