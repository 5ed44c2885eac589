import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  { files: ["*.js", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["app/**/*.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
];
