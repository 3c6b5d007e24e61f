// A teacher's classes, and the codes that come back.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { resultCode } from "../support/codes.js";
import { setText } from "../support/lab.js";
import { expect, Site, test } from "../support/site.js";
import { leaveAsEarlierRelease, makeStale, replaceStored, stored } from "../support/storage.js";

const code = (student, classId = 7) => resultCode(classId, student, 1);
const paste = (page, text) => page.getByLabel("Codes, in any order").fill(text);
const choose = (page, files) => page.getByLabel("Open a form's export").setInputFiles(files);
const csv = (text) => ({ name: "form.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const fixture = (name) => fileURLToPath(new URL(`../../crates/classroom/tests/fixtures/${name}`, import.meta.url));
const counted = (page, count) => expect(page.locator(".students")).toHaveText(new RegExp(`^${count} students? counted`));
const inThePage = () => [localStorage, sessionStorage, document.body.textContent, document.querySelector("textarea").value];
const everythingKept = async (page) => JSON.stringify([await page.evaluate(inThePage), await stored(page)]);

test("a stale tab adds to the codes and settings, and a double tap removes one code", async ({ site, page, context, host }) => {
  const stale = new Site(await context.newPage(), host);
  await makeStale(stale.page);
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
  await expect(rows).toHaveText([/Class \w{4}0 students/, /Monday <b>2 students/]);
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
  await expect(rows).toHaveText([/Class \w{4}0 students/]);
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
  await leaveAsEarlierRelease(site, { "sesamoid:codes:7": JSON.stringify({ version: 1, value: text }) });
  await site.open("#/lab/teacher?class=7&rank=1");
  await counted(page, 2);
  await expect.poll(() => everythingKept(page)).not.toMatch(/Ada|Turing/);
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
  await page.goto(`${site.host.url}config.json`);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("sesamoid").onsuccess = resolve)));
  await site.open("#/lab/teacher");
  await expect(page.locator(".classes li")).toHaveCount(0);
  await page.getByText("Keep your classes safe").click();
  const open = (content) => page.getByLabel("Open saved classes").setInputFiles({ name: "classes.json", mimeType: "application/json", buffer: content });
  await open(buffer.subarray(1));
  await expect(page.locator(".class-file")).toContainText("is not a file of classes");
  await open(buffer);
  await open(buffer);
  await expect(page.locator(".classes li")).toHaveText([/Monday1 student/]);
  await open(readFileSync(new URL("../fixtures/saved-classes-v1.json", import.meta.url)));
  await expect(page.locator(".classes li")).toHaveText([/without a class link1 student/, /Big cats1 student/, /Monday1 student/]);
});

test("what 0.2.0 stored moves to IndexedDB whole, and outlives a login that clears local storage", async ({ site, page }) => {
  const frozen = {};
  for (const name of ["device", "exercise", "chatbot"]) Object.assign(frozen, JSON.parse(readFileSync(new URL(`../fixtures/${name}-storage-v1.json`, import.meta.url))));
  const texts = Object.fromEntries(Object.entries(frozen).map(([key, value]) => [key, JSON.stringify(value)]));
  await leaveAsEarlierRelease(site, texts);
  const localKeys = () => page.evaluate(() => Object.keys(localStorage).sort());
  await page.addInitScript(() => {
    if (!sessionStorage.hasRoom) IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await site.open("#/lab/teacher");
  await expect(page.getByText("storage is blocked, full")).toBeVisible();
  expect(await localKeys()).toEqual(Object.keys(texts).sort());
  await page.evaluate(() => (sessionStorage.hasRoom = "yes"));
  await page.reload();
  await expect.poll(localKeys).toEqual([]);
  const moved = await stored(page);
  for (const [key, value] of Object.entries(frozen)) expect(JSON.parse(moved[key]).value, key).toEqual(value.value);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByRole("link", { name: "Big cats" }).click();
  await counted(page, 1);
  await site.open(`#/lab?check=5940&study=${frozen["sesamoid:last-study"].value}&class=16d6&inbox=f4olp6co`);
  await site.button("Continue").click();
  await expect(page.locator(".result-code")).toHaveText(frozen["sesamoid:outbox"].value[0].code);
});

test("what 0.3.0 stored, in the browser and in a file of classes, opens whole", async ({ site, page }) => {
  const frozen = (name) => fileURLToPath(new URL(`../fixtures/${name}-v2.json`, import.meta.url));
  await site.open("#/lab/teacher");
  await page.getByText("Keep your classes safe").click();
  await page.getByLabel("Open saved classes").setInputFiles(frozen("saved-classes"));
  await expect(page.locator(".classes li")).toHaveText([/Tuesday2 students/]);

  await replaceStored(site, JSON.parse(readFileSync(frozen("device-storage"))));
  await site.open("#/lab/teacher");
  await expect(page.locator(".classes li")).toHaveText([/Tuesday2 students/]);
  await site.open("#/exercises");
  await expect(page.getByRole("link", { name: /Two examples/ })).toContainText("Begun");
  await site.open("#/lab/build");
  await page.getByText("Brands").first().click();
  await expect(page.getByLabel("An argument")).toHaveValue("half typed");
  await site.open("#/lab?class=beef");
  await site.button("Continue").click();
  await expect(page.getByRole("heading", { name: "Pair 4 of 11" })).toBeVisible();
});

test("an export of two classes waits for the teacher's choice", async ({ site, page }) => {
  await site.open("#/lab/teacher");
  await choose(page, csv(["code", code(1, 2), code(2, 2), code(3, 4)].join("\n")));
  await expect(page.locator(".students")).toHaveText("Choose a class above.");
  await page.getByLabel("Class 0004: 1 student").check();
  await counted(page, 1);
  expect(String(await site.download(site.button("Export")))).toBe(`code\n${code(3, 4)}\n`);
});

test("a double click makes one class, Back brings no deleted one, and a damaged code stays in the box", async ({ site, page }) => {
  await site.open("#/lab/teacher");
  await site.button("Make a class link").click();
  await site.button("New class").dblclick({ delay: 60 });
  await expect(page.locator(".classes li")).toHaveCount(2);
  const damaged = `Ada ${code(2).slice(0, -1)}`;
  await paste(page, `${code(1)}\n${damaged}`);
  await expect(page.getByLabel("Codes, in any order")).toHaveValue(damaged);
  await expect(page.getByText("Still in the box: 1 damaged code")).toBeVisible();
  await site.button("Delete").first().click();
  await site.button("Delete it").click();
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("You deleted this class");
  await expect(page.locator(".classes li")).toHaveCount(1);
});

test("a class link that is cut says so, and never runs", async ({ site, page }) => {
  await site.open("#/lab/teacher?class=d553");
  const link = await page.locator(".class-link").textContent();
  for (const end of [-1, link.indexOf("&class"), link.indexOf("&check")]) {
    await page.goto(link.slice(0, end));
    await expect(page.getByRole("alert")).toContainText("This link is damaged");
    await expect(site.button("Start")).toHaveCount(0);
  }
});
