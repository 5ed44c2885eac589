importScripts("./worker.js");
// A rejected promise would not reach the page, which listens for errors.
wasm_bindgen({ module_or_path: "./worker_bg.wasm" }).catch(reportError);
