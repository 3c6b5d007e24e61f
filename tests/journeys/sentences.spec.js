// A student's own sentence in the playground.

import { expect, test } from "../support/site.js";

async function ask(page, text) {
  await page.getByLabel("Type your own argument").fill(text);
  await page.getByLabel("Type your own argument").press("Enter");
}

test("a sentence in doubt gets buttons and no number, and then its own words can be tapped @main", async ({ site, page }) => {
  await site.open("#/playground");
  const card = page.getByRole("region", { name: "Your argument" });
  await expect(card).toBeVisible();
  await ask(page, "Chocolate is poisonous to dogs, what about cats");
  await expect(page.getByRole("alert")).toContainText("Chocolate is poisonous to dogs, what about cats");
  await expect(card).toBeHidden();
  await site.button(/^dogs → cats/).click();
  await expect(page.getByLabel("The property, if")).toHaveValue("chocolate is poisonous to ___");
  await ask(page, "Whenever I pet dogs they sneeze, wonder how hamsters would react");
  for (const word of ["dogs", "hamsters"]) await page.locator(".tapping").getByRole("button", { name: word }).click();
  await page.getByRole("button", { name: "dogs → hamsters", exact: true }).click();
  await expect(card).toBeVisible();
  await expect(page).toHaveURL(/premises=dog&conclusion=hamster/);
});

test("names keep their spelling in a link, and a word's other sense is a tap away", async ({ site, page }) => {
  await site.open("#/playground");
  await ask(page, "fish and chips, cheese -> pizza");
  await expect(page).toHaveURL(/conclusion=pizza/);
  await page.reload();
  await expect(page.locator(".chips").first().getByRole("button")).toHaveText([/^fish and chips/, /^cheese×/]);
  await ask(page, "planes, therefore eagles");
  await expect(page.locator(".senses")).toContainText("to mean the vehicle");
  await site.button("I meant the tool").click();
  await expect(page.locator(".senses")).toContainText("to mean the tool");
});
