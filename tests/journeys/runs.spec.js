// Runs and datasets, when replies come late, the visitor wanders, or a second tab is open.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/hosts.js";
import { Site, expect, test } from "../support/site.js";

const RECORDED = JSON.parse(readFileSync(join(ROOT, "public/data/runs/gpt2.json")));
const TRUTH = new Map(RECORDED.answers.map(({ argument, answer }) => [JSON.stringify(argument), answer]));

/** A relay that replays the recorded run, but only when the test lets a reply go. */
function heldRelay(host) {
  const held = [];
  host.config.relay = "./";
  host.intercept = async (path, response, request) => {
    const models = [{ name: RECORDED.setup.model, role: "language", free: true, state: "ready" }];
    if (path === "api/v1/models") return response.end(JSON.stringify({ models, needs_token: false, max_batch: 8 }));
    if (path !== "api/v1/answers") return false;
    const asked = JSON.parse(Buffer.concat(await request.toArray())).arguments;
    const answers = asked.map((argument) => ({ argument, prompt: "", answer: TRUTH.get(JSON.stringify(argument)) }));
    return held.push(() => response.end(JSON.stringify({ setup: RECORDED.setup, answers: answers.reverse() })));
  };
  return { held, waiting: () => expect.poll(() => held.length).toBeGreaterThan(0) };
}

test("a late reply, after Back and Resume, lands on its own arguments", async ({ site, page, host }) => {
  const { held, waiting } = heldRelay(host);
  await site.open("#/models");
  await site.button("Run the paper through the relay").click();
  await waiting();
  held.shift()();
  await waiting();
  await page.getByRole("link", { name: "Open its full report" }).click();
  await expect(page).toHaveURL(/evaluation/);
  await page.goBack();
  await site.button("Resume the run through the relay").click();
  await expect(page.getByText("Waiting for this run to stop")).toBeVisible();
  for (const done of [16, 24, 32]) {
    await waiting();
    expect(held).toHaveLength(1);
    held.shift()();
    await expect(page.getByText(new RegExp(`^${done} of \\d+ arguments`))).toBeVisible();
  }
  const run = JSON.parse(await site.download(site.button("Download the run")));
  expect(run.answers).toHaveLength(32);
  for (const { argument, answer } of run.answers) expect(answer).toEqual(TRUTH.get(JSON.stringify(argument)));
});

test("a run that is removed while it goes stays removed", async ({ site, page, host }) => {
  const { held, waiting } = heldRelay(host);
  await site.open("#/models");
  await site.button("Run the paper through the relay").click();
  await waiting();
  held.shift()();
  await waiting();
  await page.getByRole("link", { name: "Your own data", exact: true }).click();
  await site.button("Remove").click();
  await site.button("Remove for good").click();
  await expect(page.getByText("Nothing yet.")).toBeVisible();
  held.shift()();
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).held.length)).toBe(0);
  await page.reload();
  await expect(page.getByText("Nothing yet.")).toBeVisible();
});

test("one's own relay answers one's own words, and on another a refused row stops no run", async ({ site, page, startRelay }) => {
  const rows = ["premises,conclusion,property", "St. Bernard,poodle,can bite through wire", "lion,bear,can write poems"];
  for (const [flags, isRefused] of [[[], false], [["--allow-host", "relay.example.edu", "--own-data", "true"], true]]) {
    await site.open("#/data", (await startRelay(...flags)).url);
    await site.openFile("mine.csv", rows.join("\n"));
    await site.button("Use this data").click();
    await page.getByRole("link", { name: "Models", exact: true }).click();
    await page.getByLabel("What to ask it").selectOption({ label: "mine (yours)" });
    await site.button("Start the run through the relay").click();
    await expect(page.getByText("2 of 2 arguments")).toBeVisible({ timeout: 120_000 });
    const { answers } = JSON.parse(await site.download(site.button("Download the run")));
    const reasons = answers.flatMap(({ answer }) => answer.missing ?? []);
    expect(reasons).toEqual(isRefused ? [expect.stringContaining("--free-text")] : []);
  }
});

test("a run of the first release is doubted, and checked", async ({ site, page }) => {
  const answers = RECORDED.answers.slice(0, 120).map((record, at) => ({ ...record, answer: RECORDED.answers[at < 96 ? at : at + 500].answer }));
  await site.open("#/data");
  await site.openFile("old.json", JSON.stringify({ ...RECORDED, program: "0.1.0", answers }));
  await expect(page.locator(".review")).toContainText("under the wrong arguments");
  await site.button("Use this data").click();
  await page.locator(".stored a").first().click();
  await expect(page.locator(".warning").first()).toContainText(/Of 120 answers checked against our own record, 2\d differ/);
  await page.getByRole("link", { name: "Check it against GPT-2" }).click();
  await expect(page.getByLabel("What to ask it")).toHaveValue("own:old");
});

test("two tabs that each save a data.csv keep both", async ({ site, page, context, host }) => {
  const tabs = [site, new Site(await context.newPage(), host)];
  for (const [at, tab] of tabs.entries()) {
    await tab.open("#/data");
    await tab.openFile("data.csv", `premises,conclusion\nlion,tiger\n${"cat,dog\n".repeat(at)}`);
  }
  await Promise.all(tabs.map((tab) => tab.button("Use this data").click()));
  for (const tab of tabs) await expect(tab.page.locator(".stored > li").first()).toBeVisible();
  for (const tab of tabs) {
    // A headless tab never loses the focus, so it never regains it either.
    await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(tab.page.locator(".stored > li")).toHaveCount(2);
  }
  await page.reload();
  for (const summary of ["1 argument", "2 arguments"]) await expect(page.locator(".stored")).toContainText(summary);
});
