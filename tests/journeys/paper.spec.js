// The real pages: the paper, its figures, the methods and the teacher's kit.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { DIST, ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

test("the paper's figures come alive, and a reader builds coverage @main", async ({ site, page }) => {
  await site.open("paper/");
  const meter = page.locator(".meter b");
  await expect(meter).toHaveText(/0\.\d{3}/);
  const alone = await meter.textContent();
  await page.locator(".coverage").getByRole("button", { name: /^hamster/ }).click();
  await expect(page.locator(".meter")).toContainText("Lions and hamsters");
  await expect(meter).not.toHaveText(alone);

  await site.settled();
  await expect(page.locator(".phenomena li")).toHaveCount(11);
  for (const name of ["violin", "figure1", "figure2a", "figure2b", "figure2c", "figure3", "diversity-2024"]) {
    await expect(site.figure(name).getByRole("application")).toBeVisible();
  }
  await expect(page.locator(".still:visible")).toHaveCount(0);
  await expect(site.figure("figure1")).toContainText("Many pairs, with median (published)");
  await expect(site.figure("figure2a")).toContainText("r = 0.55");
  await site.figure("figure3").getByRole("button", { name: "Data table" }).click();
  await expect(site.figure("figure3").getByRole("row", { name: /GPT-2 .*0\.38/ }).first()).toBeVisible();
});

test("each claim's way into the playground gives an answer", async ({ site, page }) => {
  await site.open("paper/");
  const links = await page.locator(".way-in a").evaluateAll((all) => all.map((link) => link.hash));
  expect(links).toHaveLength(6);
  for (const link of links) {
    await page.goto("about:blank");
    await site.open(link);
    await expect(site.strength("scm"), link).toHaveText(/0\.\d{3}/);
    if (link.includes("model=")) await expect(site.strength("language"), link).toHaveText(/0\.\d{3}/);
    await expect(page.getByRole("alert"), link).toHaveCount(0);
  }
});

test("Back and reload return to the same place, with answers, open tables and focus", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("paper/");
  await site.settled();
  await site.button("Mice have one").click();
  await site.figure("figure2b").getByRole("button", { name: "Data table" }).click();
  const link = page.getByRole("link", { name: /place possums yourself/ });
  await link.focus();
  const { y } = await link.boundingBox();
  await page.keyboard.press("Enter");
  await expect(site.result("scm")).toContainText("estimated");
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(site.figure("figure2b").locator("tbody")).toBeVisible();
    await expect(page.locator('.placeholder, [aria-busy="true"]')).toHaveCount(0);
    await expect(link).toBeFocused();
    await expect.poll(async () => Math.abs((await link.boundingBox()).y - y)).toBeLessThan(3);
    await expect(site.button("Mice have one")).toHaveAttribute("aria-pressed", "true");
  }
});

test("after a dropped connection the still figures stay, and one Try again brings all to life", async ({ site, page, host }) => {
  host.intercept = (path, response) => path.includes("/data/") && response.destroy();
  await site.open("paper/");
  await site.settled();
  await expect(page.locator(".still svg:visible")).not.toHaveCount(0);
  host.intercept = () => false;
  await site.button("Try again").last().click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(site.figure("figure3").locator("svg")).toBeVisible();
});

test("released links arrive at the real pages, and Back leaves them", async ({ site, page, host }) => {
  for (const [link, address, expected] of [
    ["#/?section=figure3", "paper/#figure3", "#figure3"],
    ["#/?section=first-pair", "#/?section=first-pair", "#first-pair"],
    ["#/methods", "methods/", "h1"],
    ["#/teach", "teach/", "h1"],
    ["#/figure?name=figure2b", "figures/figure2b/", "figure svg:visible"],
    ["#/figure?name=figure1&model=gpt2", "#/figure?name=figure1&model=gpt2", "figure svg:visible"],
  ]) {
    await page.goto(`${host.url}config.json`);
    await site.open(link);
    await expect(page).toHaveURL(host.url + address);
    await expect(page.locator(`main ${expected}`).first(), link).toBeInViewport();
    await page.goBack();
    await expect(page).toHaveURL(`${host.url}config.json`);
  }
});

test("Figures 1 and 2A switch reasoner, and the link keeps the choice", async ({ site, page }) => {
  await site.open("paper/");
  await site.settled();
  await page.getByLabel("Show Figure 1 for").selectOption("gpt2");
  await expect(site.figure("figure1")).toContainText("GPT-2, Table 1 (recorded)");
  await page.getByLabel("Show Figure 1 for").selectOption("scm:leuven-features");
  await expect(site.figure("figure1")).toContainText("The SCM chose the generated pairs");
  await page.getByLabel("Show Figure 2A for").selectOption("scm:osherson");
  await page.reload();
  await site.settled();
  await expect(site.figure("figure2a")).toContainText("r = 0.95");
});

test("a tooltip's note can be read in both themes", async ({ site, page }) => {
  await site.open("#/figure?name=sampling&theta=0");
  const chart = site.figure("sampling").getByRole("application");
  await chart.press("End");
  await expect(chart.locator(".tooltip .caveat")).toContainText("no number for people");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    // axe cannot tell what lies behind a tooltip, so the colours are compared directly.
    const [ink, ground] = await chart.locator(".tooltip").evaluate((tooltip) => [getComputedStyle(tooltip).color, getComputedStyle(tooltip).backgroundColor]);
    expect(ink).not.toBe(ground);
    await expect(chart.locator(".caveat")).toHaveCSS("color", ink);
    await expect(chart.locator(".caveat")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  }
});

test("a mark has a tooltip by hover and by keyboard, and leads to its argument", async ({ site, page }) => {
  await site.open("#/figure?name=figure1");
  const chart = site.figure("figure1").getByRole("application");
  await chart.locator("svg circle").nth(4).hover({ force: true });
  await expect(chart.locator(".tooltip")).toContainText("73 of 80");
  await chart.press("Home");
  await chart.press("ArrowRight");
  await expect(chart.locator(".tooltip")).toContainText("76 of 80 chose robins and bluejays → sparrows");
  await chart.press("Enter");
  await expect(page.getByText("the cognitive models use the magpie").first()).toBeVisible();
});

test("a place that is held while the page loads gives way to a scroll bar or a screen reader", async ({ page, host }) => {
  host.intercept = (file) => file.includes("worker-data") && new Promise(() => {});
  await page.goto(`${host.url}#/?section=language-models`);
  await expect(page.locator("#language-models")).toBeInViewport();
  const scrolledTo = await page.evaluate(async () => {
    const tenFrames = async () => {
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    };
    // The page comes alive part by part, and a scroll in a frame in which it grows cannot be told from the growth.
    for (let height = 0; height !== document.documentElement.scrollHeight; await tenFrames()) height = document.documentElement.scrollHeight;
    scrollTo({ top: 0, behavior: "instant" });
    await tenFrames();
    return scrollY;
  });
  expect(scrolledTo).toBe(0);
});

test("links lead to sections, α moves in the paper, and it ends on the reader's question", async ({ site, page }) => {
  await site.open("#/methods?section=credits-and-how-to-cite");
  const version = /^version = "(.+)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))[1];
  await expect(page.getByText(`Sesamoid, version ${version}`)).toBeInViewport();
  await site.open("#/?section=possums");
  await expect(page.getByText(/mice → possums an estimated strength of 0\.\d\d/)).toBeInViewport();
  await expect(page.locator(".weighing")).toContainText("prefers tigers and hamsters");
  await site.settled();
  await page.getByRole("slider", { name: /^α/ }).press("End");
  await expect(page.locator(".weighing")).toContainText("prefers tigers and lions, by 0.408 to 0.384");
  await page.getByLabel("Type your own argument").fill("lions and giraffes, therefore rabbits");
  await page.keyboard.press("Enter");
  await expect(site.strength("scm")).toHaveText("0.387");
});

test("a mark opens the playground on the figure's own model", async ({ site, page }) => {
  await site.open("#/figure?name=figure2a&model=gpt2-medium");
  for (const key of ["Home", "Enter"]) await site.figure("figure2a").getByRole("application").press(key);
  await expect(site.result("language")).toContainText("GPT-2 Medium recorded");
  await expect(page.getByLabel("Similarities")).toHaveValue("osherson");
});

test("a correlation opens its scatter plot", async ({ site, page }) => {
  await site.open("#/figure?name=figure2c");
  const chart = site.figure("figure2c").getByRole("application");
  for (const key of ["Home", "ArrowDown", "Enter"]) await chart.press(key);
  await expect(site.figure("domain")).toContainText("r = 0.36");
  await expect(page).toHaveURL(/part=mammal/);
});

test("a figure has a data table and SVG, PNG and CSV downloads", async ({ site }) => {
  await site.open("#/figure?name=figure2a");
  await site.button("Data table").click();
  await expect(site.figure("figure2a").locator("tbody tr")).toHaveCount(81);
  expect(String(await site.save("figure2a", "SVG"))).toMatch(/^<svg xmlns[\s\S]*Figure 2A\. GPT-3 against[\s\S]*r = 0\.55/);
  expect(PNG.sync.read(await site.save("figure2a", "PNG")).width).toBeGreaterThan(2000);
  const rows = String(await site.save("figure2a")).trim().split("\n");
  expect(rows).toHaveLength(82);
  expect(rows[1]).toContain("GPT-3");
  await expect(site.button("Copy embed code")).toBeVisible();
});

test("a figure and the playground stand alone in an iframe", async ({ site, page, host }) => {
  const frames = ["figure?name=figure3&", "playground?"].map((link) => `<iframe width=900 height=900 src="./#/${link}embed=1"></iframe>`);
  host.intercept = (path, response) => path === "lecture.html" && response.writeHead(200, { "content-type": "text/html" }).end(`${frames.join("")}<script src=embed.js></script>`);
  await site.page.goto(`${host.url}lecture.html`);
  const [figure, playground] = [0, 1].map((at) => page.frameLocator("iframe").nth(at));
  await expect(figure.locator("figure svg:visible")).toBeVisible();
  await expect(figure.getByRole("navigation")).toBeHidden();
  await expect(playground.locator('[data-reasoner="scm"] .strength')).toHaveText("0.387");
  for (const frame of page.frames().slice(1)) {
    await expect.poll(() => frame.evaluate(() => Math.abs(innerHeight - document.documentElement.offsetHeight))).toBeLessThan(2);
  }
});

test("the teacher's page has the plan, the brief, the class link, figures and the question bank", async ({ site, page }) => {
  await site.open("teach/");
  for (const name of ["Week one: the phenomena", "The lab report"]) await expect(page.getByRole("heading", { name })).toBeVisible();
  expect(String(await site.download(page.getByRole("link", { name: "Download the question bank" })))).toContain("<quiz>");
  expect(String(await site.download(page.getByRole("link", { name: /^SVG of Figure 1/ })))).toMatch(/^<svg xmlns/);
  await page.getByRole("link", { name: "Make a class link" }).click();
  await expect(page.getByLabel("Codes, in any order")).toBeVisible();
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("every page in the sitemap can be read, and the paper has its figures on screen and in print", async ({ page, host }) => {
    const folders = [...readFileSync(join(DIST, "sitemap.xml"), "utf8").matchAll(/<loc>\.\/(.*?)</g)].map(([, folder]) => folder);
    expect(folders).toHaveLength(14);
    for (const folder of folders) {
      await page.goto(host.url + folder);
      await expect(page.getByRole("heading", { level: 1 }), folder).toBeVisible();
      await expect(page.locator("main figure:visible, main table:visible"), folder).not.toHaveCount(0);
    }
    await page.goto(host.url);
    await expect(page.getByText("That is the paper's finding.")).toBeVisible();
    await page.getByRole("link", { name: /Read the paper/ }).click();
    await expect(page.locator('meta[name="citation_author"]')).toHaveCount(4);
    for (const media of ["screen", "print"]) {
      await page.emulateMedia({ media });
      await expect(page.locator(".still svg:visible")).toHaveCount(9);
    }
  });
});
