// A teacher's classes, and the codes that come back.

import { fileURLToPath } from "node:url";
import { resultCode } from "../support/codes.js";
import { setText } from "../support/lab.js";
import { expect, Site, test } from "../support/site.js";

const code = (student, classId = 7) => resultCode(classId, student, 1);
const paste = (page, text) => page.getByLabel("Codes, in any order").fill(text);
const choose = (page, files) => page.getByLabel("Open a form's export").setInputFiles(files);
const csv = (text) => ({ name: "form.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const fixture = (name) => fileURLToPath(new URL(`../../crates/classroom/tests/fixtures/${name}`, import.meta.url));
const counted = (page, count) => expect(page.locator(".students")).toHaveText(new RegExp(`^${count} students? counted`));
const everythingKept = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.body.textContent, document.querySelector("textarea").value]));

test("a stale tab adds to the codes and settings, and a double tap removes one code", async ({ site, page, context, host }) => {
  const stale = new Site(await context.newPage(), host);
  await stale.page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await stale.open("#/lab/teacher?class=7");
  await site.open("#/lab/teacher?class=7");
  await paste(page, `${code(1)}\n${code(2)}`);
  await counted(page, 2);
  await paste(stale.page, code(3));
  await counted(stale.page, 3);
  await counted(page, 3);
  await setText(page.getByLabel("Your form's address"), "https://example.org/form");
  await stale.page.getByLabel("Add a two-minute ranking task").check();
  for (const tab of [page, stale.page]) await expect(tab.locator(".class-link")).toContainText("rank=1&form=https://example.org/form");
  await site.button("List the codes").click();
  await site.button("Remove").first().dblclick({ delay: 60 });
  await counted(page, 2);
  expect(stale.faults).toEqual([]);
});

test("classes are listed by name, and can be renamed, exported and deleted", async ({ site, page }) => {
  await site.open("#/lab/teacher");
  await paste(page, `${code(1, 0)}\n${code(2, 0)}`);
  await page.getByLabel("The class's name").fill("Monday <b>");
  await page.getByLabel("Your form's address").fill("https://example.org/form");
  await site.button("Make a class link").click();
  const link = await page.locator(".class-link").textContent();
  await counted(page, 2);
  await site.button("New class").click();
  await expect(page.locator(".students")).toHaveText("No codes yet.");

  await page.goto("about:blank");
  await site.open("#/lab/teacher");
  const rows = page.locator(".classes li");
  await expect(rows).toHaveText([/Class \w{4}0 codes/, /Monday <b>2 codes/]);
  const tool = (name) => rows.last().getByRole("button", { name });
  await tool("Rename").click();
  await page.getByLabel("New name").fill("Friday");
  await tool("Done").click();
  await page.getByRole("link", { name: "Friday" }).click();
  await expect(page.locator(".class-link")).toHaveText(link);
  await counted(page, 2);
  const exported = String(await site.download(tool("Export")));
  expect(exported).toBe(`code\n${code(1, 0)}\n${code(2, 0)}\n`);
  await site.button("List the codes").click();
  await site.button("Remove").first().click();
  await counted(page, 1);
  await tool("Delete").click();
  await tool("Delete it").click();
  await page.reload();
  await expect(rows).toHaveText([/Class \w{4}0 codes/]);
  await choose(page, csv(exported));
  await counted(page, 2);
});

test("forms' exports add up with no false warning, and leave no names behind", async ({ site, page }) => {
  await site.open("#/lab/teacher?class=7");
  await choose(page, [fixture("form-codes.csv.zip"), fixture("form-codes.xlsx")]);
  await counted(page, 5);
  await expect(page.locator(".receipt")).toHaveText([/zip: 2 codes added/, /Notes.: no codes/, /Monday.: 2 codes added/, /Friday.: 1 code added/]);
  await expect(page.locator(".problem")).toHaveCount(0);
  expect(await everythingKept(page)).not.toMatch(/Ada|Turing|example\.edu/);
  await choose(page, fixture("form-codes.xlsx"));
  await expect(page.locator(".receipt").nth(1)).toContainText("0 codes added, 2 already here");
  // A browser reports the same file again only if the field was emptied.
  await expect(page.getByLabel("Open a form's export")).toHaveValue("");

  await choose(page, csv(`Email,Your SES1 code\nses23@example.edu,${code(1)}\ngrace@example.edu,${code(6)}`));
  await counted(page, 6);
  await expect(page.locator(".problem")).toHaveCount(0);
  await paste(page, `Grace Hopper ${code(7)}\nEdsger Dijkstra lost his`);
  await expect(page.locator(".lines li")).toHaveText([/Line 2: no code/]);
  expect(await everythingKept(page)).not.toMatch(/Grace|Edsger|example\.edu/i);
});

test("the first release's pasted text becomes a class, without its names", async ({ site, page }) => {
  const text = `Name,Code\nAda Byron,${code(1)}\nAlan Turing,${code(2)}`;
  await site.open("#/lab");
  await page.evaluate((value) => localStorage.setItem("sesamoid:codes:7", JSON.stringify({ version: 1, value })), text);
  await page.goto("about:blank");
  await site.open("#/lab/teacher?class=7&rank=1");
  await counted(page, 2);
  expect(await everythingKept(page)).not.toMatch(/Ada|Turing/);
  expect(String(await site.download(site.button("Download the old text")))).toBe(text);
  await expect(page.getByRole("link", { name: "Class 0007" })).toHaveAttribute("href", /rank=1/);
});

test("a bad form address makes no link", async ({ site, page }) => {
  const address = async (text) => {
    await page.getByLabel("Your form's address").fill(text);
    await page.keyboard.press("Tab");
  };
  await site.open("#/lab/teacher");
  for (const bad of ["forms.example.org/lab", "https://?lab", "https://https://example.org"]) {
    await address(bad);
    await expect(page.getByRole("alert")).toContainText("form's address");
    await expect(site.button("Make a class link")).toBeDisabled();
    await address("");
    await expect(site.button("Make a class link")).toBeEnabled();
  }
  await site.button("Make a class link").click();
  await expect(page.locator(".class-link")).toBeVisible();
  await address("my form");
  await expect(page.locator(".class-link")).toBeHidden();
});

for (const [width, height] of [[1280, 720], [360, 640]]) {
  test(`the projector's main button stays put up to the end at ${width} px`, async ({ site, page }) => {
    await page.setViewportSize({ width, height });
    await site.open("#/lab/teacher?class=7");
    await paste(page, code(1));
    await site.button("Projector view").click();
    const main = page.locator(".projector .primary");
    const place = await main.boundingBox();
    for (const label of [...Array(10).fill(["Reveal", "Next pair"]).flat(), "Reveal", "Summary"]) {
      await expect(main).toHaveText(label);
      expect(await main.boundingBox()).toEqual(place);
      await main.click();
    }
    await expect(page.locator(".all-pairs tbody td:nth-child(2)")).toHaveText(["1 of 1", ...Array(10).fill("0 of 1")]);
    expect(await main.boundingBox()).toEqual(place);
    await site.button("Finish").click();
    await expect(page.getByRole("dialog")).toBeHidden();
  });
}

test("classes saved to a file come back after the browser has cleared its storage", async ({ site, page }) => {
  await page.addInitScript(() => navigator.storage && (navigator.storage.persist = async () => (window.wasAsked = true)));
  await site.open("#/lab/teacher");
  await page.getByLabel("The class's name").fill("Monday");
  await paste(page, code(1, 0));
  await site.button("Make a class link").click();
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
  await page.getByText("Keep your classes safe").click();
  const buffer = await site.download(site.button("Save them to a file"));
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await site.open("#/lab/teacher");
  await page.getByText("Keep your classes safe").click();
  const open = (content) => page.getByLabel("Open saved classes").setInputFiles({ name: "classes.json", mimeType: "application/json", buffer: content });
  await open(buffer.subarray(1));
  await expect(page.locator(".class-file")).toContainText("is not a file of classes");
  await open(buffer);
  await open(buffer);
  await expect(page.locator(".classes li")).toHaveText([/Monday1 code/]);
});
