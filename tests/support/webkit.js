// WebKitGTK, which shares Safari's engine, through its own WebDriver on a virtual screen.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { By, Builder } from "selenium-webdriver";
import { WEBKIT_DRIVER } from "./browsers.js";
import { expect, test as base } from "./site.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

class WebKitSite {
  constructor(driver, host) {
    Object.assign(this, { driver, host });
  }

  async open(hash, url = this.host.url) {
    await this.driver.get(url + hash);
    await expect.poll(() => this.count("html:not([data-leaving]) :is(#app article, [data-folder] article, [data-path=''] #front)")).toBe(1);
  }

  /** The text of everything that matches, to be polled. */
  text(selector) {
    return this.driver.executeScript((css) => [...document.querySelectorAll(css)].map((found) => found.textContent).join("\n"), selector);
  }

  /** Counted in the page, since the driver fails on an element that leaves while it is being found. */
  count(selector) {
    return this.driver.executeScript((css) => document.querySelectorAll(css).length, selector);
  }

  shows(selector, pattern, options) {
    return expect.poll(() => this.text(selector), options).toMatch(pattern);
  }

  /** Tries again while the element is missing or being drawn anew. */
  use(locator, action) {
    return expect(async () => {
      const element = await this.driver.findElement(locator);
      await this.driver.executeScript((found) => found.scrollIntoView({ block: "center", behavior: "instant" }), element);
      await action(element);
    }).toPass({ timeout: 40_000 });
  }

  press(words) {
    return this.use(By.xpath(`(//button[not(@disabled)] | //a)[contains(normalize-space(), "${words}")]`), (found) => found.click());
  }

  click(selector) {
    return this.use(By.css(selector), (found) => found.click());
  }

  type(label, ...keys) {
    const named = `//label[contains(normalize-space(), "${label}")]`;
    const field = `(//input | //textarea)[@aria-label = "${label}" or @id = ${named}/@for] | ${named}//input | ${named}//textarea`;
    return this.use(By.xpath(field), (found) => found.sendKeys(...keys));
  }

  async settled() {
    await expect.poll(() => this.count('.starting, .placeholder, [aria-busy="true"]')).toBe(0);
  }
}

export const test = base.extend({
  site: async ({ host }, use) => {
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
    const env = { ...process.env, DISPLAY: `:${String(await once(screen.stdout, "data")).trim()}` };
    const port = await freePort();
    const server = spawn(WEBKIT_DRIVER, [`--port=${port}`], { env, stdio: "ignore" });
    const address = `http://127.0.0.1:${port}`;
    let driver;
    try {
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 40_000 });
      driver = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
      await use(new WebKitSite(driver, host));
    } finally {
      await driver?.quit();
      server.kill();
      screen.kill();
    }
  },
});
