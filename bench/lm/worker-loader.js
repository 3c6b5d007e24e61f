// Starts the worker, and leaves its exports where the benchmark can read the size of its memory.

importScripts("/target/bench-lm/worker-lm.js");
wasm_bindgen({ module_or_path: "/target/bench-lm/worker-lm_bg.wasm" }).then((exported) => (self.exported = exported));
