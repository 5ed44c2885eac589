import { expect, test } from "./playground.js";

/** What spoils a diagram, measured on the text as the browser really sets it. */
async function flaws(pane) {
  await expect(pane.locator(".canvas")).toHaveAttribute("aria-busy", "false");
  await pane.page().evaluate(() => document.fonts.ready);
  return pane.locator(".canvas").evaluate((canvas) => {
    const box = (element) => element.getBoundingClientRect();
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const [frame, lines] = [box(canvas), [...canvas.querySelectorAll(".label text")]];
    const obstacles = [...lines, ...canvas.querySelectorAll(".state .body")];
    const found = lines.flatMap((line) => {
      const hit = obstacles.filter((other) => other.parentNode !== line.parentNode && overlap(box(line), box(other)));
      const { left, right, top, bottom } = box(line);
      const isCut = left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
      return [...hit.map((other) => `${line.textContent} overlaps ${other.parentNode.textContent}`), ...(isCut ? [`${line.textContent} is cut`] : [])];
    });
    const unlabelled = canvas.querySelectorAll(".arrow:not(.start)").length - canvas.querySelectorAll(".label").length;
    if (unlabelled > 0 || lines.length === 0) found.push(`${unlabelled} arrows have no label`);
    const pixels = 12 * canvas.getScreenCTM().a;
    if (pixels < 10.5) found.push(`text is ${pixels} px`);
    return found;
  });
}

async function expectReadable(playground, states) {
  await playground.choose("Teacher", "exact");
  await playground.press("Run");
  for (const pane of [playground.hidden, playground.hypothesis]) {
    await expect(pane.locator(".state")).toHaveCount(states);
    expect(await flaws(pane)).toEqual([]);
  }
}

for (const [title, states] of [["Coffee", 3], ["Four states", 4], ["Three states", 3], ["Combination", 8], ["Handshake", 6], ["Brewing", 3]]) {
  test(`the sample “${title}” can be read without zooming`, async ({ playground }) => {
    await playground.sample(title);
    await playground.press("Learn");
    await playground.choose("Learner", "lstar-rs");
    await expectReadable(playground, states);
  });
}

const TLS = [["JSSE_1.8.0_25", 9], ["NSS_3.17.4", 8], ["OpenSSL_1.0.2", 7], ["RSA_BSAFE_C_4.0.4", 9], ["miTLS_0.1.3", 6]];
for (const [name, states] of TLS) {
  test(`${name} can be read without zooming`, async ({ playground }) => {
    await playground.publicModel(`protocols/${name}_server_regular.dot`);
    await expectReadable(playground, states);
  });
}

test("a diagram pans, zooms and fits, and a dragged state takes its match along", async ({ playground, page }) => {
  await playground.press("Run");
  const [half, match] = [playground.hidden, playground.hypothesis].map((pane) => pane.locator(".state", { hasText: "q2" }));
  const [start, matchStart] = [await half.boundingBox(), await match.locator("rect").getAttribute("x")];
  await half.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await half.boundingBox()).width).toBeGreaterThan(start.width * 1.5);
  await playground.press("Fit", playground.hidden);
  await expect.poll(() => half.boundingBox()).toEqual(start);

  await half.hover();
  await page.mouse.down();
  await page.mouse.move(start.x + 120, start.y + 20, { steps: 4 });
  await page.mouse.up();
  await expect(match.locator("rect")).not.toHaveAttribute("x", matchStart);

  const [frame, before] = [await playground.hidden.locator(".canvas").boundingBox(), await half.boundingBox()];
  await page.mouse.move(frame.x + 10, frame.y + 10);
  await page.mouse.down();
  await page.mouse.move(frame.x + 50, frame.y + 10, { steps: 2 });
  await page.mouse.up();
  expect((await half.boundingBox()).x).toBeCloseTo(before.x + 40, 0);
});

test("symbols can be hidden, sinks unfolded, and a state found and focused", async ({ playground, page }) => {
  await playground.sample("Handshake");
  const { hidden } = playground;
  await expect(hidden.locator(".badge")).toHaveCount(5);
  await playground.press("Find and filter", hidden);
  await page.getByLabel("Fold arrows into a sink").uncheck();
  await expect(hidden.locator(".badge")).toHaveCount(0);
  await page.getByLabel("alert", { exact: true }).uncheck();
  await expect(hidden.locator(".label", { hasText: "alert" })).toHaveCount(0);
  await page.getByRole("searchbox").fill("read");
  await page.keyboard.press("Enter");
  await expect(hidden.locator(".card")).toContainText("get/ data→ ready");
  await playground.press("Show neighbours");
  await expect(hidden.locator(".name")).toHaveText(["ready", "keyed", "again"]);
  await playground.press("Unhide");
  await playground.press("Show as a table", hidden);
  await expect(hidden.locator("tbody tr").first()).toContainText("ready");
});
