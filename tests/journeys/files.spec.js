// Researchers' own files on the page: what is read, what is asked, and what can be corrected.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/hosts.js";
import { expect, test } from "../support/site.js";

const fixture = (name) => readFileSync(join(ROOT, "tests/fixtures", name));
const question = (page, number) => page.getByRole("group", { name: new RegExp(`^${number}\\. `) });
const UNWORDED = "Age,Gender,Diverse_1,NonDiverse_1\n20,male,7,2\n21,male,6,1";

async function choose(page, picker, value) {
  await picker.selectOption(value);
  await expect(page.locator(".working")).toHaveCount(0);
}

async function acceptAndExport(site) {
  await site.button("Use this data").click();
  return String(await site.download(site.button("Export CSV")));
}

test("a form's export is confirmed, labelled and kept with its conditions @main", async ({ site, page, browserName }) => {
  await site.open("#/data");
  await site.openFile("form.csv", fixture("form-two-conditions.csv"));
  await expect(page.locator(".review")).toContainText('holds the conditions "helpful teacher" and "random sample"');
  await expect(page.locator(".headline")).toHaveText("60 people, 8 arguments, rated 1 to 7.");
  await page.getByText("Check what each column asks").click();
  await expect(question(page, 2).getByLabel("Or holds")).toHaveValue("condition");
  await expect(question(page, 3).getByLabel("Asks")).toHaveValue("lion + tiger → mammal");
  await question(page, 3).getByLabel("Label").fill("similar");
  await question(page, 4).getByLabel("Label").fill("diverse");
  await expect(site.button("Use this data")).toHaveCount(0);
  await site.button("Apply my changes").click();
  await site.button("Use this data").click();
  await expect(page.locator(".stored")).toContainText("480 ratings of 8 arguments");
  await page.reload();
  await expect(page.locator(".stored")).toContainText("480 ratings of 8 arguments");
  // Playwright sees no download event from the stock Firefox.
  if (browserName === "firefox") return;
  const lines = String(await site.download(site.button("Export CSV"))).split("\n");
  expect(lines[0]).toBe("participant,premises,conclusion,rating (1 to 7),Condition,label,property");
  expect(lines[1]).toMatch(/^row 2,lion \+ tiger,mammal,\d,helpful teacher,similar,have sesamoid bones$/);
});

test("a survey's columns are typed, and a slip is named without losing the rest", async ({ site, page }) => {
  await site.open("#/data");
  await site.openFile("wide.csv", UNWORDED);
  await expect(page.getByRole("alert")).toContainText("need to be matched to arguments");
  await question(page, 3).getByLabel("Asks").fill("cow + bat -> fox");
  await question(page, 4).getByLabel("Asks").fill("cow + sheep");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText('"NonDiverse_1", put "therefore"');
  await expect(question(page, 4).getByLabel("Asks")).toBeFocused();
  await question(page, 4).getByLabel("Asks").fill("cow + sheep -> fox");
  await choose(page, question(page, 1).getByLabel("Or holds"), "condition");
  expect(await acceptAndExport(site)).toContain("Age (condition)\nrow 2,cow + bat,fox,7,20\nrow 2,cow + sheep,fox,2,20\n");
});

test("a zipped survey takes a table of questions, and a wrong table can be taken back", async ({ site, page }) => {
  const useTable = (buffer) => page.getByLabel("Use a table of questions").setInputFiles({ name: "questions.csv", mimeType: "text/csv", buffer });
  await site.open("#/data");
  await site.openFile("survey.csv.zip", fixture("survey.csv.zip"));
  await expect(page.locator(".review")).toContainText('Not read as questions, and not kept: "Q3" and "Q4"');
  await page.getByText("Check what each column asks").click();
  await useTable(Buffer.from("column,premises,conclusion\nQ9,cow,fox"));
  await expect(page.getByRole("alert")).toContainText('row 2: the survey has no column "Q9"');
  await site.button("Stop using the table").click();
  await expect(page.getByText("Understood as 8 ratings of 2 arguments")).toBeVisible();
  await useTable(readFileSync(join(ROOT, "public/templates/questions.csv")));
  await expect(page.getByText("Understood as 16 ratings of 4 arguments")).toBeVisible();
  expect(await acceptAndExport(site)).toContain("row 2,cow + bat,mammal,7,teacher,diverse");
});

test("a workbook's visible sheets can each be picked, with their merged cells filled", async ({ site, page }) => {
  await site.open("#/data");
  await site.openFile("book.xlsx", fixture("workbook.xlsx"));
  await expect(page.locator(".review tbody tr")).toHaveText([/lion \+ cow/, /lion \+ bat/, /lion\s*zebra/]);
  const picker = page.getByRole("combobox", { name: "Sheet" });
  await expect(picker.locator("option")).toHaveText(["Stimuli", "Ratings", "Retest", "Features"]);
  await choose(page, picker, "Ratings");
  expect(await acceptAndExport(site)).toContain("Ann,bat,horse,1\nBen,lion,tiger,7");
});

test("the pickers open on the file's own headers when the reader cannot know", async ({ site, page }) => {
  const cases = [
    ["Given,Asked,Q1\nlion,tiger,7\ncow,bat,1", { Given: "premises", Asked: "conclusion", Q1: "rating" }, [/lion\s*tiger\s*1\.000/, /cow\s*bat\s*0\.000/]],
    ["word1,word2,POS,SimLex999,conc\nlion,tiger,N,10,4.9\ncow,horse,N,5,4.8", { SimLex999: "similarity" }, [/lion\s*tiger\s*1\.000/, /cow\s*horse\s*0\.500/]],
  ];
  await site.open("#/data");
  for (const [file, roles, rows] of cases) {
    await site.openFile("table.csv", file);
    await expect(page.locator(".doubt")).toContainText(Object.keys(roles)[0]);
    await page.getByText("Correct the columns").click();
    for (const [header, role] of Object.entries(roles)) await choose(page, page.locator(".roles").getByRole("combobox", { name: header }), role);
    await expect(page.locator(".review tbody tr")).toHaveText(rows);
    await site.button("Discard").click();
  }
  await site.openFile("features.csv", "item,kilos,hair,hunts,grazes\nlion,190,1,1,0\ncow,700,1,0,1");
  await site.button("No, leave them out").click();
  await expect(page.locator(".review tbody tr")).toHaveText([/lion\s*cow\s*0\.500/]);
});

test("files in other programs' layouts show the right value, or their cause", async ({ site, page }) => {
  const pair = "stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion";
  const cases = [
    ["premise_1,premise_2,conclusion\nlion,-99,tiger", /no premise: row 2[^]*lion\s*tiger/],
    ["Concept,Feature,Prod_Freq\nlion,fur,2\nlion,roars,2\ncow,fur,9\ncow,moos,9", /lion\s*cow\s*0\.500/],
    ["item,hair,hunts,grazes,class\nlion,1,1,0,1\ncow,1,0,1,7", /lion\s*cow\s*0\.500\s*class 1\s*class 7/],
    ["lion 1 1 0\ncow 1 0 1\n", /lion\s*cow\s*0\.500/],
    ["item1,item2,dissimilarity rating\nlion,cow,4", /lion\s*cow\s*0\.200/],
    [",polar.bear,lion\npolar bear,1,.38\nlion,.38,1", /polar bear\s*lion\s*0\.380/],
    ['word,embedding\nlion,"[np.float32(3), np.float32(4)]"\ncow,"[4, 3]"', /lion\s*cow\s*0\.960/],
    ["premises,conclusion,P1,P2,P3\nhorse,zebra,7,6,7", /horse\s*zebra\s*0\.944\s*3/],
    ['premises,conclusion,response\n,,0\ncow,horse,"{""Q0"":6}"', /no argument: row 2[^]*cow\s*horse\s*0\.833/],
    ['StartDate,Q1\nStart Date,cow -> horse\n"{""ImportId"":1}",x\nnoon,6', /cow\s*horse\s*0\.833/],
    ["premises\tconclusion\trating\n1\tcow\thorse\t6", /cow\s*horse\s*0\.833/],
    ["premises0,conclusion0,excluded\ncow,horse,0.0\ncow,bat,1.0\ncow,fox,NA", /2 arguments[^]*excluded: row 3/],
    [`phenomenon,${pair}\ntightening,cow,bat,cow + sheep,bat`, /kept as your own label/],
    [Buffer.from("participant,premises,conclusion,rating\nJörg,cow,horse,7", "latin1"), /Row 2: .* save the file as UTF-8/],
    [fixture("unsaved-formulas.xlsx"), /open the workbook in a spreadsheet program and save it/],
  ];
  await site.open("#/data");
  for (const [file, shown] of cases) {
    await site.openFile("table.csv", file);
    await expect(page.locator(".review")).toContainText(shown);
    await site.button("Discard").click();
  }
});

test("opening another file keeps the one under review, and a mended file replaces its refusal", async ({ site, page }) => {
  await site.open("#/data");
  await site.openFile("wide.csv", UNWORDED);
  await question(page, 3).getByLabel("Asks").fill("cow + bat -> fox");
  await site.openFile("other.csv", "premises,conclusion\ncow,");
  await expect(page.getByRole("region", { name: "other.csv" })).toContainText("Row 2: an argument needs a conclusion");
  await site.openFile("other.csv", "premises,conclusion\ncow,horse");
  await expect(page.locator(".review h2")).toHaveText(["other.csv", "wide.csv"]);
  await site.button("Use this data").click();
  await site.button("Apply my changes").click();
  await site.button("Use this data").click();
  await expect(page.locator(".stored li .hint")).toHaveText(["1 arguments", "2 ratings of 1 arguments"]);
});

const MESSY = [
  "StartDate,Status,Finished,Q1,Q2",
  "Start Date,Response Type,Finished,cow -> horse,bat -> horse",
  ...["t,1,1,1,7", "t,1,1,1,7", "t,0,1,7,1", "t,0,1,6,2", "t,0,1,7,99", "t,0,0,1,"],
].join("\n");

test("each doubt is one question, and the answers survive leaving the page", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/data");
  await site.openFile("messy.csv", MESSY);
  await expect(page.locator(".headline")).toHaveText("4 people, 2 arguments, rated 1 to 7; 2 previews left out.");
  await expect(page.getByRole("img", { name: /How often each answer was given.* 7: 2, 99: 1$/ })).toBeVisible();
  await expect(site.button("Use this data")).toHaveCount(0);
  await site.button("Yes, count 99 as missing").click();
  await expect(page.locator(".doubt")).toHaveCount(1);
  await page.evaluate(() => void (location.hash = "#/models"));
  await expect(page.locator(".review")).toHaveCount(0);
  await page.goBack();
  await expect(page.locator(".doubt legend")).toHaveText(/Under "Finished", 1 of the 4 rows has "0"/);
  await site.button('Only those with "1"').click();
  await expect(site.button("Use this data")).toBeFocused();
  await page.getByText("Check what each column asks").click();
  await page.getByLabel("Scale, weakest to strongest").fill("seven");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("alert")).toBeInViewport();
  await expect(site.button("Use this data")).toHaveCount(0);
  await page.getByLabel("Scale, weakest to strongest").fill("1 to 7");
  await page.keyboard.press("Tab");
  await site.button("Use this data").click();
  await expect(page.locator(".stored")).toContainText("5 ratings of 2 arguments");
});

test("a file for each person opens as one study, and no unused column is kept", async ({ site, page }) => {
  const file = (id) => ({ name: `p${id}.csv`, mimeType: "text/csv", buffer: Buffer.from(`name,premises,conclusion,rating\nAnn${id},cow,horse,7\nAnn${id},bat,horse,${id}`) });
  await site.open("#/data");
  await page.getByLabel("Choose files").setInputFiles([1, 2, 3].map(file));
  await expect(page.locator(".headline")).toHaveText("3 people, 2 arguments, rated 1 to 7.");
  await page.getByText("Correct the columns").click();
  await expect(page.getByRole("combobox", { name: "name" }).locator(":checked")).toHaveText("Not kept");
  await site.button("Use this data").click();
  const stored = String(await site.download(site.button("Export JSON")));
  expect(stored).toContain("p3.csv");
  expect(stored).not.toContain("Ann");
});
