// The site on a plain file server of the test's own, which can be updated or switched off.
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { Playground, expect, test } from "./playground.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

test.use({ serviceWorkers: "allow" });

/** Serves `site.folder` two folders deep, and answers nothing while that is null. */
async function host(folder, types = TYPES) {
  const server = createServer(async (request, response) => {
    if (!site.folder) return request.destroy();
    const path = request.url.replace("/some/folder/", "").replace(/\?.*/, "") || "index.html";
    const bytes = await readFile(join(site.folder, path)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(path)] ?? "text/plain", "cache-control": "no-store" }).end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site = { folder, address: `http://127.0.0.1:${server.address().port}/some/folder/` };
  server.unref();
  return site;
}

/** A copy of the site as another release, with none of the old programs left. */
function nextRelease(folder) {
  cpSync("dist", folder, { recursive: true });
  const old = readdirSync(folder).find((name) => name.startsWith("release-"));
  renameSync(join(folder, old), join(folder, "release-1"));
  for (const file of ["index.html", "offline.js"].map((name) => join(folder, name))) writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "release-1"));
  return folder;
}

const keptPages = (page) => page.evaluate(async () => {
  const names = await caches.keys();
  return (await Promise.all(names.map((cacheName) => caches.match("./", { cacheName })))).filter(Boolean).length;
});
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const release = (page) => page.locator("script[type=module]").getAttribute("src");

async function useScreensNeverSeen(playground) {
  await playground.sample("a bounded queue");
  await playground.press("Edit");
  await expect(playground.hypothesis).toContainText("7 states");
  await playground.press("Learn");
  await playground.file("door.dot", 'digraph { __start0 -> a; a -> b [label="x/1"]; b -> a [label="x/2"] }');
  await expect(playground.title).toHaveText("door");
  await playground.press("Run");
  await expect(playground.status).toContainText("equivalent");
  await playground.press("Test");
  await expect(playground.page.locator(".test-verdict")).toBeVisible();
  await playground.press("Lessons");
  await expect(playground.page.getByRole("button", { name: "Closedness" })).toBeVisible();
  expect(playground.faults).toEqual([]);
}

test("after one visit it works offline, scripts too", async ({ page }) => {
  const site = await host("dist");
  const playground = await Playground.open(page, site.address + readFileSync("core/tests/stored/v1-script.link", "utf8").trim());
  await isKept(page);

  site.folder = null;
  await page.reload();
  await useScreensNeverSeen(playground);
});

test("it works on a server that does not know the type of WebAssembly", async ({ page }) => {
  const site = await host("dist", { ...TYPES, ".wasm": "application/octet-stream" });
  await useScreensNeverSeen(await Playground.open(page, site.address));
});

test("after an update an open tab keeps its release, and the next visit gets the new one whole", async ({ context, page }, { outputDir }) => {
  const site = await host("dist");
  const before = await Playground.open(page, site.address);
  await isKept(page);

  site.folder = nextRelease(outputDir);
  const after = await Playground.open(await context.newPage(), site.address);
  const asked = [];
  after.page.on("request", (request) => asked.push(request.url().match(/release-\d+/)?.[0]));
  expect(await release(after.page)).toContain("release-1/");
  await expect.poll(() => keptPages(after.page)).toBe(2);
  await useScreensNeverSeen(before);

  site.folder = null;
  await page.close();
  await after.page.reload();
  await useScreensNeverSeen(after);
  expect(new Set(asked.filter(Boolean))).toEqual(new Set(["release-1"]));
});
