// Measures the built site in Chromium: the generator, the sliders, memory and long tasks.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, stopServing, url } from "./host.js";

const browser = await launch();
const summary = (times) => `median ${times.sort((a, b) => a - b)[times.length >> 1].toFixed(1)} ms, worst ${times.at(-1).toFixed(1)} ms`;

async function open(hash) {
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  await page.addInitScript(() => {
    window.longTasks = [0];
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  });
  await page.goto(url + hash);
  await page.locator("main article:visible").waitFor();
  await page.waitForFunction(() => !document.querySelector('.starting, .placeholder, [aria-busy="true"]'));
  return page;
}

const longestTask = async (page) => `${await page.evaluate(() => Math.max(...window.longTasks))} ms (0 means none over 50)`;

const paper = await open("paper/");
console.log(`Longest task while the paper comes alive: ${await longestTask(paper)}`);
const pageBytes = await paper.evaluate(async () => {
  const { default: start } = await import(new URL(`${document.documentElement.dataset.assets}sesamoid-figures.js`, document.baseURI));
  return (await start()).memory.buffer.byteLength;
});
const workerBytes = await paper.workers()[0].evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength);
console.log(`WebAssembly memory after the paper: page ${(pageBytes / 1e6).toFixed(0)} MB, worker ${(workerBytes / 1e6).toFixed(0)} MB`);

const generating = await paper.evaluate(async () => {
  const worker = new Worker(`${document.documentElement.dataset.assets}worker.js`, { name: "worker-data" });
  const reply = () => new Promise((resolve) => (worker.onmessage = (event) => String(event.data[0]).includes("Progress") || resolve(event)));
  await reply();
  const times = [];
  for (let round = 0; round < 7; round++) {
    const began = performance.now();
    worker.postMessage([JSON.stringify({ name: "Draw", request: JSON.stringify({ topic: { View: { name: "pairs", models: [], parameters: { values: [] } } }, width: 800 }), datasets: [] })]);
    const [outcome, report] = (await reply()).data;
    if (!report?.includes("1100 pairs")) throw new Error(`The worker made no pairs: ${outcome}`);
    times.push(performance.now() - began);
  }
  return times;
});
console.log(`Generating 1,100 pairs: ${summary(generating)}`);

const playground = await open("#/playground?premises=tiger,hamster&conclusion=sheep&premises2=tiger,lion&conclusion2=sheep");
await playground.locator(".map button").first().waitFor();
/** The times from each move of a slider until `watched` has changed and the page is laid out. */
const slide = (page, selectors) =>
  page.evaluate(async (selectors) => {
    const [slider, watched] = selectors.map((selector) => document.querySelector(selector));
    const times = [];
    for (let step = 20; step >= 0; step--) {
      await new Promise(requestAnimationFrame);
      const began = performance.now();
      const redrawn = new Promise((resolve) => new MutationObserver(resolve).observe(watched, { subtree: true, characterData: true, childList: true }));
      slider.value = step / 20;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await redrawn;
      await new Promise((resolve) => setTimeout(resolve));
      watched.getBoundingClientRect();
      times.push(performance.now() - began);
    }
    return times;
  }, selectors);
console.log(`From the α slider to a new layout: ${summary(await slide(playground, ["#alpha", ".playground > .slider output"]))}`);
for (const conclusion of ["hamster", "ferret"]) {
  const bayes = await open(`#/playground?premises=tiger,lion&lacking=zebra&conclusion=${conclusion}`);
  await bayes.locator('figure[data-name="tree"]').waitFor();
  console.log(`From the θ slider to a new map and tree, for ${conclusion}s: ${summary(await slide(bayes, ["#theta-0", ".picture output"]))}`);
}

const asking = await open("#/playground?premises=mouse&conclusion=possum");
const scoring = await asking.evaluate(async () => {
  const times = [];
  for (const link of ["koala&conclusion=bear", "dog,wolf&conclusion=coyote", "oak&conclusion=maple", "pizza&conclusion=taco", "sofa,chair&conclusion=bed", "dog&conclusion=car", "ant,shark&conclusion=animal"]) {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const terms = () => document.querySelector('[data-reasoner="scm"] .terms')?.textContent;
    const [before, began] = [terms(), performance.now()];
    location.hash = `#/playground?premises=${link}`;
    await new Promise((resolve) => new MutationObserver(() => terms() && terms() !== before && resolve()).observe(document.body, { subtree: true, childList: true, characterData: true }));
    times.push(performance.now() - began);
  }
  return times;
});
console.log(`From a new everyday argument to its score and map: ${summary(scoring)}`);

const reading = await open("#/playground?premises=mouse&conclusion=bat&property=have%20a%20liver");
await reading.locator(".reasons").waitFor();
const weighing = await reading.evaluate(async () => {
  const times = [];
  for (const link of ["sparrow&conclusion=bat&property=hunt at night", "owl,moth&conclusion=bat&kind=behaviour", "horse,cow&conclusion=mammal&property=have a gene",
    "polar bear,penguin&conclusion=seal&property=can swim", "apple&conclusion=pear&property=are sweet", "bus&conclusion=tram&property=have a motor", "bird&conclusion=animal&kind=anatomy"]) {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const reason = () => document.querySelector('[data-reasoner="features"] .because').textContent;
    const [before, began] = [reason(), performance.now()];
    location.hash = `#/playground?premises=${link}`;
    await new Promise((resolve) => new MutationObserver(() => reason() !== before && resolve()).observe(document.body, { subtree: true, childList: true, characterData: true }));
    times.push(performance.now() - began);
  }
  return times;
});
console.log(`From a new argument with a property to the answer of features: ${summary(weighing)}`);

const [data, folder] = [await open("#/data"), await mkdtemp(join(tmpdir(), "sesamoid-bench-"))];
const trials = Array.from({ length: 100_000 }, (_, at) => `p${at % 997},${["cow", "lion", "bat"][at % 3]},${["horse", "fox"][at % 2]},${at % 7}`);
const items = Array.from({ length: 1000 }, (_, at) => `item${at}`);
for (const [name, rows] of [
  ["100,000 judgements", ["participant,premises,conclusion,rating", ...trials]],
  ["a 1,000-item table", [`item,${items}`, ...items.map((item, row) => `${item},${items.map((_, at) => 1 - Math.abs(row - at) / 1024)}`)]],
]) {
  // From disk, because Playwright decodes a buffer in the page, and that would count as a long task.
  await writeFile(join(folder, "table.csv"), rows.join("\n"));
  await data.evaluate(() => (window.longTasks = [0]));
  const began = performance.now();
  await data.getByLabel("Choose files").setInputFiles(join(folder, "table.csv"));
  await data.getByRole("button", { name: "Use this data" }).click();
  console.log(`Reading ${name}: ${((performance.now() - began) / 1000).toFixed(1)} s; longest task ${await longestTask(data)}`);
}
await rm(folder, { recursive: true });
await browser.close();
stopServing();
