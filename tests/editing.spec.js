import { Playground, expect, test } from "./playground.js";

const state = (page, name) => page.locator(".state").filter({ has: page.locator(".name").getByText(name, { exact: true }) }).locator(".body");
const lines = (...all) => all.map((line) => `${line}\n`).join("");

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, [x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 5 });
  await page.mouse.up();
}

test("a machine is drawn by mouse, and undone to the start", async ({ playground, page }) => {
  await playground.press("New");
  const [x, y] = await centre(state(page, "s0"));
  await page.mouse.dblclick(x + 260, y + 3);
  await state(page, "s1").dblclick();
  await playground.type("Name of the state", "paid");

  await drag(page, [x, y], await centre(state(page, "paid")));
  await playground.type("Transition", "coin / beep");
  expect(await centre(state(page, "s0"))).toEqual([x, y]);
  await drag(page, await centre(state(page, "paid")), [x, y]);
  await playground.type("Transition", "push");
  await expect(playground.alert).toContainText("a slash");
  await playground.type("Transition", "push / tea");

  const rim = await state(page, "paid").boundingBox();
  await drag(page, [rim.x + rim.width / 2, rim.y - 4], await centre(state(page, "paid")));
  await expect(page.getByRole("textbox", { name: "Transition" })).toBeFocused();
  for (const key of ["c", "Tab", "b", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(playground.text).toHaveValue(lines("-> s0", "s0 -- coin / beep -> paid", "paid -- push / tea -> s0", "paid -- coin / beep -> paid"));
  await expect(page.getByRole("textbox", { name: "paid on push" })).toHaveValue("s0 / tea");
  await expect(playground.status).toContainText("learns it");

  for (let edits = 5; edits > 0; edits--) await playground.press("Undo");
  await expect(playground.text).toHaveValue(lines("-> s0"));
  await page.keyboard.press("Control+y");
  await expect(page.locator(".name")).toHaveText(["s0", "s1"]);
});

test("a machine is drawn by keyboard alone", async ({ playground, page }) => {
  await page.getByRole("button", { name: "New" }).press("Enter");
  await page.locator(".canvas").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("t");
  await expect(page.getByRole("textbox", { name: "Transition" })).toBeFocused();
  await page.keyboard.type("a, b / 0 -> next\n");
  await expect(page.locator(".name")).toHaveText(["s0", "next"]);
  await page.keyboard.press("s");
  await page.keyboard.press("i");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Name of the state" })).toBeFocused();
  await page.keyboard.type("first\n");
  await expect(playground.text).toHaveValue(lines("-> first", "s0 -- a / 0 -> next", "s0 -- b / 0 -> next"));

  const before = Number(await state(page, "first").getAttribute("x"));
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => Math.round((await state(page, "first").getAttribute("x")) - before)).toBe(10);
  await page.keyboard.press("Delete");
  await expect(page.locator(".name")).toHaveText(["s0", "next"]);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Tidy the layout");
});

test("a machine is drawn by touch", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ hasTouch: true, viewport: { width: 820, height: 1100 } });
  const playground = await Playground.open(await context.newPage(), baseURL);
  const { page } = playground;
  await playground.press("New");
  const [x, y] = await centre(state(page, "s0"));
  const screen = await context.newCDPSession(page);
  // Stamped, so that a slow machine cannot part the two taps.
  const timestamp = Date.now() / 1000;
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  for (let taps = 0; taps < 2; taps++) {
    await touch("touchStart", { x: x + 200, y });
    await touch("touchEnd");
  }
  await expect(state(page, "s1")).toBeVisible();
  await touch("touchStart", { x, y });
  for (const part of [60, 130, 200]) await touch("touchMove", { x: x + part, y });
  await touch("touchEnd");
  await playground.type("Transition", "a / b");
  await expect(playground.text).toHaveValue(lines("-> s0", "s0 -- a / b -> s1"));
  await context.close();
});

test("states move together, arrows bend, and both survive a link until tidied", async ({ playground, page, elsewhere }) => {
  await playground.press("Edit");
  const [idle, half, paid] = [await centre(state(page, "idle")), await centre(state(page, "half")), await centre(state(page, "paid"))];
  await page.keyboard.down("Shift");
  await drag(page, [half[0] - 120, half[1] - 130], [paid[0] + 60, paid[1] + 40]);
  await page.keyboard.up("Shift");
  await expect(page.locator(".state.chosen")).toHaveCount(2);
  await drag(page, half, [half[0] + 60, half[1] - 40]);
  expect((await centre(state(page, "paid")))[0]).toBeCloseTo(paid[0] + 60, -1);
  expect(await centre(state(page, "idle"))).toEqual(idle);

  const line = (page) => page.locator('.arrow[data-arrow="2 0"] .line');
  const [straight, label] = [await line(page).getAttribute("d"), await centre(page.locator(".label", { hasText: "coffee" }))];
  await drag(page, label, [label[0], label[1] + 80]);
  await expect(line(page)).not.toHaveAttribute("d", straight);
  const bent = await line(page).getAttribute("d");
  await expect(line((await elsewhere(await playground.share())).page)).toHaveAttribute("d", bent);
  await playground.press("Tidy");
  await expect(line(page)).not.toHaveAttribute("d", bent);
});

test("the table and the text change the same machine, and the experiment runs again", async ({ playground, page }) => {
  await playground.press("Edit");
  await playground.type("half on button", "idle / refund");
  await expect(page.locator(".label", { hasText: "refund" })).toBeVisible();
  await expect(playground.status).toContainText("learns it: 1 round");
  await playground.type("Input coin", "card");
  await expect(playground.text).toHaveValue(/idle -- card \/ beep -> half/);

  await playground.text.fill("idle -- card / beep -> idle\nidle -- button");
  await expect(playground.alert).toContainText("line 2");
  await expect(page.locator(".state")).toHaveCount(1);
  await playground.text.fill("idle--card/beep->idle");
  await expect(playground.alert).toHaveCount(0);
  await expect(playground.text).toHaveValue("idle--card/beep->idle");
  await playground.press("Learn");
  await expect(playground.status).toContainText("equivalent");
});

test("flaws are marked where they are, and each has a fix", async ({ playground, page }) => {
  await playground.press("New");
  await playground.text.fill(lines("a -- x / 1 -> b", "a -- x / 2 -> a", "a -- y / 0 -> c", "b -- x / 3 -> a", "c -- x / 3 -> a", "state d"));
  await expect(page.locator(".state .flag")).toHaveText(["!", "?", "?", "×"]);
  await expect(page.locator(".arrow.disputed")).toHaveCount(2);
  await expect(page.locator("td.conflict")).toHaveCount(1);
  await expect(page.locator("td.missing")).toHaveCount(4);
  await playground.press("Learn");
  await expect(page.getByRole("main")).toContainText("state “a” has two transitions on input “x”");
  await playground.press("Go to the editor");
  for (const fix of ["Keep the first", "Prune", "Minimise", "Complete"]) await playground.press(fix);
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Complete, deterministic and minimal");
  await expect(playground.text).toHaveValue(lines("a -- x / 1 -> b", "a -- y / 0 -> b", "b -- x / 3 -> a", "b -- y / undefined -> b"));
});

test("the cover bars the screens that would show the machine", async ({ playground, page }) => {
  await playground.press("Cover");
  for (const screen of ["Edit", "Compare"]) {
    await playground.press(screen);
    await expect(page.getByRole("main")).toContainText("The machine is covered");
    expect(await page.content()).not.toMatch(/coffee|paid/i);
  }
});
