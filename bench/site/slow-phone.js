// How long a student waits on a first visit, with a slow connection and a slow processor.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { launch, port, stopServing } from "./host.js";

const BYTES_PER_MS = 1_600_000 / 8 / 1000;
const ROUND_TRIP_MS = 150;
const SLOWER = 4;
const PACKET_BYTES = 1460;
const RUNS = Number(process.env.RUNS ?? 5);

/** A name, a link, what ends the wait by showing, and anything to tap until it does. */
const WAITS = [
  ["The front page's first question can be answered", "", ".guess[data-outcome]", ".picks button"],
  ["A figure's link shows the figure", "#/figure?name=figure1", "main figure svg"],
  ["Another model's figure", "#/figure?name=figure1&model=gpt2", "main figure svg"],
  ["The paper can be read", "paper/", "#phenomena"],
  ["The lab shows Start", "#/lab", "#app button.primary"],
  ["The playground's first answer", "#/playground", '[data-reasoner="scm"] .terms'],
  ["A link to any other argument", "#/playground?premises=mouse&conclusion=possum", '[data-reasoner="scm"] .terms'],
];

// Chromium's own throttling can miss what workers fetch, so every connection takes turns on one slow line.
const line = { queues: [], freeAt: 0, bytes: 0 };
const pump = setInterval(() => {
  line.freeAt = Math.max(line.freeAt, performance.now() - 20);
  while (line.freeAt < performance.now()) {
    const at = line.queues.findIndex(({ packets }) => packets[0]?.due <= performance.now());
    if (at < 0) return;
    const [queue] = line.queues.splice(at, 1);
    const { bytes } = queue.packets.shift();
    queue.browser.write(bytes);
    line.queues.push(queue);
    line.freeAt += bytes.length / BYTES_PER_MS;
    line.bytes += bytes.length;
  }
}, 2);
const proxy = createServer((browser) => {
  const [host, queue] = [connect(port, "127.0.0.1"), { browser, packets: [] }];
  line.queues.push(queue);
  browser.setNoDelay().pipe(host, { end: false });
  host.on("data", (data) => {
    const due = performance.now() + ROUND_TRIP_MS;
    for (let at = 0; at < data.length; at += PACKET_BYTES) queue.packets.push({ due, bytes: data.subarray(at, at + PACKET_BYTES) });
  });
  for (const socket of [browser, host]) socket.on("error", () => {});
  browser.on("close", () => (host.destroy(), (queue.packets = [])));
});
await once(proxy.listen(0, "127.0.0.1"), "listening");

const browser = await launch();
for (const [name, link, ready, toTap] of WAITS) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const context = await browser.newContext({ viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });
    const page = await context.newPage();
    await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWER });
    let arrive;
    const arrived = new Promise((resolve) => (arrive = resolve));
    await page.exposeFunction("arrive", arrive);
    await page.addInitScript(([ready, toTap]) => {
      const look = () => {
        if (toTap) document.querySelector(toTap)?.click();
        if ([...document.querySelectorAll(ready)].some((found) => found.checkVisibility())) window.arrive();
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    }, [ready, toTap]);
    const [began, before] = [performance.now(), line.bytes];
    await page.goto(`http://127.0.0.1:${proxy.address().port}/${link}`, { waitUntil: "commit" });
    await arrived;
    runs.push({ seconds: (performance.now() - began) / 1000, kilobytes: (line.bytes - before) / 1000 });
    await context.close();
  }
  const { seconds, kilobytes } = runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
  console.log(`${name}: ${seconds.toFixed(1)} s, after ${kilobytes.toFixed(0)} kB`);
}
await browser.close();
clearInterval(pump);
proxy.close();
stopServing();
