import { expect, test } from "../support/site.js";

const GPT2 = "openai-community/gpt2";
const listing = (state = "ready", free = true) => ({ models: [{ name: GPT2, role: "language", free, state }], needs_token: false, max_batch: 64 });

/** A faulty relay beside the static site. `answer` gets each request for answers. */
function mockRelay(host, answer, models = () => listing()) {
  host.config.relay = "./";
  host.intercept = async (path, response, request) => {
    if (path === "api/v1/models") return response.end(JSON.stringify(models()));
    if (path !== "api/v1/answers") return false;
    await answer(JSON.parse(Buffer.concat(await request.toArray())).arguments[0], response);
    return true;
  };
}

function reply(argument, log_p_yes) {
  const prompt = { name: "paper", reading: "yes-no", template: "{premises} {conclusion}", property: "property P" };
  const setup = { model: GPT2, revision: null, prompt, rule: "exact", chat: false };
  return JSON.stringify({ setup, answers: [{ argument, prompt: "", answer: { "yes-no": { log_p_yes, log_p_no: -2 } } }] });
}

test("the real relay answers with real GPT-2, for any word @main", async ({ site, page, startRelay }) => {
  const { url } = await startRelay();
  await site.open("#/playground?premises=dog&conclusion=bear", url);
  await expect(site.result("language")).toContainText("live, from the relay", { timeout: 120_000 });
  const arithmetic = site.result("language").locator(".formula");
  expect(Number(await arithmetic.getAttribute("data-log-p-yes"))).toBeCloseTo(-1.90164, 3);
  expect(Number(await arithmetic.getAttribute("data-log-p-no"))).toBeCloseTo(-2.94389, 3);

  await site.type("Set the conclusion", "possums");
  await page.getByLabel("Similarities").selectOption("sentence-transformers/all-MiniLM-L6-v2");
  await site.button("Place possums yourself").click({ timeout: 120_000 });
  await page.getByLabel("What kind of thing is a possum?").selectOption("mammal", { timeout: 120_000 });
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/);
  await expect(site.strength("language")).toHaveText(/0\.\d{3}/);
});

test("a visitor enters a relay with a class token, runs the paper, cancels and resumes", async ({ site, page, host, startRelay }) => {
  const { url } = await startRelay("--allow-origin", new URL(host.url).origin, "--class-token", "otter");
  await site.open("#/models");
  await page.getByLabel("A relay's address").fill(url);
  await site.button("Connect").click();
  await expect(page.getByText(`will be sent to ${url}`)).toBeVisible();
  await site.button("Use this relay").click();
  await site.button("Run the paper through the relay").click();
  await expect(page.getByRole("alert")).toContainText("token");
  await page.getByLabel("Class token").fill("otter");
  await site.button("Use this token").click();
  await site.button("Run the paper through the relay").click();
  await expect(site.figure("figure2a")).toContainText("r = 0.38", { timeout: 120_000 });
  await site.button("Cancel the run").click();
  await expect(site.button("Resume the run through the relay")).toBeVisible();
  const download = async () => JSON.parse(await site.download(site.button("Download the run")));
  const first = await download();
  expect(first).toMatchObject({ format: "sesamoid-run", version: 1, setup: { model: GPT2 } });

  await page.reload();
  await site.button("Resume the run through the relay").click();
  await site.button("Cancel the run").click();
  await expect(site.button("Resume the run through the relay")).toBeVisible();
  const second = await download();
  expect(second.answers.slice(0, first.answers.length)).toEqual(first.answers);
  await expect(site.figure("figure1")).toContainText("(live)");
});

test("a late answer is never shown against a newer argument", async ({ site, host }) => {
  let answerLate;
  mockRelay(host, (argument, response) => {
    if (argument.conclusion === "possum") answerLate = () => new Promise((sent) => response.end(reply(argument, -1), sent));
    else response.end(reply(argument, -3));
  });
  await site.open("#/playground?premises=mouse,rat&conclusion=possum");
  await expect(site.result("language")).toContainText("The relay is slow to answer");
  await site.type("Set the conclusion", "wombat");
  await expect(site.strength("language")).toHaveText("0.269");
  await Promise.all([site.page.waitForEvent("requestfinished", (request) => request.url().endsWith("answers")), answerLate()]);
  await site.button("Compare with a second argument").click();
  await expect(site.strength("language", 1)).toHaveText("0.269");
  await expect(site.strength("language", 0)).toHaveText("0.269");
});

test("the page shows the relay's model loading", async ({ site, host }) => {
  mockRelay(host, () => {}, () => listing({ downloading: { done_bytes: 100e6, total_bytes: 548e6 } }));
  await site.open("#/playground");
  await expect(site.result("language")).toContainText("downloading GPT-2: 100 MB of 548 MB");
  await expect(site.strength("scm")).toHaveText("0.387");
});

test("a failing relay is named, and the recorded answer stays", async ({ site, host }) => {
  const faults = [(response) => response.writeHead(502).end("<h1>Bad gateway</h1>"), (response) => response.end("nonsense")];
  mockRelay(host, (argument, response) => (faults.shift() ?? ((sound) => sound.end(reply(argument, -2))))(response));
  await site.open("#/playground");
  await expect(site.result("language")).toContainText("failed with status 502");
  await expect(site.result("language")).toContainText("recorded");
  await site.button("Try again").click();
  await expect(site.result("language")).toContainText("not as a Sesamoid relay");
  await site.button("Try again").click();
  await expect(site.result("language")).toContainText("live, from the relay");
});

test("a paid model is asked only on a click", async ({ site, host }) => {
  mockRelay(host, (argument, response) => response.end(reply(argument, -1)), () => listing("ready", false));
  await site.open("#/playground");
  const ask = site.button("Ask GPT-2 through the relay");
  await expect(ask).toBeVisible();
  expect(host.requests).not.toContain("api/v1/answers");
  await ask.click();
  await expect(site.strength("language")).toHaveText("0.731");
});

const refuse = (response, status, error, wait) => response.writeHead(status, { "Retry-After": wait }).end(JSON.stringify({ error }));

/** The real relay as the static site's own. */
async function ownRelay(host, startRelay, ...flags) {
  const relay = await startRelay("--allow-origin", new URL(host.url).origin, ...flags);
  host.config.relay = relay.url;
  return relay;
}

test("a busy relay is asked again when it says, with no click", async ({ site, host }) => {
  const times = [];
  let isBusy = true;
  mockRelay(host, (argument, response) => {
    times.push(Date.now());
    if (isBusy) refuse(response, 429, "The model has too much to do.", 2);
    else response.end(reply(argument, -1));
  });
  await site.open("#/playground?premises=mouse,rat&conclusion=possum");
  await expect(site.result("language")).toContainText(/The relay is busy. Trying again in \d s/);
  isBusy = false;
  await expect(site.strength("language")).toHaveText("0.731");
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000);
});

test("a question that was put off is not sent again once the visitor has moved on", async ({ site, host }) => {
  const asked = [];
  mockRelay(host, (argument, response) => {
    asked.push(argument.conclusion);
    if (asked.filter((word) => word === "wombat").length < 3) refuse(response, 429, "Busy.", 1);
    else response.end(reply(argument, -1));
  });
  await site.open("#/playground?premises=mouse,rat&conclusion=possum");
  await expect(site.result("language")).toContainText("The relay is busy");
  await site.type("Set the conclusion", "wombat");
  await expect(site.strength("language")).toHaveText("0.731");
  expect(asked.slice(asked.lastIndexOf("possum") + 1).length).toBeGreaterThanOrEqual(2);
});

test("a long wait is named and not sat out", async ({ site, host }) => {
  mockRelay(host, (argument, response) => refuse(response, 429, "This relay has spent today's budget.", 5 * 3600));
  await site.open("#/playground");
  await expect(site.result("language")).toContainText("spent today's budget. Try again in about 5 hours.");
});

test("a run says that the relay is loading and then busy, and can be cancelled meanwhile", async ({ site, page, host }) => {
  let state = "idle";
  const held = new Promise((hold) => mockRelay(host, (argument, response) => hold(response), () => listing(state)));
  await site.open("#/models");
  await site.button("Run the paper through the relay").click();
  state = "loading";
  await expect(page.getByText("The relay is loading GPT-2…")).toHaveCount(2);
  state = "ready";
  refuse(await held, 429, "Busy.", 60);
  await expect(page.getByText("The relay is busy")).toBeVisible();
  await site.button("Cancel the run").click();
  await expect(site.button("Run the paper through the relay")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the Models page follows a model that someone else set loading, until it fails", async ({ site, page, host }) => {
  let state = "loading";
  mockRelay(host, () => {}, () => listing(state));
  await site.open("#/models");
  await expect(page.getByText("The relay is loading GPT-2…")).toBeVisible();
  state = { failed: "The model could not be loaded." };
  await expect(page.getByText("GPT-2: The model could not be loaded.")).toBeVisible();
});

test("a relay that dies is no longer called connected, and is found again when it returns", async ({ site, page, host, startRelay }) => {
  const relay = await ownRelay(host, startRelay);
  await site.open("#/models");
  await expect(page.getByText(`Connected to ${relay.url}`)).toBeVisible();
  await relay.close();
  await site.button("Run the paper through the relay").click();
  await expect(page.getByText("The relay did not answer")).toBeVisible();
  await expect(page.getByText(`The relay at ${relay.url} has stopped answering.`)).toBeVisible();
  await expect(page.getByText("Connected to")).toHaveCount(0);

  await site.open("#/playground?premises=mouse,rat&conclusion=possum");
  await expect(site.result("language")).toContainText("The relay did not answer");
  await site.open("#/models");
  await ownRelay(host, startRelay, "--no-models", "--port", new URL(relay.url).port);
  await expect(page.getByText(`Connected to ${relay.url}, which offers no models.`)).toBeVisible();
});

test("a token is judged as soon as it is entered", async ({ site, page, host, startRelay }) => {
  await ownRelay(host, startRelay, "--class-token", "otter");
  await site.open("#/models");
  await expect(page.getByText("This relay needs a class token")).toBeVisible();
  await page.getByLabel("Class token").fill("beaver");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The relay refused your class token")).toBeVisible();
  await expect(page.getByLabel("Class token")).toBeFocused();
  await page.reload();
  await expect(page.getByText("The relay refused your class token")).toBeVisible();
  await page.getByLabel("Class token").fill("otter");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The relay accepted your class token")).toBeVisible();
});

test("the playground takes a token where it was refused, and asks again", async ({ site, page, host, startRelay }) => {
  await ownRelay(host, startRelay, "--class-token", "otter");
  await site.open("#/playground?premises=dog&conclusion=rabbit&similarity=sentence-transformers/all-MiniLM-L6-v2");
  const enter = async (token) => {
    await site.result("language").getByLabel("Class token").fill(token);
    await page.keyboard.press("Enter");
  };
  await expect(site.result("language")).toContainText("This relay needs the class token");
  await enter("beaver");
  await expect(site.result("language")).toContainText("The class token is wrong");
  await expect(site.result("scm")).toContainText("The class token is wrong");
  await enter("otter");
  await expect(site.result("language")).toContainText("live, from the relay", { timeout: 120_000 });
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/, { timeout: 120_000 });
});

test("words from a visitor's file reach the relay only after they agree", async ({ site, page, host }) => {
  const asked = [];
  const answer = (argument, response) => response.end(reply(argument, -asked.push(argument)));
  mockRelay(host, answer, () => ({ ...listing(), own_data: true }));
  await site.open("#/data");
  await site.openFile("mine.csv", "premises,conclusion,rating\nlion,tiger,6\nlion,cow,3\nlion,bat,1\nlion,wolf,5\n");
  await site.button("Use this data").click();
  await page.getByRole("link", { name: "Compare models" }).click();
  await site.figure("strengths").getByRole("link").first().click();
  await expect(page.getByText("These words are from your own data.")).toBeVisible();
  await expect(site.strength("scm")).toHaveText(/0\.\d{3}/);
  expect(asked).toEqual([]);
  await site.button("Send them to the relay").click();
  await expect(site.result("language")).toContainText("live, from the relay");
});
