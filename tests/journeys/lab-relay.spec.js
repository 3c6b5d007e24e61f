// A class that lives on a relay.

import { networkInterfaces } from "node:os";
import { resultCode } from "../support/codes.js";
import { answerPairs, finishLab, takeLab } from "../support/lab.js";
import { expect, Site, test as base } from "../support/site.js";
import { fillableStore } from "../support/storage.js";

const test = base.extend({
  // Another browser with storage of its own: a phone, or a second computer.
  device: async ({ browser, host }, use) => {
    const sites = [];
    await use(async (link) => {
      sites.push(new Site(await (await browser.newContext({ serviceWorkers: "block" })).newPage(), host));
      const site = sites.at(-1);
      await site.page.goto(link);
      return site;
    });
    for (const site of sites) await site.page.context().close();
    expect(sites.flatMap((site) => site.faults)).toEqual([]);
  },
  // Makes the teacher's class, and returns its link, its routes on the relay and a way to restart that.
  openClass: async ({ site, page, host, startRelay }, use) => {
    const flags = ["--no-models", "--allow-origin", new URL(host.url).origin];
    let relay = await startRelay(...flags);
    host.config.relay = relay.url;
    await use(async () => {
      await site.open("#/lab/teacher");
      await page.getByLabel("The class's name").fill("Tuesday");
      await site.button("Make a class link").click();
      await site.button("Collect the answers on the relay").click();
      await expect(page.locator(".collecting")).toContainText(/and codes, until \d\d:\d\d on/);
      const link = await page.locator(".class-link").textContent();
      const { searchParams } = new URL(link);
      const route = `${relay.url}api/v1/classes/${searchParams.get("inbox")}`;
      const handIn = (student, choices = student) => {
        const body = JSON.stringify({ code: resultCode(parseInt(searchParams.get("class"), 16), student, choices) });
        return fetch(`${route}/codes`, { method: "POST", headers: { "content-type": "application/json" }, body });
      };
      const restart = async () => {
        await relay.close();
        relay = await startRelay(...flags, "--port", new URL(relay.url).port);
      };
      return { link, handIn, restart };
    });
  },
});

const counted = (site, words) => expect(site.page.locator(".students")).toHaveText(words);

async function privateLink(site) {
  await site.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.button("Copy your private link").click();
  await expect.poll(() => site.copied()).toContain("key=");
  return site.copied();
}

async function beginVoting(site) {
  await site.button("Projector view").click();
  await site.page.getByLabel("Phones vote on this pair").check();
  return site.page.locator(".projector");
}

const asked = (phone, pair) => expect(phone.page.getByText(`Vote on pair ${pair} of 11`)).toBeVisible();

async function vote(phone, pair, side) {
  await asked(phone, pair);
  await phone.page.locator("button.option").nth(side).click();
}

test("a lecture on two computers, with a lost phone, a reload and a restart, counts each confirmed tap", async ({ site, page, openClass, device }) => {
  test.slow();
  const { link, restart } = await openClass();
  const hall = await device(await privateLink(site));
  await expect(hall.page.getByLabel("The class's name")).toHaveValue("Tuesday");
  await expect(hall.page.getByRole("alert")).toContainText("That link is private");
  expect(hall.page.url()).not.toContain("key=");
  // A sign-on drops what follows the #.
  const [ada, ben] = [await device(link), await device(link.split("#")[0])];
  const projector = await beginVoting(hall);
  for (const phone of [ada, ben]) await phone.button("Start").click();

  await vote(ada, 1, 0);
  await ada.page.locator("button.option").nth(1).click({ force: true });
  await expect(ada.page.getByText("Your vote is in.")).toBeVisible();
  await expect(ada.page.locator(".options")).toHaveText(await projector.locator(".options").textContent());
  // Each phone hears of the pair at its own next poll.
  await asked(ben, 1);
  await ben.page.context().setOffline(true);
  await expect(ben.page.getByText("lost touch")).toBeVisible();
  await vote(ben, 1, 1);
  await ben.page.context().setOffline(false);
  await expect(projector).toContainText("2 votes so far");
  await hall.page.keyboard.press("Space");
  await expect(projector.locator(".bars")).toHaveText([/This class1 of 2/, /This class1 of 2/]);

  await hall.button("Next pair").click();
  await asked(ben, 2);
  await hall.page.reload();
  await expect(projector).toContainText("Pair 2 of 11: vote on your phone");
  await restart();
  await vote(ada, 2, 1);
  await expect(projector).toContainText("1 vote so far");
  await ben.page.route("**/progress", (route) => route.abort());
  await vote(ben, 2, 0);
  await hall.button("Reveal").click();
  await site.button("Projector view").click();
  await expect(page.locator(".projector .option").nth(1)).toContainText("This class1 of 1");
  await page.keyboard.press("Escape");
  await ben.page.unroute("**/progress");
  await expect(ben.page.getByText("came too late")).toBeVisible();
  await expect(projector.locator(".option").nth(1)).toContainText("This class1 of 1");

  // The bell. Ada goes on to the end, and Ben answers two more.
  await hall.page.keyboard.press("Escape");
  for (const [phone, count] of [[ada, 9], [ben, 2]]) {
    for (let left = count; left > 0; left--) {
      const before = await phone.page.locator("h1 small", { hasText: /^Pair / }).textContent();
      await phone.page.locator("button.option").first().click();
      await expect(phone.page.getByText(before, { exact: true })).toHaveCount(0);
    }
  }
  await finishLab(ada, 12);
  await expect(ada.page.getByText("Handed in.")).toBeVisible();
  for (const computer of [site, hall]) {
    await counted(computer, "2 students counted. 1 not finished.");
    const answers = async () => String(await computer.download(computer.button("Download the tidy CSV"))).trim().split("\n").length - 1;
    await expect.poll(answers).toBe(11 + 3);
  }

  await hall.button("Delete").click();
  await hall.button("Delete it").click();
  await page.reload();
  await counted(site, "2 students counted. 1 not finished.");
  await stopEarly(ben);
  await counted(site, "2 students counted.");
});

async function stopEarly(phone) {
  await phone.page.getByText("Out of time?").click();
  await phone.button("Stop, and hand in what I have").click();
  await expect(phone.page.getByText("Handed in.")).toBeVisible();
}

test("a teacher's tab that closes during a vote frees the phones", async ({ site, page, openClass, device }) => {
  const phone = await device((await openClass()).link);
  await beginVoting(site);
  await phone.button("Start").click();
  await asked(phone, 1);
  await page.close();
  await expect(phone.page.getByText("Pair 1 of 11", { exact: true })).toBeVisible({ timeout: 40_000 });
});

test("a code that a filter refuses is sent again, and a closed class says so", async ({ site, page, openClass, device }) => {
  const phone = await device((await openClass()).link);
  await phone.page.route("**/api/**", (route) => route.fulfill({ status: 403, headers: { "access-control-allow-origin": "*" }, body: "Blocked" }));
  const code = await takeLab(phone);
  await expect(phone.page.locator(".delivery")).toContainText(/Not sent yet.*network filter/);
  await phone.button("I am someone else").click();
  await phone.page.reload();
  await expect(phone.page.getByRole("heading", { name: "Is this you?" })).toBeVisible();
  await phone.page.unroute("**/api/**");
  await counted(site, "1 student counted.");

  await site.button(/Stop collecting/).click();
  await site.button("Stop, and delete from the relay").click();
  await expect(page.locator(".class-link")).not.toContainText("inbox");
  await counted(site, "1 student counted.");
  await phone.page.reload();
  await phone.button("Continue").click();
  await expect(phone.page.getByRole("alert")).toContainText("Give your teacher your code instead");
  await expect(phone.page.locator(".result-code")).toHaveText(code);
});

test("nothing leaves the relay while the store is full, or after the teacher has left the page", async ({ site, page, openClass }) => {
  const setFull = await fillableStore(page);
  const { handIn } = await openClass();
  const stop = async () => {
    await site.button(/Stop collecting/).click();
    await site.button("Stop, and delete from the relay").click();
  };
  await setFull(true);
  for (const student of [1, 2, 3]) await handIn(student);
  await counted(site, "3 students counted.");
  await expect(page.getByText("storage is blocked, full")).toBeVisible();
  await stop();
  await expect(page.getByText("Nothing was deleted from the relay.")).toBeVisible();
  await setFull(false);
  await expect(page.getByText("storage is blocked, full")).toHaveCount(0);

  const held = [];
  await page.route("**/changes", (route) => held.push(route));
  expect((await handIn(4)).status).toBe(200);
  await stop();
  await page.getByRole("contentinfo").getByRole("link", { name: "Exercises" }).click();
  await expect(page.locator(".teacher")).toHaveCount(0);
  await page.unroute("**/changes");
  await page.goBack();
  await counted(site, "4 students counted.");
  await stop();
  await expect(page.locator(".class-link")).not.toContainText("inbox");
  await page.reload();
  await counted(site, "4 students counted.");
  expect((await handIn(5)).status).toBe(404);
});

test("a flood is named and removed at once, and a trial run is no student", async ({ site, page, openClass, device }) => {
  const { link, handIn } = await openClass();
  await page.getByRole("link", { name: "Try it" }).click();
  await site.button("Start").click();
  await answerPairs(page, 1, 11);
  await site.button("Done: see my results").click();
  await page.getByRole("link", { name: "Back to your class" }).click();
  const phone = await device(link);
  await phone.button("Start").click();
  await answerPairs(phone.page, 1, 1);
  await counted(site, "1 student counted. 1 not finished.");

  await Promise.all(Array.from({ length: 100 }, (_, student) => handIn(student)));
  await expect(page.locator(".flood")).toContainText("100 of those counted");
  await site.button("Remove them all…").click();
  await site.button("Remove 100").click();
  await counted(site, "1 student counted. 1 not finished.");
  await expect.poll(async () => (await handIn(1)).status).toBe(410);
});

test("a relay that lacks --allow-origin is named, and tried until it has it", async ({ site, page, host, startRelay }) => {
  const relay = await startRelay("--no-models");
  host.config.relay = relay.url;
  await site.open("#/lab/teacher?class=7");
  await site.button("Have a relay collect the answers").click();
  await expect(page.getByRole("alert")).toContainText(/network filter.*--allow-origin.*permission/);
  await relay.close();
  await startRelay("--no-models", "--allow-origin", new URL(host.url).origin, "--port", new URL(relay.url).port);
  await expect(site.button("Collect the answers on the relay")).toBeVisible();
});

test("a laptop's link is for phones on its network, and copies without a clipboard", async ({ page, host, startRelay }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", ({ target }) => (window.copiedText = target.value));
  });
  const site = new Site(page, host);
  await site.open("#/lab/teacher?class=7", (await startRelay("--no-models")).url);
  await expect(page.getByText("Only this computer can use this link.")).toBeVisible();
  const everywhere = (await startRelay("--no-models", "--host", "0.0.0.0")).url;
  const own = Object.values(networkInterfaces()).flat().filter(({ family, internal, address }) => family === "IPv4" && !internal && !address.startsWith("169.254."));
  await site.open("#/lab/teacher?class=7", everywhere);
  const link = await page.locator(".class-link").textContent();
  expect(own.length > 0 ? own.map(({ address }) => address) : ["127.0.0.1"]).toContain(new URL(link).hostname);
  await site.button("Copy link").click();
  expect(await page.evaluate(() => window.copiedText)).toBe(link);
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
});

test.describe("in a browser that says it is Safari", () => {
  test.use({ userAgent: "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15" });

  test("a relay on loopback that an https page cannot reach is put down to the browser", async ({ page, host }) => {
    // The plain host's files stand in for a secure one's.
    const secure = host.url.replace("http:", "https:");
    host.config.relay = `${host.url}relay/`;
    await page.route(`${host.config.relay}**`, (route) => route.abort());
    await page.route(`${secure}**`, async (route) => route.fulfill({ response: await route.fetch({ url: route.request().url().replace("https:", "http:") }) }));
    await page.goto(`${secure}#/lab/teacher?class=7`);
    await page.getByRole("button", { name: "Have a relay collect the answers" }).click();
    await expect(page.getByRole("alert")).toContainText("Safari does not let an https:// page reach a relay");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });
});
