// The module that wasm-bindgen writes for the page.
export default function start(options: { module_or_path: Promise<Response> }): Promise<unknown>;
