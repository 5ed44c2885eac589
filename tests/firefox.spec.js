// The main journey in the system's Firefox, which Playwright drives over WebDriver BiDi.
import { firefox } from "@playwright/test";
import { Playground, expect, test } from "./playground.js";

test("in Firefox a machine is drawn, learned, checked, tested and shared", async ({ baseURL, viewport }, testInfo) => {
  test.skip(!process.env.FIREFOX && !process.env.CI, "there is no Firefox; set FIREFOX to its path");
  test.slow();
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, args: [] });
  const playground = await Playground.open(await browser.newPage({ viewport }), baseURL);
  await playground.press("Step forward");
  await expect(playground.progress).toContainText("Step 1 of");
  await playground.press("Run");
  await expect(playground.status).toContainText("equivalent");
  await expect(playground.hypothesis.locator(".state")).toHaveCount(3);

  await playground.press("New");
  await playground.text.fill("a -- x / 1 -> b\nb -- x / 2 -> a");
  await expect(playground.status).toContainText("2 states");
  await playground.sample("Handshake with a flaw");
  await playground.press("Check");
  await expect(playground.page.getByRole("button", { name: /violated/ }).first()).toBeVisible();
  await playground.press("Test");
  await expect(playground.page.locator(".test-verdict")).toBeVisible();
  await playground.press("Learn");
  await playground.press("Run");
  await expect(playground.status).toContainText("equivalent");
  await playground.page.screenshot({ path: testInfo.outputPath("firefox.png") });

  const other = await Playground.open(await browser.newPage({ viewport }), await playground.share());
  await expect(other.title).toHaveText("Handshake with a flaw");
  await expect(other.status).toContainText("equivalent");
  expect([...playground.faults, ...other.faults]).toEqual([]);
  await browser.close();
});
