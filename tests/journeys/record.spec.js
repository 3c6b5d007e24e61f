// What a researcher takes away from the page: a benchmark's score, a report that reruns, and a figure for a paper.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM, ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

const run = (words, options = {}) => execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe", ...options });

async function compare(site, name, content) {
  await site.open("#/data");
  await site.openFile(name, content);
  await site.button("Use this data").click();
  await site.page.getByRole("link", { name: "Compare models" }).click();
}

test("a table of strengths gets the score that the program gives its model", async ({ site, page }) => {
  const items = run(["benchmark", "--items"]).split("\n").slice(0, 1162).join("\n");
  const { score } = JSON.parse(run(["benchmark", "--model", "maxsim", "--format", "json"]));
  await compare(site, "mine.csv", run(["score", "-", "--model", "maxsim"], { input: items }));
  await page.getByRole("link", { name: "Score it on the benchmark" }).click();
  await expect(page.getByText(`mine scores ${score.toFixed(2)}`).first()).toBeVisible();
});

test("a report's download names nobody, and the program reruns it", async ({ site }, info) => {
  const ratings = readFileSync(join(ROOT, "public/templates/conditions.csv"), "utf8").replaceAll("p1,", "Ada Quill,");
  await compare(site, "ratings.csv", ratings);
  await expect(site.figure("cells")).toBeVisible();
  writeFileSync(info.outputPath("report.zip"), await site.download(site.button(/^Download the report/)));
  execFileSync("python3", ["-m", "zipfile", "--extract", info.outputPath("report.zip"), info.outputPath("report")]);
  for (const file of ["record.json", "inputs/1.json", "report.html"]) {
    expect(readFileSync(info.outputPath("report", file), "utf8")).not.toContain("Quill");
  }
  expect(run(["rerun", info.outputPath("report")])).toContain("The numbers agree");
});

test("a figure takes a journal's width and no title, and a table goes to LaTeX", async ({ site, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#/figure?name=benchmark");
  await site.figure("parts").getByRole("button", { name: "Save or share" }).click();
  await site.button("For a paper").click();
  await page.getByLabel("Title (empty for none)").fill("");
  const svg = String(await site.download(site.button("Download the SVG")));
  expect(svg).toMatch(/^<svg [^>]*width="321"/);
  expect(svg).not.toContain("falls short</text>");
  await site.figure("beside").getByRole("button", { name: "Copy" }).click();
  await site.button("For LaTeX").click();
  await expect.poll(() => site.copied()).toContain("\\toprule");
  await site.button("For Word").click();
  await expect.poll(() => page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toContain("text/html");
});

test("a download that takes a while says so, and can be cancelled and asked for again", async ({ site, page, host }) => {
  await site.open("figures/figure3/");
  await site.settled();
  host.intercept = (path) => path.endsWith("worker.js") && new Promise(() => {});
  const download = site.button("Download the report, with its methods");
  await download.click();
  await expect(page.getByText("Making your file…")).toBeVisible();
  await site.button("Cancel").click();
  await expect(page.locator(".awaited, [role=alert]")).toHaveCount(0);
  host.intercept = () => false;
  expect(String((await site.download(download)).subarray(0, 2))).toBe("PK");
});
