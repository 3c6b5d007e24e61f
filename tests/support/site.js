// The fixtures that every journey uses, and the site as a visitor sees it.

import { readFileSync } from "node:fs";
import { test as base, chromium, expect } from "@playwright/test";
import { CHROMIUM } from "./browsers.js";
import { relay, staticHost } from "./hosts.js";

export { expect };

// Firefox logs this for a file that was on its way when a link led on to a real page. One that the offline copy lacks
// has another message, and is a fault.
const ABANDONED = /A ServiceWorker intercepted the request and encountered an unexpected error/;

export class Site {
  constructor(page, host) {
    Object.assign(this, { page, host, faults: [] });
    page.on("pageerror", (error) => ABANDONED.test(String(error)) || this.faults.push(String(error)));
    page.on("console", (message) => /panicked|Content.Security.Policy/i.test(message.text()) && this.faults.push(message.text()));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && this.faults.push(`asked ${request.url()}`));
  }

  async open(hash = "#/", url = this.host.url) {
    await this.page.goto(url + hash);
    await expect(this.page.locator("main article:visible")).toHaveCount(1);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  figure(name) {
    return this.page.locator(`figure[data-name="${name}"]`);
  }

  result(reasoner, side = 0) {
    return this.page.locator(".side").nth(side).locator(`[data-reasoner="${reasoner}"]`);
  }

  strength(reasoner, side = 0) {
    return this.result(reasoner, side).locator(".strength");
  }

  async type(label, text) {
    await this.page.getByRole("combobox", { name: label }).first().fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until every figure on the page has been drawn. */
  async settled() {
    await expect(this.page.locator('.starting, .placeholder, [aria-busy="true"]')).toHaveCount(0);
  }

  async download(control) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), control.click()]);
    return readFileSync(await download.path());
  }

  /** Downloads a figure or a table. A figure's downloads are folded away at first. */
  async save(name, format = "CSV") {
    const [figure, folded] = [this.figure(name), { name: "Save or share", expanded: false }];
    await expect(figure).toBeVisible();
    if (await figure.getByRole("button", folded).count()) await figure.getByRole("button", folded).click();
    return this.download(figure.getByRole("button", { name: format }));
  }

  async openFile(name, content) {
    await this.page.getByLabel("Choose files").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
  }

  /** To be polled, since the clipboard is written some time after the click. */
  copied() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async keptOffline() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  }
}

export const test = base.extend({
  host: async ({}, use) => {
    const host = await staticHost();
    await use(host);
    host.close();
  },
  // Any crash, breach of the content security policy or request to another host fails the journey.
  site: async ({ page, host }, use) => {
    const site = new Site(page, host);
    await use(site);
    expect(site.faults).toEqual([]);
  },
  // A browser with its storage on disk, as a visitor has it. A private one will not keep a large model.
  // A second one has the first one's profile, as after a restart.
  ownBrowser: async ({ host }, use, info) => {
    const contexts = [];
    await use(async (...args) => {
      const options = { ...CHROMIUM, args: [...CHROMIUM.args, ...args], serviceWorkers: "allow" };
      contexts.push(await chromium.launchPersistentContext(info.outputPath("profile"), options));
      return new Site(await contexts.at(-1).newPage(), host);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
  startRelay: async ({}, use, info) => {
    const started = [];
    await use(async (...flags) => {
      started.push(await relay(info.outputPath("answers"), ...flags));
      return started.at(-1);
    });
    started.forEach((running) => running.close());
  },
});
