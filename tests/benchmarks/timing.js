import { Playground } from "../playground.js";

/** Prints the median and the range of what `measure` returns, each time in a fresh browser context. */
export async function report(title, { browser, baseURL }, measure, times = 7) {
  const found = [];
  for (let done = 0; done < times; done++) {
    const context = await browser.newContext();
    found.push(await measure(await Playground.open(await context.newPage(), baseURL)));
    await context.close();
  }
  const [least, median, most] = [0, times >> 1, times - 1].map((at) => Math.round(found.sort((a, b) => a - b)[at]));
  console.log(`${title}: ${median} ms (${least} to ${most})`);
}

/** Milliseconds, by the page's own clock, from the next `eventType` until `selector` holds `text` and has been painted. */
export async function stopwatch(page, eventType, selector, text) {
  await page.evaluate(([eventType, selector, text]) => {
    window.elapsed = new Promise((resolve) => {
      const wait = ({ timeStamp }) => {
        const isDone = [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text));
        if (isDone) setTimeout(() => resolve(performance.now() - timeStamp));
        else requestAnimationFrame(() => wait({ timeStamp }));
      };
      addEventListener(eventType, ({ timeStamp }) => requestAnimationFrame(() => wait({ timeStamp })), { capture: true, once: true });
    });
  }, [eventType, selector, text]);
  return () => page.evaluate(() => window.elapsed);
}

/** Other work on the machine only ever adds time, so the least is the steadiest figure. */
export async function fastest(times, measure) {
  let least = Infinity;
  for (let done = 0; done < times; done++) least = Math.min(least, await measure());
  return least;
}

export function table(columns, rows) {
  console.log([columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
}
