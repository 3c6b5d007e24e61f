// No student's answers are mixed with another's, or lost.

import { readFileSync } from "node:fs";
import { resultCode } from "../support/codes.js";
import { answerPairs, finishLab, takeLab } from "../support/lab.js";
import { expect, Site, test } from "../support/site.js";
import { leaveAsEarlierRelease, makeStale, stored } from "../support/storage.js";

async function pool(site, codes) {
  await site.open("#/lab/teacher?class=beef");
  await site.page.getByLabel("Codes, in any order").fill(codes.join("\n"));
}

test("two students share a phone, and one who redoes the lab counts once", async ({ site, page }) => {
  await site.open("#/lab?class=beef");
  const first = await takeLab(site);
  for (const away of [page.url(), "about:blank"]) {
    await page.goto(away);
    await site.open("#/lab?class=beef");
    await expect(page.getByRole("heading", { name: "Is this you?" })).toBeVisible();
    await expect(page.getByText(first)).toBeHidden();
  }
  await site.button("I am someone else").click();
  const second = await takeLab(site);

  await site.button("Start again").click();
  await site.button("I am the same person").click();
  await page.locator("button.option").first().click();
  const redone = await finishLab(site, 2);
  expect(new Set([first, second, redone]).size).toBe(3);
  await expect(page.locator(".earlier-code code")).toHaveText(second);
  await site.button("I am someone else").click();
  await page.getByText("I used this device earlier").click();
  await expect(page.locator(".lab")).not.toContainText("SES1");
  await site.button("I am person 1").click();
  await expect(page.locator(".result-code")).toHaveText(first);

  // The first student had the phone last, and comes back by the menu. The next opens the link in the same tab.
  for (const name of ["Paper", "Lab"]) await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await site.button("Continue").click();
  await expect(page.locator(".result-code")).toHaveText(first);
  await site.open("#/lab?class=beef");
  await expect(page.locator(".result-code")).toHaveCount(0);
  await site.button("Continue").click();
  await expect(page.locator(".result-code")).toHaveText(first);

  await pool(site, [first, second, redone]);
  await expect(page.locator(".students")).toHaveText("2 students counted.");
});

test("a double tap answers one pair, and the last pair can be taken back", async ({ site, page }) => {
  await page.clock.install();
  await site.open("#/lab?class=beef");
  await site.button("Start").click();
  const option = page.locator("button.option").first();
  await option.click({ trial: true });
  const { x, y } = await option.boundingBox();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await page.mouse.click(x + 20, y + 20);
  await expect(page.getByText("Pair 2 of 11")).toBeVisible();
  await page.clock.runFor(130);
  await page.mouse.click(x + 20, y + 20);
  await page.clock.resume();
  await answerPairs(page, 2, 10);
  await expect(page.getByText("Pair 11 of 11")).toBeVisible();
  const last = await page.locator(".options").textContent();
  await answerPairs(page, 11, 11);
  await expect(page.getByText("That was the last pair")).toBeVisible();
  await site.button("Back to the last pair").click();
  await expect(page.locator(".options")).toHaveText(last);
});

test("the ranking's lines stay put, and the code holds the order of the taps", async ({ site, page }) => {
  const run = { student: 9, given: Array(11).fill(1), has_read_instructions: false, is_past_ranking: false, is_finished: false, started: null, earlier_codes: [] };
  const runs = JSON.stringify({ version: 1, value: [run] });
  await leaveAsEarlierRelease(site, { "sesamoid:runs:7": runs });
  await site.open("#/lab?class=7&rank=1");
  await site.button("Continue").click();
  const lines = page.locator(".ranking span");
  await expect(lines).toHaveCount(8);
  const before = await lines.allTextContents();
  const line = (animals) => page.locator(".ranking button").filter({ hasText: animals });
  await line(/Cows and chimp/).dblclick();
  await expect(page.getByText("1 of 8 placed")).toBeVisible();
  await expect(site.button("Done: see my results")).toBeDisabled();
  await site.button("Undo").click();
  const block = [/Cows and chimp/, /Cows and rhino/, /Chimp.* gorilla/, /Mice and eleph/, /Mice and squirrel/, /Squirrels and dolphin/, /Dolphins and seal/, /Elephants and rhino/];
  const order = [1, 7, 0, 3, 2, 6, 5, 4];
  for (const argument of order) await line(block[argument]).click();
  await expect(lines).toHaveText(before);
  await site.button("Done: see my results").click();
  await expect(page.locator(".result-code")).toHaveText(resultCode(7, 9, 0x7ff, order));
});

test("the menu's Lab leads back into the class, until the student leaves it", async ({ site, page }) => {
  const menu = (name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await site.open("#/lab?class=beef&form=https://example.org/form");
  const link = page.url();
  await site.button("Start").click();
  await answerPairs(page, 1, 2);
  await menu("Lab");
  await expect(page).toHaveURL(link);
  await expect(page.getByText("Pair 3 of 11")).toBeVisible();
  await menu("Models");
  await expect(page.locator(".lab")).toHaveCount(0);
  await menu("Lab");
  await site.button("Continue").click();
  const code = await finishLab(site, 3);
  await expect(page.getByRole("link", { name: "Copy code and open form" })).toBeVisible();
  await pool(site, [code]);
  await expect(page.locator(".students")).toHaveText("1 student counted.");
  await menu("Lab");
  await site.button("Leave this class").click();
  await expect(page.getByRole("link", { name: "I am a teacher" })).toBeVisible();
  await expect(page).toHaveURL(/#\/lab$/);
});

test("a stale tab does not overwrite a finished run", async ({ site, page, context, host }) => {
  const stale = new Site(await context.newPage(), host);
  await makeStale(stale.page);
  await stale.open("#/lab?class=beef");
  await stale.button("Start").click();
  await expect.poll(() => stored(stale.page)).toHaveProperty(["sesamoid:runs:48879"]);
  await site.open("#/lab?class=beef");
  await site.button("Continue").click();
  const code = await finishLab(site, 1);
  await expect.poll(async () => (await stored(page))["sesamoid:runs:48879"]).toContain('"is_finished":true');
  await expect(stale.page.getByText("Pair 1 of 11")).toBeVisible();
  await stale.page.locator("button.option").first().click();
  await expect(stale.page.locator(".result-code")).toHaveText(code);
  await page.reload();
  await expect(page.locator(".result-code")).toHaveText(code);
  expect(stale.faults).toEqual([]);
});

test("a run of the first release opens, and a later release's is left alone", async ({ site, page }) => {
  const first = JSON.parse(readFileSync(new URL("../fixtures/browser-storage-v1.json", import.meta.url)));
  const later = '{"version":99,"value":[]}';
  await leaveAsEarlierRelease(site, { "sesamoid:lab:0": JSON.stringify(first["sesamoid:lab:0"]), "sesamoid:runs:1": later });
  await site.open("#/lab");
  await site.button("Continue").click();
  await expect(page.locator(".result-code")).toHaveText(resultCode(0, 7, 0b10111111101, [1, 0, 2, 3, 4, 5, 6, 7]));
  await site.open("#/lab?class=1");
  await site.button("Start").click();
  await expect(page.getByRole("alert")).toContainText("will be lost if you reload");
  expect((await stored(page))["sesamoid:runs:1"]).toBe(later);
});
