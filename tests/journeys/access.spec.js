import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { keyboardOf, missedByTab } from "../support/keyboard.js";
import { expect, test } from "../support/site.js";

const STUDY = readFileSync(new URL("../../crates/classroom/tests/fixtures/design-link-v1.txt", import.meta.url), "utf8").split("\n")[0];
const PAGES = [
  "#/",
  "#/playground?premises=lion,giraffe&conclusion=rabbit&premises2=zebar&conclusion2=bird",
  "#/playground?premises=mouse&conclusion=possum",
  "#/lab",
  "#/lab/teacher?class=beef",
  "#/lab/build",
  `#/lab/build?study=${STUDY}`,
  `#/lab?study=${STUDY}`,
  "#/models",
  "#/figure?name=models",
  "#/exercises",
  "#/exercises?name=figure1",
  "#/chatbot",
  "#/data",
  "paper/",
  "methods/",
  "teach/",
  "figures/figure1/",
  "figures/table1/",
  "#/figure?name=evaluation&model=gpt2",
];

for (const [colorScheme, width] of [["light", 360], ["dark", 1280]]) {
  test(`every page fits ${width} px and passes axe in the ${colorScheme} theme`, async ({ site, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    for (const hash of PAGES) {
      await site.open(hash);
      await site.settled();
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), hash).toBeLessThanOrEqual(width);
      const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.length} × ${nodes[0].html.slice(0, 160)}`), hash).toEqual([]);
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a figure is laid out anew, and a tap shows a mark", async ({ site }) => {
    await site.open("#/figure?name=figure1");
    const svg = site.figure("figure1").locator("svg");
    await expect(svg).toBeVisible();
    expect(Number(await svg.getAttribute("width"))).toBe((await svg.boundingBox()).width);
    await svg.locator("circle").nth(4).tap({ force: true });
    await site.page.getByRole("link", { name: "Open in the playground" }).tap();
    await expect(site.strength("scm", 1)).toHaveText(/0\.\d{3}/);
  });
});

test("the lab and the playground work by keyboard alone", async ({ site, page }) => {
  const { press, type } = keyboardOf(page);
  await site.open();
  await press(/^Lab$/);
  await expect(page.getByRole("heading", { name: "Take the experiment" })).toBeFocused();
  await press(/^Start$/);
  for (let pair = 1; pair <= 11; pair++) {
    await expect(page.getByRole("heading", { name: `Pair ${pair} of 11` })).toBeFocused();
    await press(/Therefore/);
  }
  await press(/^Skip this$/);
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await press(/^Typicality$/);
  await expect(page.getByRole("heading", { name: "Playground" })).toBeFocused();
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/);
  await type(/^Add a premise$/, "ost");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/premises=robin,ostrich&/);
  await press(/^owl:/);
  await expect(page).toHaveURL(/premises=robin,ostrich,owl&/);
  await expect(page.getByRole("button", { name: /^owl: a premise/ })).toBeFocused();
});

test("Tab reaches every control of every page", async ({ site, page }) => {
  for (const hash of PAGES) {
    await site.open(hash);
    await site.settled();
    expect.soft(await missedByTab(page), hash).toEqual([]);
  }
});

test("a study is built and taken, and a chatbot tested, by keyboard alone", async ({ site, page }) => {
  const { press, type } = keyboardOf(page);
  await site.open("#/lab/build");
  await press(/From nothing/);
  await type(/^An argument$/, "lions, mice -> all mammals\n");
  await press(/^Preview/);
  await press(/^I agree/);
  await press(/^4$/);
  await press(/^Done$/);
  await expect(page.getByRole("heading", { name: "That is the end" })).toBeFocused();

  await site.open("#/chatbot");
  await type(/^The whole reply/, "A\n".repeat(11));
  await type(/^Which chatbot/, "Le Chat");
  await press(/^I have checked them/);
  await press(/^That is right/);
  await expect(site.figure("chatbot")).toBeVisible();
});
