import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { DIST, ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

test("a reader judges a pair, builds coverage and meets every figure @main", async ({ site, page }) => {
  await site.open();
  await site.button(/Horses, mice and seals/).click();
  await expect(page.getByText("People in a 1990 study agreed with you.")).toBeVisible();
  await expect(page.locator(".opinions li")).toHaveCount(4);

  const meter = page.locator(".meter b");
  await expect(meter).toHaveText(/0\.\d{3}/);
  const alone = await meter.textContent();
  await page.locator(".coverage").getByRole("button", { name: /^hamster/ }).click();
  await expect(page.locator(".meter")).toContainText("Lions and hamsters");
  await expect(meter).not.toHaveText(alone);

  await site.settled();
  await expect(page.getByText("The SCM reaches 0.95 and 0.88. GPT-3 reaches 0.55 on horses, and −0.13")).toBeVisible();
  await expect(page.locator(".fact", { hasText: "…" })).toHaveCount(0);
  await expect(page.locator(".phenomena li")).toHaveCount(11);
  for (const name of ["violin", "figure1", "figure2a", "figure2b", "figure2c", "figure3", "diversity-2024"]) {
    await expect(site.figure(name).locator("svg")).toBeVisible();
  }
  await expect(site.figure("figure1")).toContainText("Many pairs, with median (published)");
  await expect(site.figure("figure2a")).toContainText("r = 0.55");
  await expect(site.figure("figure3")).toContainText("GPT-2 0.38");
});

test("Figures 1 and 2A switch reasoner, and the link keeps the choice", async ({ site, page }) => {
  await site.open();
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

test("Back and reload return to the same place, with answers, open tables and focus", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/");
  await site.button(/Horses, mice and seals/).click();
  await site.settled();
  await site.button("Only on horses").click();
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
    await expect(page.getByText("People in a 1990 study agreed with you.")).toBeVisible();
    await expect(site.button("Only on horses")).toHaveAttribute("aria-pressed", "true");
  }
});

test("a place that is held while the page loads gives way to a scroll bar or a screen reader", async ({ page, host }) => {
  host.intercept = (file) => file.includes("worker-data") && new Promise(() => {});
  await page.goto(`${host.url}#/?section=language-models`);
  await expect(page.locator("#language-models")).toBeInViewport();
  const scrolledTo = await page.evaluate(async () => {
    const tenFrames = async () => {
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    };
    // The story is drawn part by part, and a scroll in a frame in which it grows cannot be told from the growth.
    for (let height = 0; height !== document.documentElement.scrollHeight; await tenFrames()) height = document.documentElement.scrollHeight;
    scrollTo({ top: 0, behavior: "instant" });
    await tenFrames();
    return scrollY;
  });
  expect(scrolledTo).toBe(0);
});

test("links lead to sections, α moves in the story, and the story ends on the reader's question", async ({ site, page }) => {
  await site.open("#/methods?section=credits-and-how-to-cite");
  const version = /^version = "(.+)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))[1];
  await expect(page.getByText(`Sesamoid, version ${version}`)).toBeInViewport();
  await site.open("#/");
  await page.getByRole("link", { name: "So, do possums?" }).first().click();
  await expect(page.getByText(/mice → possums an estimated strength of 0\.\d\d/)).toBeInViewport();
  await expect(page.locator(".weighing")).toContainText("prefers tigers and hamsters");
  await site.settled();
  await page.getByRole("slider", { name: /^α/ }).press("End");
  await expect(page.locator(".weighing")).toContainText("prefers tigers and lions, by 0.408 to 0.384");
  await page.getByLabel("Type your own argument").fill("lions and giraffes, therefore rabbits");
  await page.keyboard.press("Enter");
  await expect(site.strength("scm")).toHaveText("0.387");
});

test("after a dropped connection, one Try again restores everything", async ({ site, page, host }) => {
  host.intercept = (path, response) => path.includes("/data/") && response.destroy();
  await site.open("#/");
  await site.settled();
  await expect(page.locator(".fact").first()).toHaveText("…");
  host.intercept = () => false;
  await site.button("Try again").last().click();
  await expect(page.locator(".fact", { hasText: "…" })).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(site.figure("figure3").locator("svg")).toBeVisible();
});

test("a mark opens the playground on the figure's own model", async ({ site, page }) => {
  await site.open("#/figure?name=figure2a&model=gpt2-medium");
  for (const key of ["Home", "Enter"]) await site.figure("figure2a").getByRole("application").press(key);
  await expect(site.result("language")).toContainText("GPT-2 Medium recorded");
  await expect(page.getByLabel("Similarities")).toHaveValue("osherson");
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
  await expect(figure.locator("figure svg")).toBeVisible();
  await expect(figure.getByRole("navigation")).toBeHidden();
  await expect(playground.locator('[data-reasoner="scm"] .strength')).toHaveText("0.387");
  for (const frame of page.frames().slice(1)) {
    await expect.poll(() => frame.evaluate(() => Math.abs(innerHeight - document.documentElement.offsetHeight))).toBeLessThan(2);
  }
});

test("the opening page fetches at most 500 kB gzipped before any interaction", async ({ site, page, host }) => {
  await site.open();
  await page.waitForLoadState("networkidle");
  const files = host.requests.map((path) => (path === "config.json" ? Buffer.from("{}") : readFileSync(join(DIST, path || "index.html"))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`The opening page fetches ${(bytes / 1000).toFixed(0)} kB gzipped.`);
  expect(host.requests.some((path) => path.endsWith(".wasm"))).toBe(true);
  expect(bytes).toBeLessThanOrEqual(500_000);
});

test("the opening prose does not move when the app takes over", async ({ page, host }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.intercept = (path) => path.endsWith(".wasm") && held.then(() => false);
  await page.goto(host.url, { waitUntil: "commit" });
  await expect(page.locator(".starting > p")).toHaveCSS("text-align", "center");
  const before = await page.locator("#opening").boundingBox();
  release();
  await expect(page.locator(".first-pair")).toBeVisible();
  expect(await page.locator("#opening").boundingBox()).toEqual(before);
});

test("a site's owner sets its title and logo in config.json", async ({ site, page, host }) => {
  host.config = { title: "PSY 201 <b>", logo: "preview.png" };
  await site.open("#/lab");
  await expect(page.locator(".brand")).toHaveText("PSY 201 <b>");
  await expect(page.locator(".brand img")).toHaveAttribute("src", "preview.png");
  await expect(page).toHaveTitle("Lab · PSY 201 <b>");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("the opening prose can be read", async ({ page, host }) => {
    await page.goto(host.url);
    await expect(page.getByRole("heading", { name: "Mice have sesamoid bones. Do possums?" })).toBeVisible();
    await expect(page.locator("noscript p")).toContainText("The figures need JavaScript");
  });
});

for (const path of ["playground", "lab", "lab/teacher", "lab/build", "exercises", "models", "chatbot", "data", "methods"]) {
  test(`the heading of #/${path} is there before the app, and does not move when it arrives`, async ({ page, host }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    host.intercept = (file) => file.endsWith(".wasm") && held.then(() => false);
    await page.goto(`${host.url}#/data`, { waitUntil: "commit" });
    await expect(page.locator(".starting h1")).toHaveText("Your own data");
    await page.evaluate((hash) => (location.hash = hash), "#/lab?study=x");
    await expect(page.locator(".starting h1")).toHaveCount(0);
    await page.evaluate((hash) => (location.hash = hash), `#/${path}`);
    const heading = page.locator("#app header");
    await expect(heading).toBeVisible();
    const before = [await heading.innerText(), await heading.boundingBox()];
    release();
    await expect(page.locator(".starting")).toHaveCount(0);
    expect([await heading.first().innerText(), await heading.first().boundingBox()]).toEqual(before);
  });
}

test("the menu shows one page at a time while the app is on its way", async ({ page, host }) => {
  host.intercept = (file) => file.endsWith(".wasm") && new Promise(() => {});
  await page.goto(host.url, { waitUntil: "commit" });
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(["Playground"]);
  await expect(page.locator("nav [aria-current]")).toHaveText(["Playground"]);
  await page.goBack({ waitUntil: "commit" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText([/Do possums/]);
  await expect(page.locator("nav [aria-current]")).toHaveText(["Story"]);
});
