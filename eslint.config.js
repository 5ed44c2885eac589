import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  { files: ["*.js", "scripts/*.js", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["app/workers/*.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["app/site/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
];
