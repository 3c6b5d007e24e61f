import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

const template = (name) => readFileSync(join(ROOT, "public/templates", name));
const experiments = JSON.parse(readFileSync(join(ROOT, "crates/studies/data/experiments.json"))).table;

async function accept(site, name, content = template(name)) {
  await site.openFile(name, content);
  await site.button("Use this data").click();
  await expect(site.page.locator(".stored").getByText(name.split(".")[0], { exact: true })).toBeVisible();
}

test("a researcher's ratings, as Excel saves them, are compared and explained @main", async ({ site, page, host }) => {
  const rows = experiments.ranked.slice(0, 36).map(({ argument, strength }) => `${argument.premises.join(" and ")};Horses;${String(strength).replace(".", ",")}`);
  await site.open("#/data");
  await accept(site, "ratings.csv", ["\ufeffMy study", "", "Premises;Conclusion;Rating", ...rows].join("\r\n"));
  await page.reload();
  await page.getByRole("link", { name: "Compare models" }).click();
  await site.figure("fits").getByRole("button", { name: "Data table" }).click();
  await expect(site.figure("fits").getByRole("row", { name: /^SCM on osherson/ })).toContainText("0.950");
  await expect(site.figure("fits").getByRole("row", { name: /^Bayes on osherson/ })).toContainText("0.971");
  await page.goBack();
  await page.getByRole("link", { name: "Explain these ratings" }).click();
  await expect(site.figure("explanation")).toContainText(/The best model, \w+ on osherson/);
  await expect(site.figure("residuals")).toBeVisible();
  expect(host.requests.filter((path) => path.includes("ratings"))).toEqual([]);
});

test("a wait for a visitor's own table shows in the playground, and can be cancelled and tried again", async ({ site, page, host }) => {
  await site.open("#/data");
  await accept(site, "similarities.csv");
  host.intercept = (path) => path.endsWith("worker.js") && new Promise(() => {});
  await page.evaluate(() => history.replaceState(null, "", "#/playground?premises=possum&conclusion=koala&similarity=own:similarities"));
  await page.reload();
  await expect(page.getByText("Working on your table…")).toBeVisible();
  await site.button("Cancel").click();
  await expect(page.locator(".awaited")).toHaveCount(0);
  host.intercept = () => false;
  await site.result("scm").getByRole("button", { name: "Try again" }).click();
  await expect(site.result("scm")).toContainText("0.50 × 0.700 + 0.50 × 0.625");
});

test("cancelling that wait leaves a download that is being made", async ({ site, page, host }) => {
  await site.open("#/data");
  await accept(site, "similarities.csv");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.intercept = (path) => path.endsWith("worker.js") && held.then(() => false);
  await page.reload();
  await site.button("Export CSV").click();
  await site.open("#/playground?premises=possum&conclusion=koala&similarity=own:similarities");
  await page.locator(".awaited", { hasText: "Working on your table…" }).getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator(".awaited")).toHaveText([/Making your file…/]);
  const [download] = await Promise.all([page.waitForEvent("download"), release()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("koala");
});

test("every template opens, and its export reads back the same", async ({ site, page }) => {
  await site.open("#/data");
  for (const name of readdirSync(join(ROOT, "public/templates"))) {
    await accept(site, name);
    const summary = /(\d+ (?:arguments|pairs|similarities|items|answers))/.exec(await page.locator(".stored li .hint").textContent())[1];
    await site.openFile(`again.${name.split(".")[1]}`, await site.download(site.button(/^Export( CSV)?$/)));
    await expect(page.locator(".review")).toContainText(summary);
    await site.button("Discard").click();
    await site.button("Remove").click();
    await site.button("Remove for good").click();
    await expect(page.getByText("Nothing yet.")).toBeVisible();
  }
  await page.reload();
  await expect(page.getByText("Nothing yet.")).toBeVisible();
});

test("stored data is never called gone while the browser has it", async ({ site, page, context }) => {
  await site.open("#/data");
  await accept(site, "arguments.csv");
  const other = await context.newPage();
  await other.goto(`${site.host.url}config.json`);
  await other.evaluate(() => new Promise((granted) => navigator.locks.request("sesamoid:data", () => new Promise(granted))));
  await page.reload();
  await expect(page.getByRole("heading", { name: "In this browser" })).toBeVisible();
  await expect(page.getByText("Nothing yet.")).toBeHidden();
  await other.close();

  await page.evaluate(() => void (Cache.prototype.delete = () => Promise.reject(new Error("refused"))));
  await site.button("Remove").click();
  await site.button("Remove for good").click();
  await expect(page.getByText("This browser would not remove “arguments”.")).toBeVisible();
  await expect(page.locator(".stored > li")).toHaveCount(1);
});

test("own similarities and a taxonomy work in the playground and the generator", async ({ site, page }) => {
  await site.open("#/data");
  await accept(site, "similarities.csv");
  await accept(site, "taxonomy.csv");
  await site.open("#/playground?premises=possum&conclusion=koala&similarity=own:similarities");
  // Coverage is (1 + 0.6 + 0.7 + 0.2) / 4 over all four, and (1 + 0.6 + 0.7) / 3 over the marsupials.
  await expect(site.result("scm")).toContainText("0.50 × 0.700 + 0.50 × 0.625");
  await page.getByLabel("Classes").selectOption("own:taxonomy");
  await expect(site.result("scm")).toContainText("0.50 × 0.700 + 0.50 × 0.767");
  await site.open("#/figure?name=pairs&model=own:similarities");
  expect(String(await site.save("pairs"))).toContain("typicality,wombat,thing,dingo,thing");
});

test("columns, the scale and unknown words can be corrected before use", async ({ site, page }) => {
  await site.open("#/data");
  await page.getByText("Or paste a table").click();
  await page.getByLabel("Cells copied").fill("given\tasked\tQ3\tremark\nzebar\thorse\t2\tquick\nblorp\tcow\t3\tslow\nlion\ttiger\t1\tquick");
  await site.button("Read it").click();
  await expect(page.getByRole("alert")).toContainText('"premises"');
  for (const [column, role] of [["given", "premises"], ["asked", "conclusion"], ["Q3", "rating"]]) {
    await page.locator(".roles").getByLabel(column).selectOption(role);
    await expect(page.locator(".working")).toHaveCount(0);
  }
  await site.button("Read as zebra").click();
  await expect(page.locator(".unknown li")).toHaveCount(1);
  await site.button("Skip its rows").click();
  await expect(page.locator(".unknown li")).toHaveCount(0);
  await page.getByLabel("Scale, weakest to strongest").fill("5 to 1");
  await page.keyboard.press("Tab");
  await expect(page.locator(".review tbody tr")).toHaveText([/zebra\s*horse\s*0\.750/, /lion\s*tiger\s*1\.000/]);
  await expect(page.locator(".review")).toContainText('Skipped for naming "blorp": row 3.');
});

test("markup, formulae and format strings in a name stay text", async ({ site, page }) => {
  const names = ["<img src=x onerror=alert(1)>", "=cmd(1)", "{0} %n", "</svg><h1>x"];
  await site.open("#/data");
  await accept(site, "odd.csv", ["item,a,b,c", ...names.map((name, at) => `${name},1,${at / 4},${(at * at + 5) / 16}`)].join("\n"));
  expect(String(await site.download(site.button("Export CSV")))).toContain("\n'=cmd(1),");
  await site.open(`#/playground?similarity=own:odd&conclusion=thing&premises=${encodeURIComponent(names[0])}`);
  await site.button("Other cognitive models").click();
  for (const name of names) await expect(site.figure("tree").locator("svg")).toContainText(name);
  await expect(page.locator(".map button")).toHaveText(names);
  await expect(page.locator("#app img, .side h1")).toHaveCount(0);
});

test("100,000 judgements and a 1,000-item table are read in a worker", async ({ site, page }) => {
  const ranked = experiments.ranked;
  const trial = (at) => `p${at % 997},${ranked[at % 81].argument.premises.join(" + ")},${ranked[at % 81].argument.conclusion},${Math.round(80 * ranked[at % 81].strength) + ((at * 7919) % 20)}`;
  const items = Array.from({ length: 1000 }, (_, at) => `item${at}`);
  const square = [`item,${items}`, ...items.map((item, row) => `${item},${items.map((_, column) => (1 - Math.abs(row - column) / 1000).toFixed(3))}`)].join("\n");
  await site.open("#/data");
  await accept(site, "trials.csv", ["participant,premises,conclusion,rating", ...Array.from({ length: 100_000 }, (_, at) => trial(at))].join("\n"));
  await expect(page.getByText("100000 ratings of 81 arguments")).toBeVisible();
  await page.getByRole("link", { name: "Explain these ratings" }).click();
  await expect(site.figure("explanation")).toContainText("The noise ceiling");
  await page.goBack();
  await accept(site, "large.csv", square);
  await site.open("#/playground?premises=item0&conclusion=item100&similarity=own:large&alpha=1");
  await expect(site.strength("scm")).toHaveText("0.900");
});

test("reading can be cancelled, and begun again", async ({ site, page, host }) => {
  host.intercept = (path) => path.endsWith("worker-import_bg.wasm");
  await site.open("#/data");
  await site.openFile("arguments.csv", template("arguments.csv"));
  await expect.poll(() => host.requests.join()).toContain("worker-import_bg.wasm");
  await site.button("Cancel").click();
  host.intercept = () => false;
  await site.button("Read again").click();
  await expect(page.getByText("Understood as 4 arguments")).toBeVisible();
});

test("files in the layout of the authors' two large ones turn published figures into computed ones", async ({ site }) => {
  const header = ",prompt,phenomenon_name,phenomenon_type,premise_category_1,premise_category_2,premise_category_3,conclusion_category,engine,raw_api_response,yes_logprob,no_logprob";
  const birds = ["owl", "swan", "duck", "crow", "dove", "stork"];
  const answers = birds.map((bird, at) => `${at},text,Premise Typicality,General,${bird},,,all birds,text-davinci-001,{},${-1 - at / 10},-1`);
  const mammals = ["horse", "cow", "chimp", "gorilla", "mouse", "squirrel", "dolphin", "seal", "elephant", "rhino", ...birds];
  const vectors = mammals.map((word, at) => `${at},${word},"[${Array.from({ length: 12288 }, (_, step) => Math.sin(at * (step % 7) + step).toFixed(3)).join(", ")}]"`);
  await site.open("#/data");
  await accept(site, "figure_1_synthetic_data.csv", [header, ...answers].join("\n"));
  await accept(site, "figure_2bc_data.csv", [",category,embedding", ...vectors].join("\n"));
  await site.open("#/figure?name=figure1&model=own:figure_1_synthetic_data");
  await expect(site.figure("figure1")).toContainText(/Many pairs, with median \((imported|recorded)\)/);
  for (const [link, figure] of [["Figure 2B", "figure2b"], ["Figure 2C", "figure2c"]]) {
    await site.open("#/data");
    await site.page.getByRole("link", { name: link }).click();
    await site.figure(figure).getByRole("button", { name: "Data table" }).click();
    await expect(site.figure(figure).getByRole("row", { name: /GPT-3.*computed/ }).first()).toBeVisible();
  }
});
