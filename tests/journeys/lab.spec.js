import jsQR from "jsqr";
import { PNG } from "pngjs";
import { resultCode } from "../support/codes.js";
import { answerPairs } from "../support/lab.js";
import { expect, test } from "../support/site.js";

test("a student takes the experiment, and a reload loses nothing @main", async ({ site, page }) => {
  await site.open("#/lab");
  await site.button("Start").click();
  await answerPairs(page, 1, 4);
  await expect(page.getByText("Pair 5 of 11")).toBeVisible();
  const fifth = await page.locator(".options").textContent();
  await page.reload();
  await expect(page.locator(".options")).toHaveText(fifth);
  await answerPairs(page, 5, 11);
  await expect(page.locator(".ranking button")).toHaveCount(8);
  for (const line of await page.locator(".ranking button").all()) await line.click();
  await site.button("Done: see my results").click();
  await expect(site.figure("your-results")).toContainText("GPT-2 (recorded)");
  // The order is shuffled for each student, so it may or may not fit.
  await expect(site.figure("class-alpha")).toContainText(/The best α is [\d.]+, with r = \d|does not fit this ranking at any α: r is at most (−|0\.00)/);
  await expect(page.locator(".explained li")).toHaveCount(11);
  const code = await page.locator(".result-code").textContent();
  await page.reload();
  await expect(page.locator(".result-code")).toHaveText(code);
});

test("a class link goes from the teacher's QR code to the student's form and back", async ({ site, page, host, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#/lab/teacher");
  await page.getByLabel("Your form's address").fill(`${host.url}form?a=1&b=2`);
  await page.keyboard.press("Tab");
  await site.button("Make a class link").click();
  await site.button("Show the QR code").click();
  const picture = PNG.sync.read(await page.locator(".qr").screenshot());
  const [scanned, teachersPage] = [jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data, page.url()];
  expect(scanned).toBe(await page.locator(".class-link").textContent());

  await page.goto(scanned);
  await site.button("Start").click();
  await answerPairs(page, 1, 11);
  await site.button("Done: see my results").click();
  const [form] = await Promise.all([context.waitForEvent("page"), page.getByRole("link", { name: "Copy code and open form" }).click()]);
  await expect.poll(() => host.requests).toContain("form?a=1&b=2");
  await form.close();
  const code = await page.locator(".result-code").textContent();
  await expect.poll(() => site.copied()).toBe(code);

  await site.open("#/playground?premises=mouse,koala&conclusion=possum");
  await expect(site.result("language")).toContainText("no recorded answer");
  await expect(site.button(/in this browser/)).toHaveCount(0);

  await page.goto(teachersPage);
  await page.getByLabel("Codes, in any order").fill(`my code is ${code.toLowerCase()} thanks`);
  await expect(page.locator(".students")).toHaveText("1 student counted.");
});

test("a teacher pools 200 codes from a form's export", async ({ site, page }) => {
  // Everyone shows similarity, the first 130 show specific diversity, and many have the very same answers.
  const codes = Array.from({ length: 200 }, (_, at) => resultCode(0xbeef, at, at < 130 ? 0b1000001 : 0b1, [1, 0, 7, 3, 2, 4, 5, 6]));
  const damaged = codes[3].slice(0, 7) + (codes[3][7] === "A" ? "B" : "A") + codes[3].slice(8);
  const cells = [...codes, damaged, codes[9], resultCode(0x1234, 5, 1), "I lost mine"];
  const csv = ["Timestamp,Your code", ...cells.map((cell) => `2026/01/05 10:00,"${cell}"`)].join("\r\n");
  await site.open("#/lab/teacher?class=beef");
  await page.getByLabel("Open a form's export").setInputFiles({ name: "responses.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expect(page.locator(".students")).toHaveText("200 students counted.");
  await expect(page.locator(".lines li")).toHaveText([/202: .*damaged/, /203: repeats the student on line 11/, /204: .*another class/, /205: no code/]);
  await expect(site.figure("class-figure1")).toContainText("130 of 200");
  await expect(site.figure("class-alpha")).toContainText("Mean ranks of 200 students");
  await expect(page.getByText("What a class of 200 can detect")).toBeVisible();
  const rows = String(await site.save("class-responses"));
  expect(rows.trim().split("\n")).toHaveLength(201);

  await page.reload();
  await site.button("Projector view").click();
  const projector = page.getByRole("dialog");
  await expect(projector).not.toContainText("200 of 200");
  await site.button("Reveal").click();
  await expect(projector).toContainText("200 of 200");
  await page.keyboard.press("ArrowRight");
  await expect(projector).toContainText("Pair 2 of 11");
});

test("with storage blocked the lab still works, and says what will not be saved", async ({ site, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
    }
  });
  await site.open("#/lab?class=1");
  await site.button("Start").click();
  await expect(page.getByRole("alert")).toContainText("your answers will be lost if you reload");
  await answerPairs(page, 1, 11);
  await site.button("Done: see my results").click();
  await expect(site.figure("your-results")).toBeVisible();
  await site.open("#/data");
  await site.openFile("mine.csv", "premises,conclusion\nlion,tiger\n");
  await site.button("Use this data").click();
  await expect(page.getByRole("alert")).toContainText("gone after a reload");
  await page.getByRole("link", { name: "Score them" }).click();
  await expect(site.figure("strengths")).toContainText("tiger");
});
