import start from "./page.js";

start();

// The rest is fetched only once the first screen works. Without a service worker, so does everything else.
addEventListener("mealyscope-ready", () => navigator.serviceWorker?.register("offline.js").catch(() => {}), { once: true });
