// A site that the program writes, with its owner's data in it.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM, ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

const FIXTURES = join(ROOT, "crates/studies/tests/fixtures");
const DESIGN = join(ROOT, "crates/classroom/tests/fixtures/design-v1.json");
const FILES = [join(ROOT, "public/templates/conditions.csv"), ...["run-v2.json", "study-v1.json"].map((name) => join(FIXTURES, name)), DESIGN];

test("links to a companion site's data and studies work in a new browser", async ({ site, page, host }, info) => {
  host.folder = info.outputPath("site");
  const write = (...flags) => execFileSync(PROGRAM, ["site", "--out", host.folder, ...flags], { encoding: "utf8", stdio: "pipe" });
  const builds = () => readdirSync(host.folder).filter((name) => name.startsWith("app-"));
  write("--title", "Our <course>", "--relay", "https://relay.example.edu");
  const [plain] = builds();
  write("--url", "https://example.edu/ours");
  const printed = write(...FILES);
  expect(builds()).toHaveLength(1);
  expect(builds()).not.toContain(plain);
  expect(readFileSync(join(host.folder, "index.html"), "utf8")).toMatch(/<title>Our &lt;course&gt;:.*"https:\/\/example.edu\/ours\/preview.png"/s);
  expect(readFileSync(join(host.folder, "paper/index.html"), "utf8")).toContain("· Our &lt;course&gt;</title>");
  expect(readFileSync(join(host.folder, "sitemap.xml"), "utf8")).toContain("<loc>https://example.edu/ours/figures/figure1/</loc>");
  const settings = JSON.parse(readFileSync(join(host.folder, "config.json")));
  expect(settings).toMatchObject({ title: "Our <course>", relay: "https://relay.example.edu/" });
  host.config = { title: settings.title };

  await site.open("#/figure?name=dataset&model=own:conditions");
  await expect(site.figure("cells")).toBeVisible();
  await expect(page.locator(".brand")).toHaveText("Our <course>");
  await site.open("#/data");
  await expect(page.locator(".stored li")).toHaveText([/conditions.*Comes with this site/, /run-v2.*Comes with this site/]);
  await site.open("#/figure?name=study&study=study-v1");
  await expect(site.figure("fits-sizes")).toBeVisible();
  await site.open(/#\/lab\?study=\S+/.exec(printed)[0]);
  await expect(page.getByRole("heading", { name: "Who chose them?" })).toBeVisible();
});

test("a folder of other files, a name used twice and a bad address are refused", async ({}, info) => {
  mkdirSync(info.outputPath("mine"));
  writeFileSync(info.outputPath("mine/index.html"), "mine");
  const refusal = (...flags) => spawnSync(PROGRAM, ["site", ...flags], { cwd: info.outputPath(), encoding: "utf8" }).stderr;
  expect(refusal("--out", "mine")).toContain("name a new folder");
  expect(refusal("--out", "new", FILES[0], FILES[0])).toContain("is taken");
  expect(refusal("--out", "new", "--relay", "http://relay.example.edu")).toContain("https://");
  expect(readdirSync(info.outputPath())).toEqual(["mine"]);
});

test("a companion site publishes no name and no other column, unless it is asked to", async ({}, info) => {
  const [header, ...rows] = readFileSync(FILES[0], "utf8").trim().split("\n");
  const named = rows.map((row) => row.replace(/^p(\d+)(.*)/, "Quill$1$2,remark$1"));
  writeFileSync(info.outputPath("class.csv"), [`${header},comment`, ...named].join("\n"));
  const published = (...flags) => {
    execFileSync(PROGRAM, ["site", "--out", "site", "class.csv", ...flags], { cwd: info.outputPath(), stdio: "pipe" });
    const files = readdirSync(info.outputPath("site"), { recursive: true }).filter((name) => name.endsWith(".json"));
    return files.map((name) => readFileSync(info.outputPath("site", name), "utf8")).join();
  };
  expect(published()).not.toMatch(/Quill|remark1/);
  expect(/Quill|remark1/.exec(published("--publish", "comment"))[0]).toBe("remark1");
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a companion site's data and studies are there after one visit", async ({ site, host }, info) => {
    host.folder = info.outputPath("site");
    execFileSync(PROGRAM, ["site", "--out", host.folder, ...FILES], { stdio: "pipe" });
    await site.open();
    await site.keptOffline();
    host.isDown = true;
    await site.open("#/figure?name=dataset&model=own:conditions");
    await expect(site.figure("cells")).toBeVisible();
    await site.open("#/figure?name=study&study=study-v1");
    await expect(site.figure("fits-sizes")).toBeVisible();
  });
});
