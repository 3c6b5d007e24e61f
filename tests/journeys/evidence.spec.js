import { expect, test } from "../support/site.js";

const link = (query) => `#/playground?${query}`;

test("cats don't: the SCM has no account, and Bayes answers on the map and the tree @main", async ({ site, page }) => {
  await site.open(link("premises=lion&conclusion=tiger&similarity=leuven"));
  await site.type("Add a premise", "cats don't");
  await expect(page).toHaveURL(/premises=lion&lacking=cat&conclusion=tiger/);
  await expect(site.result("scm")).toContainText('no account of a premise such as "not cats"');
  await expect(site.strength("scm")).toHaveText("–");
  await expect(site.strength("bayes")).toHaveText("0.560");
  await expect(site.result("language")).toContainText("no recorded answer");
  const spot = (name) => page.locator(".map").getByRole("button", { name: new RegExp(`^${name}:`) });
  await expect(spot("cat")).toHaveAccessibleName("cat: lacks the property");
  await page.getByRole("slider", { name: /^θ/ }).fill("0.5");
  await expect(site.strength("bayes")).toHaveText("0.488");
  await expect(spot("tiger")).toHaveAccessibleName(/a chance of 0\.488/);
  await expect(site.figure("tree").locator("svg")).toContainText(/tiger\s*0\.49/);
  await page.reload();
  await expect(site.strength("bayes")).toHaveText("0.488");
  await spot("lion").click();
  await expect(page.getByText("at least one premise must say the same")).toBeVisible();
  await expect(spot("lion")).toHaveAccessibleName("lion: lacks the property");
  await spot("horse").click();
  await site.button("Remove not cats").click();
  await expect(page).toHaveURL(/premises=horse&lacking=lion&/);
});

test("Bayes leaves with the negative premise that brought it, but not while θ goes back to 0", async ({ site, page }) => {
  await site.open(link("premises=lion&lacking=cat&conclusion=tiger"));
  await expect(site.result("bayes")).toBeVisible();
  await site.button("Remove not cats").click();
  await expect(site.result("bayes")).toHaveCount(0);
  await site.open(link("premises=tiger,lion&conclusion=hamster&theta=1&similarity=leuven"));
  await expect(site.strength("bayes")).toHaveText("0.414");
  await page.getByRole("slider", { name: /^θ/ }).press("Home");
  await expect(site.strength("bayes")).toHaveText("0.594");
});

test("θ keeps the keyboard while it is moved among the other models", async ({ site, page }) => {
  await site.open(link("premises=tiger,lion&conclusion=hamster&similarity=leuven"));
  await site.button("Other cognitive models").click();
  await expect(site.strength("bayes")).toHaveText("0.594");
  const theta = page.getByRole("slider", { name: /^θ/ });
  await theta.press("End");
  await expect(site.strength("bayes")).toHaveText("0.414");
  await expect(theta).toBeFocused();
});

test("a real property and a cover story are kept as text, and the SCM says that it ignores them", async ({ site, page }) => {
  await site.open("#/playground");
  const [typed, property] = [page.getByLabel("Type your own argument"), page.getByLabel("The property, if")];
  await typed.fill("Lions have fur, so rabbits have wings");
  await typed.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"have fur" and "have wings"');
  await typed.fill("Lions and giraffes can bite through wire. Can rabbits?");
  await typed.press("Enter");
  await expect(property).toHaveValue("can bite through wire");
  await expect(site.strength("scm")).toHaveText("0.387");
  await expect(site.result("scm")).toContainText("ignores the property");
  await expect(site.strength("language")).toHaveText("–");
  await expect(site.result("language")).toContainText(/blank "property P".*it gave 0\.\d{3}/);
  await property.fill("x".repeat(101));
  await property.press("Enter");
  await expect(page.getByRole("alert")).toContainText("1 to 100 characters");
  await property.fill("<b>horns</b>");
  await property.press("Enter");
  await page.getByText("Who chose the examples?").click();
  await site.button("At random").click();
  await page.reload();
  await expect(property).toHaveValue("have <b>horns</b>");
  await expect(page.getByLabel("A cover story")).toHaveValue(/random pages/);
  await site.button(/nearest one that it was asked.*blank property/).click();
  await expect(site.strength("language")).toHaveText(/0\.\d{3}/);
});

test("a relay answers a listed property with a negative premise, and refuses another", async ({ site, page, host, startRelay }) => {
  host.config.relay = (await startRelay("--allow-origin", new URL(host.url).origin, "--allow-host", "relay.example.edu")).url;
  await site.open(link("premises=lion&lacking=zebra&conclusion=horse&property=can%20bite%20through%20wire"));
  await expect(site.result("language")).toContainText("live, from the relay", { timeout: 90_000 });
  await page.getByText("The prompt that it saw").click();
  await expect(site.result("language").locator("pre")).toContainText("lions can bite through wire but zebras cannot.");
  await page.getByLabel("The property, if").fill("can write poems");
  await page.keyboard.press("Enter");
  await expect(site.result("language")).toContainText("only a property that its operator lists");
});

test("the paper's reader answers under each story, and moves θ until the lion counts against ferrets", async ({ site, page }) => {
  await site.open("#/?section=sampling");
  await site.settled();
  for (const [story, people] of [["helpful", "from 0.28 to 0.21"], ["random", "from 0.28 to 0.31"]]) {
    const question = page.locator(`.guess[data-name="${story}"]`);
    await expect(question.getByText(people)).toBeHidden();
    await question.getByRole("button", { name: "No different" }).click();
    await expect(question.getByText(people)).toBeVisible();
  }
  await expect(site.figure("sampling")).toContainText("Bayes at θ = 0.00 grows more sure");
  await page.getByRole("slider", { name: /^θ/ }).press("End");
  await expect(site.figure("sampling")).toContainText("Bayes at θ = 1.00 grows less sure");
  await page.getByRole("link", { name: "the 2019 one" }).click();
  await expect(site.figure("effect-hayes-2019").locator("svg")).toContainText("GPT-2 Large");
  await expect(page.getByText(/^Three items are few/)).toBeVisible();
});

test("a sampling study runs through a relay, and θ is fitted on request", async ({ site, page, host, startRelay }) => {
  host.config.relay = (await startRelay("--allow-origin", new URL(host.url).origin)).url;
  await site.open("#/models?study=ransom-2016&section=run");
  await site.button("Start the run through the relay").click();
  await expect(page.getByText("12 of 12 arguments")).toBeVisible({ timeout: 90_000 });
  await site.figure("effect-ransom-2016").getByRole("button", { name: "Data table" }).click();
  await expect(site.figure("effect-ransom-2016").getByRole("row", { name: /^GPT-2 live/ })).toContainText("−0.011");
  await site.open("#/figure?name=explanation&model=people");
  await page.getByLabel("Also fit").selectOption("theta");
  await expect(page).toHaveURL(/fit=theta/);
  await site.figure("explanation").getByRole("button", { name: "Data table" }).click();
  await expect(site.figure("explanation").getByRole("row", { name: /^Bayes on osherson/ })).toContainText("θ =");
});

test("the map stays under the finger, and a second property is refused", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/playground?premises=lion&conclusion=horse&property=have%20fur");
  const zebra = page.locator(".map").getByRole("button", { name: /^zebra:/ });
  await zebra.evaluate((button) => button.scrollIntoView({ block: "center", behavior: "instant" }));
  await site.settled();
  const { x, y, width, height } = await zebra.boundingBox();
  for (const link of [/premises=lion,zebra/, /lacking=zebra/]) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await expect(page).toHaveURL(link);
    await expect(page.locator(".map [aria-label^=zebra]")).not.toHaveAccessibleName(/from its nearest premise/);
  }
  await site.type("Set the conclusion", "rabbits have wings");
  await expect(page.locator(".claim")).toContainText('"have fur" and "have wings"');
  await expect(page).toHaveURL(/conclusion=horse/);
});

test("Bayes gives its verdict when a link asks for it, at θ = 0 and with the other models open", async ({ site, page }) => {
  await site.open("#/figure?name=sampling&theta=0");
  const chart = site.figure("sampling").getByRole("application");
  for (const key of ["Home", "Enter"]) await chart.press(key);
  await expect(page.locator(".verdicts")).toContainText("Bayes");
  await page.getByText("Other cognitive models").first().click();
  await site.open("#/exercises?name=theta");
  await page.locator(".exercises > .actions a").first().click();
  await expect(page.locator(".verdicts")).toContainText("Bayes");
});

test("two models' figures download under two names", async ({ site, page }) => {
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  for (const [model, label] of [["gpt2", "GPT-2,"], ["distilgpt2", "DistilGPT2,"]]) {
    await site.open(`#/figure?name=figure1&model=${model}`);
    await expect(site.figure("figure1")).toContainText(label);
    await site.save("figure1", "SVG");
  }
  expect(new Set(names).size).toBe(2);
});
