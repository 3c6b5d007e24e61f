import { readFileSync } from "node:fs";
import { join } from "node:path";
import { resultCode } from "../support/codes.js";
import { ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

test("each exercise in the manual gives a hint, then an answer whose numbers its link shows", async ({ site, page }) => {
  test.slow();
  const names = [...readFileSync(join(ROOT, "docs/teaching.md"), "utf8").matchAll(/^\| \d+ \| `(.+?)` \|/gm)].map(([, name]) => name);
  expect(names).toHaveLength(13);
  let compared = 0;
  for (const [at, name] of names.entries()) {
    await site.open(`#/exercises?name=${name}`);
    await expect(page.getByText(`${at + 1} of 13`)).toBeVisible();
    await expect(site.button("Show the answer")).toHaveCount(0);
    await site.button("Give me a hint").click();
    await site.button("Show the answer").click();
    await expect(site.button("Show the answer")).toHaveCount(0);
    const answers = await page.locator(".asked:has([type=text])", { hasNotText: "At about" }).locator(".mark").allTextContents();
    await page.locator(".exercises > .actions a").first().click();
    await expect(page.locator(".exercises")).toHaveCount(0);
    for (const answer of answers) await expect(page.locator("#app"), name).toContainText(answer.replace("Answer: ", ""));
    compared += answers.length;
    await expect(page.getByRole("alert"), name).toHaveCount(0);
  }
  expect(compared).toBe(7);
});

test("a student's answers are marked, and outlast the playground, a reload and a second tab", async ({ site, page, context }) => {
  await site.open("#/exercises");
  const other = await context.newPage();
  await other.goto(`${site.host.url}#/exercises?name=diversity`);
  await page.getByRole("link", { name: /Reasoning like a child/ }).click();
  await page.getByLabel("B: tigers and lions").check();
  const number = page.getByRole("textbox");
  await number.fill("low");
  await site.button("Check my answers").click();
  await expect(page.getByText("Type just a number")).toBeVisible();
  await expect(page.getByText("Hint.")).toHaveCount(0);
  await number.fill("0.2");
  await number.press("Enter");
  await expect(page.getByText("Not yet")).toBeVisible();
  await expect(page.getByText("Hint.")).toBeVisible();
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await expect(page.locator(".verdicts")).toContainText("prefers B");
  await page.goBack();
  await page.reload();
  await expect(number).toHaveValue("0.2");
  await number.fill("α = 0,7");
  await site.button("Check my answers").click();
  await expect(page.locator(".outcome")).toContainText("That's right");

  await other.getByRole("button", { name: "Give me a hint" }).dblclick();
  await expect(other.getByRole("button", { name: "Show the answer" })).toBeVisible();
  await site.open("#/exercises");
  await page.reload();
  await expect(page.getByText("1 of 13 solved")).toBeVisible();
  await expect(page.getByRole("link", { name: /Two examples/ })).toContainText("Begun");
  page.once("dialog", (dialog) => dialog.accept());
  await site.button("Erase and start again").click();
  await expect(page.getByText("0 of 13 solved")).toBeVisible();
});

test("thirty students find specific diversity about a third of the time", async ({ site, page }) => {
  await site.open("#/lab/teacher");
  await page.getByLabel("Codes, in any order").fill(Array.from({ length: 30 }, (_, at) => resultCode(1, at, at)).join("\n"));
  await expect(page.getByText("What a class of 30 can detect")).toContainText(/similarity 100% .* specific diversity 36%/);
});
