import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

test.use({ viewport: { width: 360, height: 740 } });

async function ask(page, text) {
  await page.getByLabel("Type your own argument").fill(text);
  await page.keyboard.press("Enter");
}

test("on a phone and a static host, both models answer mice → possums with no download @main", async ({ site, page, host }) => {
  await site.open("#/playground");
  await ask(page, "Mice have sesamoid bones. Do possums?");
  await expect(site.result("scm")).toContainText(/estimated.*Nobody rated possums\. We placed them near/);
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/);
  await expect(site.strength("features")).toBeInViewport();
  await expect(site.result("language")).toContainText(/GPT-2 recorded\s*0\.\d{3}/);
  await expect(page.locator(".map .estimated", { hasText: /^possum$/ })).toHaveCount(1);
  await expect(site.button(/548 MB/)).toBeHidden();
  expect(host.requests.filter((path) => /weights|worker-lm/.test(path))).toEqual([]);
  expect(await page.locator("#app").innerText()).not.toMatch(/leuven|maxsim|relay|own:/);
});

test("the stand-in's answer stands beside GPT-2's only where it has one", async ({ site, page }) => {
  const folder = join(ROOT, "public/data/answers/smollm2-1.7b-instruct");
  const { rows, conclusions } = JSON.parse(readFileSync(join(folder, "bird-1.json"), "utf8"));
  const [yes, no] = rows.find((row) => row.premise === "robin").answers[conclusions.indexOf("sparrow")];
  await site.open("#/playground?premises=robin&conclusion=sparrow");
  await expect(site.result("stand-in")).toContainText("SmolLM2-1.7B-Instruct recorded");
  await expect(site.strength("stand-in")).toHaveText((1 / (1 + Math.exp(no - yes))).toFixed(3));
  await ask(page, "gorillas, therefore possums");
  await expect(site.result("language")).toContainText(/GPT-2 recorded/);
  await expect(site.result("stand-in")).toHaveCount(0);
  await page.goBack();
  await expect(site.result("stand-in")).toBeVisible();
  await site.open("#/playground?premises=robin&conclusion=sparrow&model=HuggingFaceTB/SmolLM2-1.7B-Instruct");
  await expect(site.result("language")).toContainText("SmolLM2-1.7B-Instruct recorded");
  await expect(site.result("stand-in")).toHaveCount(0);
});

test("a student places a word, and the link keeps it", async ({ site, page }) => {
  await site.open("#/playground?premises=mouse&conclusion=elephant");
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/);
  const elephant = await site.strength("scm").textContent();
  await site.type("Set the conclusion", "snorlax");
  await expect(page.locator(".chip.unknown")).toHaveText("snorlax?");
  await site.button(/^Place snorlax/).click();
  await site.type("Add a neighbour", "zzzz");
  await expect(page.locator(".placer .problem")).toContainText('cannot be put near "zzzz"');
  await expect(page).not.toHaveURL(/zzzz/);
  await site.type("Add a neighbour", "elephants");
  await expect(site.strength("scm")).toHaveText(elephant);
  await page.reload();
  await expect(site.result("scm")).toContainText("You placed it near elephants.");
  await page.getByLabel("What kind of thing is a snorlax?").selectOption("bird");
  await expect(page).toHaveURL(/classes=snorlax:bird/);
  await expect(site.strength("scm")).not.toHaveText(elephant);
});

test("a record that fails to load is not called missing, and can be tried again", async ({ site, host }) => {
  host.intercept = (path, response) => path.includes("data/answers/") && response.writeHead(503).end();
  await site.open("#/playground?premises=mouse&conclusion=possum");
  await expect(site.result("language").getByRole("button", { name: "Try again" })).toBeVisible();
  await expect(site.result("language")).not.toContainText("no recorded answer");
  host.intercept = () => false;
  await site.button("Try again").click();
  await expect(site.strength("language")).toHaveText(/0\.\d{3}/);
  await site.open("#/playground?premises=mouse&conclusion=possum&model=nope");
  await expect(site.result("language")).toContainText('No model called "nope"');
});

test("Enter finishes a word, and a pair's verdict stays in view", async ({ site, page }) => {
  await site.open("#/playground?premises=lion&conclusion=rabbit&premises2=lion&conclusion2=rabbit");
  await site.type("Add a premise", "hams");
  await expect(page).toHaveURL(/premises=lion,hamster&/);
  await site.strength("language", 1).scrollIntoViewIfNeeded();
  await expect(page.getByText(/The SCM prefers A/)).toBeInViewport();
});

test("at least 45 of 50 students' arguments get an answer from the SCM", async ({ site, page }) => {
  const typed = readFileSync(join(ROOT, "tests/fixtures/student-arguments.txt"), "utf8").split("\n").filter((line) => /^[^#]/.test(line));
  expect(typed).toHaveLength(50);
  const unanswered = [];
  for (const text of typed) {
    await site.open("#/playground?premises=");
    await expect(site.strength("scm")).toHaveText("–");
    await ask(page, text);
    await expect(page.locator('[data-reasoner="scm"] :is(.terms, .problem), .ask + .problem').or(page.getByText("so it is certain")).first()).toBeVisible();
    if ((await site.strength("scm").textContent()) === "–") unanswered.push(text);
  }
  console.log("Unanswered:", unanswered);
  expect(unanswered.length).toBeLessThanOrEqual(5);
});

test("on a phone, the default similarities prefer diverse mammals, as people do", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/playground?premises=chimp,squirrel,dolphin&conclusion=mammals&premises2=horse,cow,rhino&conclusion2=mammals");
  const strength = async (side) => {
    await expect(site.strength("scm", side)).toHaveText(/0\.\d{3}/);
    return Number(await site.strength("scm", side).textContent());
  };
  expect(await strength(0)).toBeGreaterThan(await strength(1));
});
