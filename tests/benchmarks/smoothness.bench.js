// Steps, long tasks and memory.
import { Playground, expect, publicModel, test } from "../playground.js";
import { randomMachine } from "./machines.js";
import { table } from "./timing.js";

const MODELS = ["OpenSSL_1.0.2_server_regular", "mosquitto__two_client_will_retain", "CYW43455", "tcp_server_ubuntu_trans"];

/** Milliseconds from each press of an arrow key until its step has been painted, in order of size. */
function steps(page, key, count) {
  return page.evaluate(async ([key, count]) => {
    const [progress, times] = [document.querySelector(".progress"), []];
    while (times.length < count) {
      await new Promise((resolve) => setTimeout(resolve, 60));
      const start = performance.now();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => resolve(observer.disconnect()))));
        observer.observe(progress, { characterData: true, childList: true, subtree: true });
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      });
      times.push(Math.round(performance.now() - start));
    }
    return times.sort((a, b) => a - b);
  }, [key, count]);
}

test("a step forward and back", async ({ playground, page }) => {
  test.slow();
  const rows = [];
  for (const model of MODELS) {
    await playground.publicModel(`protocols/${model}.dot`);
    for (const learner of ["lstar", "lsharp"]) {
      await playground.choose("Learner", learner);
      await playground.press("Run");
      await expect(playground.status).toContainText("Referee");
      await playground.goToStep(Number(await page.getByRole("slider", { name: "Step" }).getAttribute("max")) >> 1);
      await page.waitForTimeout(1000);
      const times = [await steps(page, "ArrowRight", 30), await steps(page, "ArrowLeft", 30)];
      rows.push([model, learner, ...times.map((own) => `${own[15]} (${own.at(-1)})`)]);
    }
  }
  table(["Model", "Learner", "Forward: median (worst)", "Back"], rows);
});

test("the longest task during a long run", async ({ browser, baseURL }) => {
  test.slow();
  const [tcp, rows] = [publicModel("protocols/tcp_server_ubuntu_trans.dot"), []];
  const runs = [[tcp, "lstar"], [tcp, "hw-reset"], [publicModel("dialects/automata-wiki-m173.dot"), "kv"], [randomMachine(1000), "lsharp"], [randomMachine(10_000), "lsharp"]];
  for (const [file, learner] of runs) {
    const playground = await Playground.open(await browser.newPage(), baseURL);
    const { page } = playground;
    await playground.choose("Learner", learner);
    await page.locator("input[type=file]").first().setInputFiles(file);
    await expect(playground.title).not.toContainText("Coffee");
    await page.waitForTimeout(3000);
    await page.evaluate(() => {
      window.tasks = [];
      new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
      [...document.querySelectorAll("footer button")].find((button) => button.textContent === "Run").click();
    });
    // Playwright's own searches would be long tasks.
    await page.waitForFunction(() => document.querySelector(".verdict").textContent.includes("Referee"), null, { polling: 250, timeout: 100_000 });
    await page.waitForTimeout(2000);
    const longest = await page.evaluate(() => Math.max(0, ...window.tasks));
    rows.push([await playground.title.textContent(), learner, longest || "under 50"]);
    await page.close();
  }
  table(["Machine", "Learner", "Longest task"], rows);
});

test("memory over 200 runs", async ({ browser, baseURL }) => {
  test.slow();
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const made = await instantiate(...given);
      window.memory ??= made.instance.exports.memory;
      return made;
    };
  });
  const [playground, tools, rows] = [await Playground.open(page, baseURL), await page.context().newCDPSession(page), []];
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  await playground.publicModel(`protocols/${MODELS[0]}.dot`);
  for (let run = 1; run <= 220; run++) {
    await playground.choose("Learner", ["lsharp", "lstar", "kv", "hw-reset"][run % 4]);
    await expect(playground.progress).toContainText("Step 0 of");
    await playground.press("Run");
    await expect(playground.status).toContainText("Referee");
    if (run % 100 !== 20) continue;
    await tools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [await tools.send("Runtime.getHeapUsage"), await tools.send("Memory.getDOMCounters")];
    const workers = await Promise.all(page.workers().map((worker) => worker.evaluate("wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)")));
    const own = await page.evaluate(() => window.memory.buffer.byteLength);
    rows.push([run, megabytes(own), megabytes(workers.reduce((a, b) => a + b)), megabytes(usedSize), nodes]);
  }
  table(["Runs", "Page's WebAssembly, MB", "Workers'", "JavaScript heap", "DOM nodes"], rows);
});
