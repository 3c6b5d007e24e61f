// The study builder, and the links that it makes.

import jsQR from "jsqr";
import { PNG } from "pngjs";
import { addItem, item, openDesign, setText } from "../support/lab.js";
import { expect, test } from "../support/site.js";
import { stored } from "../support/storage.js";

const NOUNS = `lion tiger hamster giraffe rabbit horse zebra donkey elephant squirrel robin penguin sparrow eagle ostrich salmon shark
  trout herring bee wasp beetle butterfly apple banana cherry hammer chisel bicycle tractor`.split(/\s+/);
const many = (count) => Array.from({ length: count }, (_, at) => item(`${NOUNS[at % 30]}+${NOUNS[(at * 7 + 3) % 30]}>${NOUNS[(at * 11 + 5 + Math.floor(at / 30)) % 30]}`));
const studyIn = (page) => /study=([^&]+)/.exec(page.url())[1];

test("nothing that is typed is lost, and Back undoes an edit @main", async ({ site, page }) => {
  await site.open("#/lab/build");
  await site.button(/From nothing/).click();
  const condition = page.locator(".condition");
  await addItem(condition, "Lions have fur but zebras don't. Do horses?", "mixed");
  await addItem(condition, "lions and tigers");
  await expect(page.getByRole("alert")).toContainText("before the conclusion");
  await expect(page.locator(".to-do")).toContainText("Add or clear “lions and tigers”");
  await expect(site.button("Run it with a class")).toBeDisabled();
  await addItem(condition, "lions and tigres -> cats", "Mixed");
  await expect(page.locator(".items small")).toHaveText(["mixed", "mixed"]);
  await expect(page.locator(".warning").filter({ hasText: "tigre" })).toContainText("tiger");

  await site.button(/^Edit Lions but not zebras/).click();
  const box = condition.getByLabel("An argument");
  await box.fill((await box.inputValue()).replace("horses", "cows"));
  await site.button("Save").click();
  const first = page.locator(".items p").first();
  await expect(first).toHaveText("Lions have fur.That is not true of zebras.Therefore, cows have fur.");
  await setText(page.getByLabel("Title"), "x".repeat(61));
  await expect(page.getByRole("alert")).toContainText("at most 60");
  await setText(page.getByLabel("Title"), "Fur");
  await site.button(/^Remove Lions but not zebras/).dblclick();
  await expect(page.locator(".items li")).toHaveCount(1);
  await page.goBack();
  await expect(first).toContainText("cows");
  await page.reload();
  await expect(page.locator(".items li")).toHaveCount(2);
  await site.open("#/lab/build");
  await expect(site.button(/Go on with “Fur”/)).toBeVisible();
});

test("a preview takes a ranking and similarities to the end, and stores nothing", async ({ site, page }) => {
  const conditions = [{ name: "plain", items: [item("zorp>dax"), item("blick>dax")] }, { name: "told", instructions: "Hello.", items: [item("zorp>dax"), item("dax>zorp")] }];
  await openDesign(site, { title: "Aliens", task: "ranking", rates_similarities: true, conditions });
  await expect(page.getByText("3 of the 3 similarity ratings")).toBeVisible();
  await site.button("Preview “told”").click();
  await site.button("I agree: start").click();
  await site.button("I have read it").click();
  await expect(page.locator(".ranking button")).toHaveCount(2);
  for (const line of await page.locator(".ranking button").all()) await line.click();
  await site.button("Next").click();
  for (const number of [1, 2, 3]) {
    await expect(page.getByText(`Comparison ${number} of 3`)).toBeVisible();
    await site.button("4").click();
  }
  await site.button("Done").click();
  await expect(page.getByRole("heading", { name: "That is the end" })).toBeVisible();
  expect(Object.keys(await stored(page)).filter((key) => key.includes("runs"))).toEqual([]);
  await site.button("Back to the builder").click();
  await expect(page.getByLabel("Title")).toBeVisible();
});

test("thirty arguments in two conditions scan from a small picture, and a longer study says that it will not", async ({ site, page }) => {
  const story = (who) => `The examples were picked by ${who}, who knows which things have the property and wants you to guess right.`;
  const conditions = [{ name: "friend", instructions: story("a friend"), items: many(30) }, { name: "rival", instructions: story("a rival"), items: many(30) }];
  await openDesign(site, { title: "Thirty arguments", task: "rating", conditions });
  await expect(page.getByText("Its link fits a QR code")).toBeVisible();
  await site.button("Run it with a class").click();
  await setText(page.getByLabel("Your form's address"), `https://docs.example.org/forms/d/e/${"1FAIpQLS".repeat(7)}/viewform?usp=pp_url&entry.1234567890=CODE`);
  // As small as a projector's picture is to a phone at the back of a room.
  await page.setViewportSize({ width: 640, height: 480 });
  await site.button("Show the QR code").click();
  const picture = PNG.sync.read(await page.locator(".qr").screenshot());
  expect(jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data).toBe(await page.locator(".class-link").textContent());

  const noise = Array.from({ length: 190 }, (_, at) => ((at + 1) ** 3 * 7919 % 1679616).toString(36)).join(" ");
  await openDesign(site, { title: "Long", task: "rating", consent: noise, conditions: [{ name: "A", items: many(60) }] });
  await expect(page.getByText(/too long for a QR code/)).toBeVisible();
  await site.button("Run it with a class").click();
  await expect(page.locator(".link-card")).toContainText("too long for a QR code");
});

test("running a study again goes back to its class", async ({ site, page }) => {
  await openDesign(site, { title: "Again", task: "rating", conditions: [{ name: "A", items: many(2) }] });
  const builder = `#/lab/build?study=${studyIn(page)}`;
  await site.button("Run it with a class").click();
  await setText(page.getByLabel("Your form's address"), "https://forms.example.org/?entry.1=CODE");
  await expect(page.locator(".class-link")).toContainText("forms.example.org");
  const first = await page.locator(".class-link").textContent();
  await site.open(builder);
  await site.button("Run it with a class").click();
  await expect(page.locator(".class-link")).toHaveText(first);
  await expect(page.locator(".classes li")).toHaveCount(1);
});

test("a cut link never runs, an author's text stays text, and an edited study refuses old codes", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await openDesign(site, { title: markup, task: "choice", consent: markup, conditions: [{ name: "A", items: [item("lion>tiger", "bee>tiger")] }] });
  const study = studyIn(page);
  await site.open("#/lab?class=7");
  for (const damaged of [study.slice(0, -3), "", `${study.slice(0, 20)}_${study.slice(20)}`]) {
    for (const path of ["lab", "lab/build", "lab/teacher"]) {
      await site.open(`#/${path}?study=${damaged}`);
      await expect(page.getByRole("alert")).toContainText("This link is damaged");
      await expect(site.button(/start/i)).toHaveCount(0);
    }
  }
  await site.open(`#/lab?study=${study}&class=7`);
  await expect(page.locator(".authors")).toHaveText(`The author's words, not this site's${markup}`);
  await expect(page.locator("#app img")).toHaveCount(0);
  await site.button("I agree: start").click();
  await page.locator("button.option").first().click();
  await site.button("Done").click();
  const code = await page.locator(".result-code").textContent();

  await site.open(`#/lab/build?study=${study}`);
  await setText(page.getByLabel("Property, for arguments"), "can swim");
  await expect.poll(() => studyIn(page)).not.toBe(study);
  await site.open(`#/lab/teacher?study=${studyIn(page)}&class=7`);
  await page.getByLabel("Codes, in any order").fill(code);
  await expect(page.locator(".lines")).toContainText("before an edit");
  await expect(page.locator(".students")).toHaveText("No codes yet.");
  await site.open(`#/lab/teacher?study=${study}&class=7`);
  await page.getByLabel("Codes, in any order").fill(code);
  await expect(page.locator(".students")).toHaveText("1 student counted.");

  await site.open(`#/lab/teacher?study=${study}`);
  await page.getByLabel("Codes, in any order").fill(code);
  await expect(page.getByRole("link", { name: "Codes without a class link" })).toHaveAttribute("href", `#/lab/teacher?study=${study}`);
});

test("participants read the author's words, which can be typed over, in one condition or in all", async ({ site, page }) => {
  await site.open("#/lab/build");
  await site.button(/From nothing/).click();
  const [first, second] = [page.locator(".condition").first(), page.locator(".condition").last()];
  await setText(page.getByLabel("Property, for arguments"), "cause injuries");
  await addItem(first, "football, Nike -> all sports");
  await expect(first.locator(".read")).toHaveText("Football causes injuries.Nike causes injuries.Therefore, all sports cause injuries.");
  await addItem(first, "Chocolate is poisonous to dogs, what about cats");
  await first.getByRole("button", { name: /^dogs → cats/ }).click();
  await expect(first.locator(".read").last()).toHaveText("Chocolate is poisonous to dogs.Therefore, chocolate is poisonous to cats.");
  await site.button("Add a condition").click();
  await first.getByRole("button", { name: /^Reword Football/ }).click();
  await setText(first.getByLabel("Sentence 2"), "Nike's boots cause injuries.");
  await expect(second.locator(".read").first()).toContainText("Nike causes");
  await site.button("Change it there too").click();
  await expect(second.locator(".read").first()).toContainText("Nike's boots cause injuries.");
  await setText(second.getByLabel("Instructions"), "Read each.\nThen rate it.");
  await site.button("Preview “B”").click();
  await site.button("I agree: start").click();
  expect(await page.locator(".lab .authors blockquote").innerText()).toBe("Read each.\nThen rate it.");
});

test("each draft is kept with what is half typed, and a removed condition takes only its own text", async ({ site, page }) => {
  await openDesign(site, { title: "From a file", task: "rating", conditions: [{ name: "A", items: many(1) }, { name: "B", items: many(1) }] });
  const [first, second] = [page.locator(".condition").first(), page.locator(".condition").last()];
  await setText(first.getByLabel("Instructions"), "x".repeat(1001));
  await second.getByLabel("An argument").fill("owls and");
  await first.getByRole("button", { name: "Remove this condition" }).click();
  await expect(page.locator(".condition")).toHaveCount(1);
  await expect(first.getByLabel("An argument")).toHaveValue("owls and");
  await expect(first.getByLabel("Instructions")).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goBack();
  await second.getByLabel("Instructions").fill("A friend cho");
  await page.reload();
  await expect(second.getByLabel("Instructions")).toHaveValue("A friend cho");
  await site.open("#/lab/build");
  await site.button(/From nothing/).click();
  await addItem(first, "cats -> dogs");
  await site.open("#/lab/build");
  await expect(page.locator(".drafts li")).toHaveCount(2);
  await site.button("Go on with “From a file”").click();
  await expect(page.locator(".condition")).toHaveCount(2);
  await expect(second.getByLabel("An argument")).toHaveValue("owls and");
});

test("things' classes can be put right, a copied link is the class's, and an edit says what follows", async ({ site, page }) => {
  await site.open("#/lab/build");
  await site.button(/From nothing/).click();
  await page.getByLabel("Also rate how similar").check();
  await addItem(page.locator(".condition"), "crows, koalas -> all birds");
  const classes = page.locator(".thing-classes");
  await expect(classes.getByLabel("Crows")).toHaveValue("bird");
  await expect(classes.getByLabel("Koalas")).toHaveValue("mammal");
  await setText(classes.getByLabel("Koalas"), "marsupials");
  await expect(classes.getByLabel("Koalas")).toHaveValue("marsupial");
  const builder = `#/lab/build?study=${studyIn(page)}`;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.button("Copy a link for participants").click();
  await expect.poll(() => site.copied()).toContain("class=");
  const copied = await site.copied();
  await site.button("Run it with a class").click();
  await expect(page.locator(".class-link")).toHaveText(copied);
  await site.open(builder);
  await expect(page.locator(".running")).toContainText("Any edit makes a new study");
  await addItem(page.locator(".condition"), "crows -> owls");
  await expect(page.locator(".running")).toContainText("That class keeps its link and its answers");
  await site.button("Run it with a class").click();
  await expect(page.locator(".classes li").filter({ hasText: "My study 2" })).toHaveCount(1);
});
