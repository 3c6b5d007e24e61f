// The main journeys, in the engine of every iPhone.

import { join } from "node:path";
import { By, Key } from "selenium-webdriver";
import { ROOT } from "../support/hosts.js";
import { expect } from "../support/site.js";
import { test } from "../support/webkit.js";

const result = (reasoner) => `[data-reasoner="${reasoner}"]`;
const figure = (name) => `figure[data-name="${name}"]`;

async function answerPairs(site, from, to) {
  for (let pair = from; pair <= to; pair++) {
    await site.shows("#app", new RegExp(`Pair ${pair} of 11`));
    await site.click("button.option:not([disabled], [aria-disabled=true])");
  }
}

test("a reader meets the paper's figures, and goes on to every page", async ({ site }) => {
  await site.open("#/");
  await site.press("Horses, mice and seals");
  await site.shows('.scene[data-outcome="right"]', /GPT-3 cannot tell which is better/);
  await site.press("Paper");
  await site.shows(figure("figure1"), /Data table/);
  await site.settled();
  await site.shows(figure("figure2a"), /r = 0\.55/);
  await site.shows(figure("figure3"), /GPT-2 Large/);
  for (const hash of ["#/models", "#/exercises?name=property", "#/chatbot", "#/methods", "#/data", "#/lab/teacher"]) {
    await site.open(hash);
    await site.settled();
    expect((await site.text('[role="alert"]')).trim(), hash).toBe("");
  }
});

test("a student's own question is answered, with a denial too", async ({ site }) => {
  await site.open("#/playground");
  await site.shows(`${result("scm")} .strength`, /0\.387/);
  await site.type("Type your own argument", "Mice have sesamoid bones. Do possums?", Key.ENTER);
  await site.shows(result("scm"), /Nobody rated possums/);
  await site.shows(result("language"), /GPT-2 recorded\s*0\.\d{3}/);
  await site.open("#/playground?premises=lion&lacking=cat&conclusion=tiger&similarity=leuven");
  await site.shows(`${result("bayes")} .strength`, /0\.560/);
  await site.driver.navigate().back();
  await site.shows(result("scm"), /Nobody rated possums/);
});

test("a student takes the lab across a reload, and the teacher counts the code", async ({ site }) => {
  await site.open("#/lab?class=beef");
  await site.press("Start");
  await answerPairs(site, 1, 4);
  await site.shows("#app", /Pair 5 of 11/);
  await site.driver.navigate().refresh();
  await answerPairs(site, 5, 11);
  await site.press("Done: see my results");
  await site.shows(".result-code", /SES/);
  const code = await site.text(".result-code");
  await site.open("#/lab/teacher?class=beef");
  await site.type("Codes, in any order", code);
  await site.shows(".students", /1 student counted/);
});

test("a study is built, and kept across a reload", async ({ site }) => {
  await site.open("#/lab/build");
  await site.press("From nothing");
  await site.type("An argument", "Lions have fur but zebras don't. Do horses?", Key.ENTER);
  await site.shows(".items", /That is not true of zebras/);
  await site.driver.navigate().refresh();
  await site.shows(".items", /That is not true of zebras/);
});

test("a researcher's file is stored and compared", async ({ site }) => {
  await site.open("#/data");
  await site.use(By.css('input[type="file"]'), (found) => found.sendKeys(join(ROOT, "public/templates/judgements.csv")));
  await site.press("Use this data");
  await site.shows(".stored", /judgements/);
  await site.driver.navigate().refresh();
  await site.shows(".stored", /judgements/);
  await site.settled();
  await site.press("Compare models");
  await site.shows(figure("fits"), /SCM on/);
});

test("MiniLM runs in the browser", async ({ site }) => {
  await site.open("#/playground?premises=horse&conclusion=cow&alpha=1&similarity=sentence-transformers/all-MiniLM-L6-v2");
  await site.press("Run all-MiniLM-L6-v2 in this browser");
  await site.shows(`${result("scm")} .strength`, /0\.563/, { timeout: 150_000 });
});

test("the real relay answers with real GPT-2", async ({ site, startRelay }) => {
  await site.open("#/playground?premises=dog&conclusion=bear", (await startRelay()).url);
  await site.shows(result("language"), /live, from the relay\s*0\.739/, { timeout: 120_000 });
});
