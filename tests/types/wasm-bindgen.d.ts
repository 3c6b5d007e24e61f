// The global that wasm-bindgen writes for a worker.
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;
