import { expect, test } from "./playground.js";

const MOVES = Number(process.env.MEALYSCOPE_MOVES ?? 1000);
const KEYS = ["s", "t", "i", "l", "Delete", "Enter", "Escape", "Tab", "ArrowRight", "ArrowLeft", "Control+z", "Control+y", "Control+a"];
const STARTS = ["client and server", "Coffee machine", "a PIN pad", "an old nonce"];
const TEXTS = ["a / b", "coin / x -> new", "idle / tea", "a -- x / y -> b", "G(in = coin -> F out = beep)", "coin coin", "3", "", "é(", "a"];

for (const seed of (process.env.MEALYSCOPE_SEEDS ?? "1,2,3").split(",").map(Number)) {
  test(`random clicks, drags and keys cause no error (seed ${seed})`, async ({ playground, page }) => {
    test.slow();
    let state = seed * 7919;
    const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
    const pick = (list) => list[below(list.length)];
    const moves = [];
    await playground.sample(STARTS[seed % STARTS.length]);
    // Whatever is under the point gets the click, as it would from a user.
    const somewhere = (selector) =>
      page.evaluate(([selector, dice]) => {
        const isInView = ({ width, top, bottom }) => width > 0 && top >= 0 && bottom <= innerHeight;
        const all = [...document.querySelectorAll(selector)].filter((element) => isInView(element.getBoundingClientRect()));
        const element = all[dice % all.length];
        const box = element?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2, name: element.ariaLabel ?? element.textContent.slice(0, 30) };
      }, [selector, below(1e6)]);
    const kinds = [
      ["button, summary, .switch", ({ x, y }) => page.mouse.click(x, y)],
      ["main button, footer button", ({ x, y }) => page.mouse.click(x, y)],
      ["nav button, .menu-item", ({ x, y }) => page.mouse.click(x, y)],
      [".state, .label, .canvas, .word, td", ({ x, y }) => page.mouse.click(x, y, { clickCount: 1 + below(2) })],
      [".canvas", () => page.keyboard.press(pick(KEYS))],
      [".state, .label", async ({ x, y }) => {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + below(300) - 150, y + below(300) - 150, { steps: 2 });
        await page.mouse.up();
      }],
      ["input[type=text], textarea", async ({ x, y }) => {
        await page.mouse.click(x, y, { clickCount: 3 });
        await page.keyboard.insertText(pick(TEXTS));
        await page.keyboard.press("Enter");
      }],
      ["select", () => page.evaluate((dice) => {
        const all = document.querySelectorAll("select");
        const select = all[dice % all.length];
        // The move before may have taken the last one away just now.
        if (!select) return;
        select.selectedIndex = (dice >> 4) % select.length;
        select.dispatchEvent(new Event("change", { bubbles: true }));
      }, below(1e6))],
    ];
    while (moves.length < MOVES && playground.faults.length === 0) {
      const kind = below(kinds.length);
      const target = await somewhere(kinds[kind][0]);
      moves.push(`${kind}: ${target?.name}`);
      if (target) await kinds[kind][1](target);
    }
    expect(playground.faults, moves.slice(-8).join("\n")).toEqual([]);
  });
}
