import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

test.use({ serviceWorkers: "allow" });

test("after one visit every page works offline @main", async ({ site, page, host }) => {
  await site.open();
  await site.keptOffline();
  await site.open("#/figure?name=figure1&model=distilgpt2");
  await expect(site.figure("figure1")).toContainText("DistilGPT2");
  host.isDown = true;
  await page.reload();
  await expect(site.figure("figure1")).toContainText("DistilGPT2");
  await site.open("#/figure?name=figure1&model=gpt2-medium");
  await expect(page.getByRole("alert")).toContainText("has not been downloaded yet");
  for (const hash of ["#/", "#/lab", "#/models", "#/exercises?name=property", "#/chatbot", "paper/", "#/methods", "teach/", "figures/figure3/", "#/data"]) {
    await site.open(hash);
    await site.settled();
    await expect(page.getByRole("alert"), hash).toHaveCount(0);
  }
  await site.openFile("mine.csv", "premises,conclusion\nlion,tiger\n");
  await expect(page.getByText("Understood as 1 argument")).toBeVisible();
  await site.open("#/playground");
  await expect(site.strength("scm")).toHaveText("0.387");
  await expect(site.result("language")).toContainText("recorded");
  await site.open("#/playground?premises=mouse&conclusion=possum");
  for (const reasoner of ["scm", "language"]) await expect(site.strength(reasoner)).toHaveText(/0\.\d{3}/);
});

test("a new deployment replaces the old one whole", async ({ site, page, host }, info) => {
  const [next, old] = [info.outputPath("next"), readdirSync(DIST).find((name) => name.startsWith("app-"))];
  cpSync(DIST, next, { recursive: true });
  renameSync(join(next, old), join(next, "app-next"));
  for (const file of readdirSync(next, { recursive: true }).filter((name) => /index\.html$|^sw\.js$/.test(name))) {
    writeFileSync(join(next, file), readFileSync(join(next, file), "utf8").replaceAll(old, "app-next"));
  }

  await site.open("#/playground");
  await site.keptOffline();
  host.folder = next;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText("A new version of this site is ready.")).toBeVisible();
  host.isDown = true;
  await site.button("Reload").click();
  await expect(page.locator("html")).toHaveAttribute("data-assets", "app-next/");
  await expect(site.strength("scm")).toHaveText("0.387");
  await expect.poll(() => page.workers().map((worker) => worker.url())).toEqual([`${host.url}app-next/worker.js`]);
  expect((await page.evaluate(() => caches.keys())).filter((name) => name.includes(old))).toEqual([]);
});

test("a browser that saves data gets no offline copy, and no live figures, until it asks", async ({ site, page, host }) => {
  await page.addInitScript(() => Object.defineProperty(navigator.connection, "saveData", { value: true }));
  await site.open("figures/figure3/");
  await expect(site.button(/Keep this site for offline use/)).toBeVisible();
  expect(host.requests.filter((path) => /\.wasm$|sw\.js$/.test(path))).toEqual([]);
  await page.locator(".still svg:visible").click();
  await expect(site.figure("figure3").getByRole("application")).toBeVisible();
  expect(host.requests).not.toContain("sw.js");
  await site.button(/Keep this site for offline use/).click();
  await expect(site.button("Kept for offline use")).toBeVisible();
});
