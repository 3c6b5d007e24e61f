import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "../support/site.js";

const prompt = (page) => page.getByRole("group", { name: "The prompt", includeHidden: true });
const reply = (page) => page.getByLabel("The whole reply");

async function answer(site, text, { name = "Le Chat", accept } = {}) {
  await reply(site.page).fill(text);
  if (accept) await site.button(accept).click();
  await site.page.getByLabel("Which chatbot was it?").fill(name);
  await site.button(/^That is right/).click();
}

test("a reply to Table 1 is read, corrected and unshuffled, though the tab was closed meanwhile", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/models");
  await page.getByRole("main").getByRole("link", { name: "Test your chatbot" }).click();
  await page.getByText("Read the prompt", { exact: true }).click();
  await expect(prompt(page)).toBeVisible();
  const asked = await prompt(page).textContent();
  await page.reload();
  await expect(prompt(page)).toHaveText(asked);
  await reply(page).fill(asked);
  await expect(page.getByRole("alert")).toContainText("That is the prompt");

  const pairs = [...asked.matchAll(/^Pair (\d+)\nA: (.+)\nB: (.+)$/gm)];
  expect(pairs).toHaveLength(11);
  const [, typicality, first] = pairs.find(([whole]) => /Penguins/.test(whole));
  const [, hedged] = pairs.find(([, number]) => number !== typicality);
  const penguins = /Penguins/.test(first) ? "A" : "B";
  await reply(page).fill(`Let me think.\n\n| Pair | Answer |\n|--|--|\n| ${typicality} | **${penguins}** |\n| ${hedged} | A or B |`);
  await expect(page.getByText("1 of 11 read.")).toBeVisible();
  await expect(page.getByText(/^Unclear: .*A or B/)).toBeVisible();
  await page.getByRole("combobox", { name: new RegExp(`^Pair ${hedged}\\b`) }).selectOption("1");
  await site.button(/^That is right/).click();
  await expect(page.getByRole("alert")).toContainText("Say which chatbot");
  await page.getByLabel("Which chatbot was it?").fill("<b>Bot</b>");
  expect((await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag22aa"]).analyze()).violations).toEqual([]);
  await site.button(/^That is right/).dblclick();
  await page.reload();
  await expect(page.getByText(/^<b>Bot<\/b> \(pasted\) sided with most people in [01] of 2 choices.* 9 answers are missing/)).toBeVisible();
  await site.figure("chatbot").getByRole("button", { name: "Data table" }).click();
  await expect(page.getByRole("row", { name: /^Typicality 0\.00 0\.91/ })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await site.button("Ask again, or ask another chatbot").click();
  await expect(prompt(page)).not.toHaveText(asked);
});

test("the playground's argument is asked with its property, and set beside the SCM", async ({ site, page }) => {
  await site.open("#/playground?premises=lion,giraffe&conclusion=rabbit&property=can%20swim&similarity=leuven");
  await page.getByRole("link", { name: "Ask your own chatbot about this" }).click();
  await expect(prompt(page)).toContainText("Lions and giraffes can swim. Therefore rabbits can swim.");
  await reply(page).fill("They are all mammals.\n\nRating: **4**");
  await expect(page.getByText("0 of 1 read.")).toBeVisible();
  await answer(site, "They are all mammals.\n\nRating: **4**", { accept: "Count it as 4" });
  await expect(page.getByText("Le Chat (pasted) gives 0.50, and the SCM 0.40.")).toBeVisible();
});

test("fresh pairs and a study's conditions can be chosen, and a damaged link asks nothing", async ({ site, page }) => {
  await site.open("#/chatbot");
  await page.getByLabel("What to ask").selectOption("fresh pairs");
  await expect(prompt(page)).toContainText("Pair 22");
  await reply(page).fill("1: A");
  await page.getByRole("combobox", { name: /^Pair 1\b/ }).selectOption("2");
  await reply(page).fill("1: tie");
  await expect(page.getByText("0 of 22 read.")).toBeVisible();
  await page.getByLabel("What to ask").selectOption("table 1");
  await expect(reply(page)).toHaveValue("");
  await page.getByLabel("What to ask").selectOption("fresh pairs");
  await expect(reply(page)).toHaveValue("1: tie");
  await page.getByLabel("What to ask").selectOption("ransom-2016");
  await expect(prompt(page)).toContainText("Argument 4");
  const stories = [];
  for (const ratings of ["Final answers\n1: 2\n2: 3\n3: 4\n4: 5", "1: 2, 2: 2, 3: 6, 4: 7"]) {
    stories.push(/helpful player|face-down/.exec(await prompt(page).textContent())[0]);
    await answer(site, ratings);
    await site.button("Ask again, or ask another chatbot").click();
  }
  expect(stories.sort()).toEqual(["face-down", "helpful player"]);
  await expect(page.getByText("means over 2 replies")).toBeVisible();
  await expect(site.figure("chatbot")).toContainText("People, 2016");
  await page.goto(page.url().slice(0, -5));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(prompt(page)).toHaveCount(0);
});

test("a class's link gives a code that the teacher counts as a chatbot", async ({ site, page }) => {
  await site.open("#/chatbot?class=beef");
  await expect(page.getByLabel("What to ask")).toHaveCount(0);
  await answer(site, "A\n".repeat(11), { accept: /count all 11 guesses/ });
  const code = await page.locator(".result-code").textContent();
  await expect(page.getByText("shown as A 11 of 11 times")).toBeVisible();
  await site.open("#/lab/teacher?class=beef");
  await page.getByLabel("Codes, in any order").fill(code);
  await expect(page.locator(".students")).toHaveText("0 students counted. And 1 chatbot.");
});

test("the playground's settings come along, so its argument keeps its strength", async ({ site, page }) => {
  await site.open("#/playground?premises=horse&conclusion=zebra&similarity=leuven&alpha=1");
  const strength = Number(await site.strength("scm").filter({ hasText: /0\.\d/ }).textContent());
  await page.getByRole("link", { name: "Ask your own chatbot about this" }).click();
  await answer(site, "Final answers: 1: 4");
  await expect(page.getByText(`and the SCM ${strength.toFixed(2)}.`)).toBeVisible();
});
