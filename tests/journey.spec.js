// A researcher's way through all screens, on two public models.
import { expect, publicModel, test } from "./playground.js";

test("two TLS servers are compared, checked, raced and exported", async ({ playground, page }) => {
  await playground.publicModel("protocols/OpenSSL_1.0.2_server_regular.dot");
  await playground.press("Check");
  await page.getByRole("button", { name: "Blank" }).click();
  const formula = page.getByRole("textbox", { name: "Formula" });
  await formula.fill("G(out = Finished -> false)");
  await expect(page.locator(".verdict-pill")).toHaveText("Machine: holds vacuously");
  await formula.fill('G(in = ClientHelloRSA -> !(out ~ "CertificateRequest"))');
  await expect(page.locator(".verdict-pill")).toHaveText("Machine: holds, with a warning");
  await expect(page.locator(".property")).toContainText("no output of this machine contains");

  await playground.press("Compare");
  await page.getByLabel("Open a file as B").setInputFiles(publicModel("protocols/NSS_3.17.4_server_regular.dot"));
  await expect(playground.status).toContainText("The machines differ");
  const first = page.getByRole("region", { name: "Machine A" });
  await expect(first.locator(".arrow.disputed")).not.toHaveCount(0);
  const marked = await first.locator(".arrow.disputed").count();
  for (const [format, mark] of [["SVG", /stroke-dasharray/g], ["TikZ", /dashed\]/g]]) {
    expect(String((await playground.download("Export", format, first)).bytes).match(mark)).toHaveLength(marked);
  }

  await playground.press("Swap");
  await expect(playground.title).toContainText("NSS");
  await playground.press("Check");
  await expect(page.locator(".verdict-pill")).toHaveText("Machine: violated");

  await playground.press("Test");
  await playground.choose("Run on", "rival");
  await expect(page.getByText("B is OpenSSL")).toBeVisible();
  await expect(page.getByRole("row", { name: /Fail/ }).first()).toContainText("but got");
  expect(String((await playground.download("Export the suite", "CSV")).bytes)).toContain("ClientHelloRSA");

  await playground.press("Compare");
  await playground.press("Race learners");
  await playground.press("Start the race");
  await expect(page.getByRole("table", { name: "Standings" })).toContainText("L#");
});
