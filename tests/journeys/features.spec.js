import { setText } from "../support/lab.js";
import { expect, test } from "../support/site.js";

test.use({ viewport: { width: 360, height: 740 } });

/** Gives both arguments the property. */
async function ask(page, property) {
  for (const box of await page.getByLabel("The property, if").all()) {
    await setText(box, property);
  }
}

test("mice or sparrows: the preference for bats reverses with the property, and says why @main", async ({ site, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await site.open("#/playground?premises=mouse&conclusion=bat&premises2=sparrow&conclusion2=bat");
  const verdicts = page.locator(".verdicts");
  await expect(verdicts).toContainText("The SCM prefers A");
  expect(fetched.filter((url) => url.endsWith("/features.json"))).toEqual([]);

  await ask(page, "have a liver with two chambers");
  await expect(verdicts.locator("p").first()).toContainText("Features prefers A");
  await expect(page.locator(".results > .result").first()).toHaveAttribute("data-reasoner", "features");
  await expect(site.result("features")).toContainText("model-labelled");
  await expect(site.result("features")).toContainText(/From “liver”.*, we guess that this is anatomy/);
  await expect(site.result("features").locator(".reasons")).toContainText("are mammals");
  await expect(site.result("scm")).toContainText("The SCM ignores the property");

  await ask(page, "prefer to feed at night");
  await expect(verdicts).toContainText("Features prefers B");
  await expect(verdicts).toContainText("The SCM prefers A");
  await expect(site.result("features", 1).locator(".because")).toHaveText(/^Sparrows .*, and so do bats\.$/);
  await expect(site.result("features", 1).locator(".reasons")).toContainText("fly");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test("an unclear property counts as blank until the student gives its kind, which the link keeps", async ({ site, page }) => {
  await site.open("#/playground?premises=tuna&conclusion=whale&property=have%20blickets");
  await expect(site.result("features")).toContainText("cannot tell what kind of property this is");
  const blank = await site.strength("features").textContent();
  await page.getByLabel("Kind of property").selectOption("anatomy");
  await expect(page).toHaveURL(/kind=anatomy/);
  await page.reload();
  await expect(site.result("features")).toContainText("You said that this is anatomy");
  await expect(site.strength("features")).not.toHaveText(blank);
  await ask(page, "can swim");
  await expect(page).not.toHaveURL(/kind=/);
  await expect(site.result("features")).toContainText("Its words also suggest “swim”, which is true of whales");
  await site.type("Add a premise", "quokkas");
  await expect(site.result("features")).toContainText("lacks quokkas, so it has no answer");
  await expect(site.strength("features")).toHaveText("–");
});

test("the paper's reader answers for a liver and for night feeding, and sees the crossing", async ({ site, page }) => {
  await site.open("#/?section=properties");
  await site.settled();
  for (const [name, choice, people] of [["liver", "Mice have one", "mice 38 out of 100, and sparrows 34"], ["night", "Sparrows do", "mice 33 out of 100, and sparrows 45"]]) {
    await page.locator(`.guess[data-name="${name}"]`).getByRole("button", { name: choice }).click();
    await expect(page.getByText(people)).toBeVisible();
  }
  await expect(site.figure("crossing")).toContainText("Features: mice for anatomy, and sparrows for behaviour");
  await page.getByRole("link", { name: "every model on the study" }).click();
  await expect(site.figure("effect-heit-1994").locator("svg")).toContainText("SmolLM2-1.7B-Instruct");
  await expect(page.getByText(/^We have not checked these means/)).toBeVisible();
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("the features answer after one visit to the site", async ({ site, host }) => {
    await site.open("#/playground");
    await site.keptOffline();
    host.isDown = true;
    await site.open("#/playground?premises=owl,moth&conclusion=bat&kind=behaviour");
    await expect(site.result("features").locator(".because")).toHaveText(/^Owls and moths .*both.*, and so (do|are) bats\.$/);
  });
});
