// Starts the WebAssembly worker that the page named when it made this one.

/** @type {DedicatedWorkerGlobalScope} */
const worker = /** @type {any} */ (self);

// The page hears only of errors, and a crash inside a promise would otherwise leave it waiting.
worker.addEventListener("unhandledrejection", (event) => reportError(event.reason));

importScripts(`${worker.name}.js`);
wasm_bindgen({ module_or_path: `${worker.name}_bg.wasm` });
