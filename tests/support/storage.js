// What the site keeps in IndexedDB, read and written from outside it.

/** Every key with its text. */
export function stored(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("sesamoid"));
    const table = database.transaction("kept").objectStore("kept");
    const [keys, texts] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, texts[at]]));
  });
}

/** Leaves only these values in the database, with no page of the site open. */
export async function replaceStored(site, values) {
  await site.page.goto(`${site.host.url}config.json`);
  await site.page.evaluate(async (all) => {
    const { target } = await new Promise((resolve) => (indexedDB.open("sesamoid").onsuccess = resolve));
    const table = target.result.transaction("kept", "readwrite").objectStore("kept");
    table.clear();
    for (const [key, value] of Object.entries(all)) table.put(JSON.stringify(value), key);
    await new Promise((resolve) => (table.transaction.oncomplete = resolve));
  }, values);
}

/** Puts texts where releases 0.1.0 and 0.2.0 kept them, with no page of the site open. */
export async function leaveAsEarlierRelease(site, texts) {
  await site.page.goto(`${site.host.url}config.json`);
  await site.page.evaluate((all) => Object.entries(all).forEach(([key, text]) => localStorage.setItem(key, text)), texts);
}

/** The tab hears of no other tab's changes, as if it were asleep. */
export function makeStale(page) {
  return page.addInitScript(() => {
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
    addEventListener("focus", (event) => event.stopImmediatePropagation());
  });
}

/** Returns a switch that makes every write fail, as a full store does. */
export async function fillableStore(page) {
  await page.addInitScript(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...what) {
      const request = put.apply(this, what);
      if (window.isFull) request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  return (isFull) => page.evaluate((value) => (window.isFull = value), isFull);
}
