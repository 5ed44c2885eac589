import { readFileSync } from "node:fs";
import { Playground, expect, test } from "./playground.js";

async function titles(playground) {
  await playground.press("My scenarios");
  await expect(playground.page.locator(".saved")).toBeVisible();
  const found = await playground.page.locator(".saved li strong").allTextContents();
  await playground.page.keyboard.press("Escape");
  return found;
}

async function draw(playground, title, text) {
  await playground.press("New");
  await playground.page.getByRole("textbox", { name: "Title" }).fill(title);
  await playground.text.fill(text);
  await expect(playground.status).toContainText("learns it");
}

test("work survives a reload, a sample and a link", async ({ playground, page, baseURL }) => {
  await draw(playground, "Mine", "a -- x / 1 -> a");
  await page.reload();
  await expect(playground.text).toHaveValue(/a -- x \/ 1 -> a/);

  await playground.sample("Handshake");
  await playground.type("Input key", "password");
  await page.goto(baseURL + readFileSync("core/tests/stored/v1.link", "utf8").trim());
  await expect(playground.progress).toContainText("Step 12");
  expect(await titles(playground)).toEqual(["Handshake with a flaw", "Mine"]);

  await playground.press("My scenarios");
  await playground.press("Delete", page.getByRole("listitem").filter({ hasText: "Mine" }));
  await playground.press("Undo");
  await page.getByRole("button", { name: /^Mine/ }).click();
  await expect(playground.text).toHaveValue(/a -- x \/ 1 -> a/);
});

test("two tabs that change one scenario keep both versions", async ({ playground, context }) => {
  await draw(playground, "Shared", "a -- x / 1 -> a");
  await expect.poll(() => titles(playground)).toEqual(["Shared"]);
  const other = await Playground.open(await context.newPage());
  await other.page.getByRole("textbox", { name: "Title" }).fill("Second tab");
  await expect.poll(() => titles(playground)).toEqual(["Second tab"]);
  await playground.page.getByRole("textbox", { name: "Title" }).fill("First tab");
  await expect(playground.alert).toContainText("saved as a copy");
  await expect.poll(() => titles(other)).toEqual(["First tab", "Second tab"]);
});

test("full storage is reported, and the work is kept until there is room", async ({ playground, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await draw(playground, "Crowded out", "a -- x / 1 -> a");
  await expect(playground.alert).toContainText("storage is full");
  await playground.sample("Coffee");
  await playground.press("My scenarios");
  await page.getByRole("button", { name: /^Crowded out/ }).click();
  await expect(playground.alert).toContainText("storage is full");
  await page.evaluate(() => localStorage.clear());
  await playground.type("New input", "y");
  await expect(playground.alert).toHaveCount(0);
  await page.reload();
  await expect(playground.title).toHaveText("Crowded out");
});

test("blocked storage is reported, and the page still works", async ({ playground, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await page.reload();
  await draw(playground, "Fleeting", "a -- x / 1 -> a");
  await expect(playground.alert).toContainText("blocks storage");
});

test("an entry of version 1 opens whole, and a damaged one is left alone", async ({ playground, page }) => {
  await page.evaluate((entry) => {
    localStorage.setItem("mealyscope.v1.kept", entry);
    localStorage.setItem("mealyscope.v1.broken", "{");
    sessionStorage.clear();
  }, readFileSync("tests/stored/v1-entry.json", "utf8"));
  await page.reload();
  await expect(playground.title).toHaveText("Bent coffee");
  await expect(playground.status).toContainText("The machines differ");
  await playground.press("My scenarios");
  await page.getByRole("button", { name: "A damaged entry" }).click();
  await expect(playground.alert).toContainText("could not be opened");
  expect(await page.evaluate(() => localStorage.getItem("mealyscope.v1.broken"))).toBe("{");
});
