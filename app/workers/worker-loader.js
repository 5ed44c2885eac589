// Starts one of the two programs that run in workers.
const program = location.search === "?files" ? "files" : "worker";
importScripts(`./${program}.js`);
// A rejected promise would not reach the page, which listens for errors.
wasm_bindgen({ module_or_path: `./${program}_bg.wasm` }).catch(reportError);
