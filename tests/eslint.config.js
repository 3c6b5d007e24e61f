import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/node_modules/", "tests/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
  { languageOptions: { globals: { ...globals.browser, importScripts: "readonly", wasm_bindgen: "readonly" } } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
