// Starts the program that the address names.
const program = ["small-runs", "runs", "layouts", "files", "checks", "classroom", "suites", "scripts"].find((name) => location.search.startsWith(`?${name}`));
importScripts(`./${program}.js`);
// A rejected promise would not reach the page, which listens for errors.
wasm_bindgen({ module_or_path: `./${program}_bg.wasm` }).catch(reportError);
