// A screen that is replaced while it is typed in, as when a file that was slow to read opens.
import { expect, test } from "./playground.js";

// Each is a sample, and the buttons that lead to a screen with fields.
const SCREENS = [
  ["Coffee machine", "Learn"],
  ["Coffee machine", "Edit"],
  ["Coffee machine", "Check"],
  ["Coffee machine", "Test"],
  ["Coffee machine", "Compare", "Race learners"],
  ["Coffee machine", "Lessons", "Mark hand-ins"],
  ["a PIN pad", "Edit"],
  ["client and server", "Learn"],
  ["client and server", "Edit"],
];

for (const [sample, tab, ...buttons] of SCREENS) {
  test(`no field on ${tab} of ${sample} acts as it is taken off the page`, async ({ playground, page }) => {
    const tabs = page.getByRole("navigation", { name: "Screens" });
    const fields = page.getByRole("main").getByRole("textbox");
    const show = async () => {
      await playground.press(tab, tabs);
      for (const button of buttons) await playground.press(button);
      await expect(fields.or(page.locator("main details")).first()).toBeVisible();
      await page.locator("main details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    };
    await playground.sample(sample);
    await show();
    const count = await fields.count();
    expect(count).toBeGreaterThan(0);

    for (let at = 0; at < count; at++) {
      await fields.nth(at).press("Control+End");
      await page.keyboard.type(" ");
      // Unlike a real click, this leaves the focus in the field.
      await tabs.getByRole("button", { name: tab === "Lessons" ? "Learn" : "Lessons" }).dispatchEvent("click");
      await expect(tabs.getByRole("button", { name: tab })).toHaveAttribute("aria-pressed", "false");
      expect(playground.faults, `field ${at}`).toEqual([]);
      await show();
    }
  });
}

test("properties that were being typed for one assembly do not enter the scenario that replaces it", async ({ playground, page }) => {
  await playground.sample("client and server");
  await playground.press("Samples");
  await page.locator("main details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await page.getByRole("textbox", { name: "Properties of the external" }).pressSequentially("G(out = stale)");
  await page.getByRole("button", { name: "Coffee machine" }).dispatchEvent("click");
  await expect(playground.title).toContainText("Coffee machine");

  await playground.press("Check");
  await expect(page.getByRole("textbox", { name: "Formula" }).first()).not.toHaveValue(/stale/);
});

test("a file that is cancelled before its bytes have come is not opened when they do", async ({ playground, page }) => {
  await page.evaluate(() => {
    File.prototype.arrayBuffer = async function () {
      const bytes = await Blob.prototype.arrayBuffer.call(this);
      return new Promise((resolve) => (window.deliver = () => resolve(bytes)));
    };
  });
  await playground.file("slow.txt", "a -- x / y -> a");
  await playground.press("Cancel");
  await page.evaluate(() => window.deliver());
  // Time for a worker to start and read it.
  await page.waitForTimeout(1500);

  await expect(playground.title).toContainText("Coffee machine");
});
