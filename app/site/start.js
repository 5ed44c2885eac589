import start from "./page.js";

// The parts that load later are compiled as they arrive, which browsers do only under a type that some servers lack.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (fetched, imports) => {
  const { body, status } = await fetched;
  return instantiate(new Response(body, { status, headers: { "content-type": "application/wasm" } }), imports);
};

start();

// The rest is fetched only once the first screen works. Without a service worker, so does everything else.
addEventListener("mealyscope-ready", () => navigator.serviceWorker?.register("offline.js").catch(() => {}), { once: true });
