import { expect, test } from "../support/site.js";

const link = (query) => `#/playground?${query}`;

test("a student builds lions and giraffes, therefore rabbits @main", async ({ site, page }) => {
  await site.open(link("premises="));
  await expect(page.getByText("An argument needs at least one premise.")).toBeVisible();
  await page.getByRole("combobox", { name: "Add a premise" }).fill("lio");
  await page.getByRole("option", { name: "lion mammal", exact: true }).click();
  await site.type("Add a premise", "Giraffes");
  await site.type("Set the conclusion", "rabbits");
  await expect(site.strength("scm")).toHaveText("0.387");
  await expect(site.result("scm")).toContainText(/0\.50 × 0\.\d{3} \+ 0\.50 × 0\.\d{3} [=≈] 0\.387/);
  await expect(site.result("language")).toContainText("recorded");
  await page.getByText("The prompt that it saw").click();
  await expect(site.result("language").locator("pre")).toContainText("We know that lions and giraffes have property P.");
  await expect(page).toHaveURL(/premises=lion,giraffe&conclusion=rabbit&similarity=everyday&alpha=0.5$/);
  await site.button("Other cognitive models").click();
  for (const model of ["maxsim", "sumsim", "bayes"]) await expect(site.strength(model)).toHaveText(/\d\.\d{3}/);
  await expect(site.figure("tree").locator("svg")).toContainText("giraffe");
});

test("moving α flips a pair, and back and forward follow", async ({ site, page }) => {
  await site.open(link("premises=tiger,hamster&conclusion=sheep&premises2=tiger,lion&conclusion2=sheep&similarity=leuven"));
  const comparison = page.getByRole("region", { name: "The two compared" });
  await expect(comparison).toContainText("Diversity (specific)");
  await expect(comparison).toContainText(/The SCM prefers A, by 0\.44[78] to 0\.432/);
  for (const key of ["ArrowRight", "ArrowRight", "End"]) await page.getByRole("slider").press(key);
  await expect(comparison).toContainText("The SCM prefers B, by 0.408 to 0.384");
  await page.goBack();
  await expect(comparison).toContainText("The SCM prefers A");
  await page.goForward();
  await expect(page.getByRole("slider")).toHaveValue("1");
});

test("presets set their source, and lead to others like them", async ({ site, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#/playground");
  await page.getByLabel("A pair from Table 1").selectOption("nonmonotonicity-specific");
  await expect(site.strength("scm", 0)).toHaveText("0.802");
  await expect(site.strength("scm", 1)).toHaveText("0.705");
  await expect(site.result("scm", 1)).toContainText("widens from insects to animals");
  await page.getByLabel("A pair from Table 1").selectOption("typicality");
  await expect(site.result("scm")).toContainText("α has no effect");
  await site.button("Another like this").click();
  await expect(page.getByLabel("A pair from Table 1")).toHaveValue("");
  await expect(page.getByRole("region", { name: "The two compared" })).toContainText("Typicality");
  await site.button("Copy link").click();
  await expect.poll(() => site.copied()).toBe(page.url());
});

test("the map adds and removes premises, in any domain", async ({ site, page }) => {
  await site.open(link("premises=hammer&conclusion=tool"));
  const saw = page.locator(".map").getByRole("button", { name: /^saw:/ });
  await saw.click();
  await expect(saw).toHaveAttribute("aria-pressed", "true");
  await expect(page).toHaveURL(/premises=hammer,saw&/);
  await saw.click();
  await expect(page).toHaveURL(/premises=hammer&lacking=saw&/);
  await saw.click();
  await expect(page).toHaveURL(/premises=hammer&conclusion/);
  await expect(saw).toHaveAttribute("aria-pressed", "false");
  const best = site.button(/Add the best next premise/);
  await expect(best).toContainText("to 0.");
  await best.click();
  await expect(page.locator(".chips li")).toHaveCount(2);
  await expect(best).toBeFocused();
  await site.open(link("premises=lion&conclusion=rabbit"));
  await page.locator(".map").getByRole("button", { name: /^rabbit:/ }).click();
  await expect(page.locator(".readout")).toContainText("the conclusion");
  await expect(page).toHaveURL(/premises=lion&/);
});

test("a slip or an uncovered pair is one click from working", async ({ site }) => {
  await site.open(link("premises=zebar&conclusion=horse&alpha=1"));
  await site.button('Use "zebra"').click();
  await expect(site.strength("scm")).toHaveText("0.753");
  await site.open(link("premises=fly,monkey&conclusion=bee&similarity=leuven"));
  await expect(site.strength("scm")).toHaveText("–");
  await site.button(/Switch to: Shared features/).click();
  await expect(site.strength("scm")).toHaveText("0.705");
});

test("the list offers the word that a slip was meant for", async ({ site, page }) => {
  await site.open("#/playground");
  await page.getByLabel("Add a premise").first().fill("zebar");
  await expect(page.getByRole("option", { name: "zebra" })).toBeVisible();
});

test("a bad link gives a message and a working page", async ({ site, page }) => {
  await site.open(link("alpha=7"));
  await expect(page.getByRole("alert")).toContainText("from 0 to 1");
  await expect(site.strength("scm")).toHaveText("0.387");
  await site.open(link("similarity=nonsense"));
  await site.button("Use the usual settings").click();
  await expect(site.strength("scm")).toHaveText("0.387");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await site.open("#/figure?name=fit&part=genral");
  await expect(page.getByRole("alert")).toContainText('"genral" is not a part');
  await site.open("#/nowhere");
  await expect(page.getByRole("alert")).toContainText('no page called "nowhere"');
  await expect(page.locator("#first-pair")).toBeVisible();
});

test("with no record the page offers the nearest one before a download, and fetches no model", async ({ site, page, host }) => {
  await site.open(link("premises=dog,pig&conclusion=cat"));
  await expect(site.result("language")).toContainText("no recorded answer");
  await expect(site.strength("language")).toHaveText("–");
  await expect(site.button("Run GPT-2 in this browser (548 MB)")).toBeVisible();
  await site.button(/nearest one that it was asked: dogs → cats/).click();
  await expect(site.strength("language")).toHaveText(/0\.\d{3}/);
  await expect(page.locator(".result :focus, .result:focus")).toHaveCount(1);
  expect(host.requests.filter((path) => /weights|worker-lm|worker-import/.test(path))).toEqual([]);
});
