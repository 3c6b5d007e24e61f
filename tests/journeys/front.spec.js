// The front page, and the frame around every page.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { DIST } from "../support/hosts.js";
import { keyboardOf } from "../support/keyboard.js";
import { expect, test } from "../support/site.js";

const PHONE = { width: 360, height: 740 };

test("a student meets the finding after one tap, and plays on to the three doors @main", async ({ site, page }) => {
  await page.setViewportSize(PHONE);
  await site.open();
  await expect(page.getByRole("link", { name: /^Human-like property induction/ })).toBeInViewport();
  await expect(site.button(/Horses, mice and seals/)).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".gist:visible")).toHaveCount(0);
  await site.button(/Horses, mice and seals/).click();
  for (const words of ["GPT-3 cannot tell which is better", "That is the paper's finding."]) await expect(page.getByText(words)).toBeInViewport();
  await expect(page.getByText("0.18", { exact: true })).toBeHidden();
  await page.getByText("Numbers").first().click();
  await expect(page.getByText("0.18", { exact: true })).toBeVisible();

  const scenes = page.locator(".scene.guess");
  for (let at = 1; at < (await scenes.count()); at++) {
    await scenes.nth(at - 1).locator(".onward").click();
    await expect(scenes.nth(at).getByRole("heading")).toBeInViewport();
    await expect(scenes.nth(at).locator(".reveal")).toBeHidden();
    await scenes.nth(at).locator(".picks button").first().click();
    await expect(scenes.nth(at).locator(".onward")).toBeInViewport();
  }
  await site.button(/So, do possums/).click();
  await expect(page.locator(".next b")).toHaveText(["Ask your own", "Read the paper", "Teach it"]);
  await page.getByRole("link", { name: /Ask your own/ }).click();
  await expect(site.strength("scm")).toHaveText("0.387");
  await page.goBack();
  await expect(page.getByRole("link", { name: /Ask your own/ })).toBeInViewport();
});

test("the front page is played by keyboard, and every reveal passes axe", async ({ site, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await site.open();
  const { press } = keyboardOf(page);
  for (const name of [/cows and rhinos/, /^Why is/, /hamster/, /unlucky/, /^Variety/, /missing/, /knows them/, /bigger model/, /no trend/, /possums/]) {
    await press(name);
  }
  await expect(page.getByRole("heading", { name: "Possums do." })).toBeInViewport();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
  }
});

for (const [link, ready, modules, mostBytes] of [
  ["", ".picks", [], 40_000],
  ["#/lab", "button.primary", ["sesamoid-lab"], 600_000],
  ["#/playground", ".map button", ["sesamoid-playground", "worker-playground"], 1_700_000],
]) {
  test(`a first visit to /${link} fetches only what that page needs`, async ({ site, page, host }) => {
    await site.open(link);
    await expect(page.locator(`main ${ready}:visible`).first()).toBeVisible();
    await page.waitForLoadState("networkidle");
    const paths = [...new Set(host.requests)].filter((path) => path !== "config.json");
    expect(paths.flatMap((path) => /([\w-]+)_bg\.wasm$/.exec(path)?.[1] ?? []).sort()).toEqual(modules);
    const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(DIST, path || "index.html"))).length, 0);
    expect(bytes).toBeLessThanOrEqual(mostBytes);
  });
}

test("the playground's own example is answered before the worker arrives, as the worker then answers it", async ({ site, page, host }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.intercept = (path) => path.includes("worker-") && held.then(() => false);
  await site.open("#/playground");
  await expect(site.strength("scm")).toHaveText("0.387");
  const early = await site.result("scm").innerText();
  await site.open("#/playground?similarity=leuven");
  await expect(site.strength("scm")).toHaveText("–");
  await page.goBack();
  release();
  await expect(page.locator(".map button").first()).toBeVisible();
  expect(await site.result("scm").innerText()).toBe(early);
});

test("the menu has five entries, and shows one page at a time while the app is on its way", async ({ page, host }) => {
  host.intercept = (file) => file.endsWith(".wasm") && new Promise(() => {});
  await page.goto(host.url);
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Paper", "Playground", "Lab", "Models", "Teach"]);
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await expect(page.getByRole("heading", { level: 1 })).toHaveCount(0);
  await expect(page.locator("nav [aria-current]")).toHaveText(["Playground"]);
  await page.goBack({ waitUntil: "commit" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText([/Do possums/]);
  await expect(page.getByText("Loading…")).toBeHidden();
});

test("with storage blocked, a student's answers outlast the move from the lab to the whole site", async ({ site, page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("Blocked", "SecurityError"); } });
    }
  });
  await site.open("#/lab");
  await site.button("Start").click();
  await page.locator("button.option").first().click();
  await expect(page.getByRole("heading", { name: "Pair 2 of 11" })).toBeVisible();
  await page.getByRole("link", { name: "Models", exact: true }).click();
  await expect(site.figure("benchmark")).toBeVisible();
  await page.goBack();
  await site.button("Continue").click();
  await expect(page.getByRole("heading", { name: "Pair 2 of 11" })).toBeVisible();
});

test("the theme follows the system's until the reader picks one", async ({ site, page }) => {
  await site.open("#/");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await site.button("Switch between light and dark").click();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a site's owner sets its title and logo in config.json", async ({ site, page, host }) => {
  host.config = { title: "PSY 201 <b>", logo: "preview.png" };
  await site.open("#/lab");
  await expect(page.locator(".brand")).toHaveText("PSY 201 <b>");
  await expect(page.locator(".brand img")).toHaveAttribute("src", "preview.png");
  await expect(page).toHaveTitle("Lab · PSY 201 <b>");
});
