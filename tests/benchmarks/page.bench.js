import { readFileSync } from "node:fs";

import { desk, field, pack } from "../classroom.js";
import { expect, test } from "../playground.js";
import { report, stopwatch } from "./timing.js";

test("opening the 483-state model", ({ browser, baseURL }) =>
  report("483 states, from choosing the file to its diagram", { browser, baseURL }, async (playground) => {
    const elapsed = await stopwatch(playground.page, "change", ".figure-remark", "of 483 states");
    await playground.publicModel("dialects/automata-wiki-m173.dot");
    return elapsed();
  }));

test("checking the 483-state model", ({ browser, baseURL }) =>
  report("483 states, from typing a response property to its verdict", { browser, baseURL }, async (playground) => {
    await playground.publicModel("dialects/automata-wiki-m173.dot");
    await playground.press("Check");
    await playground.page.getByRole("button", { name: "Never" }).click();
    await expect(playground.status).toContainText("Violated");
    const elapsed = await stopwatch(playground.page, "input", "[role=status]", "holds");
    // It holds, so the whole product is explored.
    await playground.page.getByRole("textbox", { name: "Formula" }).fill("G(out = error -> G F out = error)");
    return elapsed();
  }));

for (const fault of [1, 2, 3, 4, 5, 6]) {
  test(`hunting elevator fault ${fault}`, ({ browser, baseURL }) =>
    report(`Elevator fault ${fault}, from Hunt to the verdict`, { browser, baseURL }, async (playground) => {
      await playground.sample("Elevator");
      await playground.page.getByRole("checkbox").nth(fault - 1).check();
      await expect(playground.page.getByText("Machine: violated").first()).toBeVisible();
      const elapsed = await stopwatch(playground.page, "click", "[role=status]", "Violation found");
      await playground.page.getByRole("button", { name: "Hunt" }).nth(fault - 1).click();
      return elapsed();
    }, 5));
}

test("learning the 57-state model", ({ browser, baseURL }) =>
  report("57 states, from Run to the verdict", { browser, baseURL }, async (playground) => {
    await playground.publicModel("protocols/tcp_server_ubuntu_trans.dot");
    const elapsed = await stopwatch(playground.page, "click", "[role=status]", "equivalent");
    await playground.press("Run");
    return elapsed();
  }));

test("marking 200 hand-ins", ({ browser, baseURL }) =>
  report("200 hand-ins of a six-exercise lab, from Mark to the table", { browser, baseURL }, async (playground) => {
    const { hand_in: work } = JSON.parse(readFileSync("core/tests/stored/v1-hand-in.json"));
    const links = Array.from({ length: 200 }, (_, at) => pack({ mealyscope: 1, hand_in: { ...work, student: `Student ${at}` } }));
    await desk(playground, "Mark hand-ins");
    await playground.type("The worksheet's link", readFileSync("core/tests/stored/v1-worksheet-link.txt", "utf8").trim());
    await expect(playground.page.getByRole("combobox", { name: "Worksheet" })).toHaveValue("0");
    await field(playground, "Hand-ins").fill(links.join("\n"));
    const elapsed = await stopwatch(playground.page, "click", "[role=status]", "200 hand-ins marked");
    await playground.press("Mark");
    return elapsed();
  }, 5));

async function onTestScreen(playground, model) {
  await playground.publicModel(`protocols/${model}.dot`);
  await playground.press("Test");
  await expect(playground.status).toContainText(/Pass|Fail/);
}

test("a Wp suite for the 57-state model", ({ browser, baseURL }) =>
  report("57 states, from choosing Wp with one extra state to the verdict", { browser, baseURL }, async (playground) => {
    await onTestScreen(playground, "tcp_server_ubuntu_trans");
    await playground.choose("Run on", "machine");
    await expect(playground.status).toContainText("not a proof");
    const elapsed = await stopwatch(playground.page, "change", "[role=status]", "at most 58 states");
    await playground.choose("Criterion", "wp");
    return elapsed();
  }));

test("scoring the mutants of an MQTT model", ({ browser, baseURL }) =>
  report("MQTT, from Criteria side by side to all mutants scored by every criterion", { browser, baseURL }, async (playground) => {
    await onTestScreen(playground, "mosquitto__two_client_will_retain");
    const elapsed = await stopwatch(playground.page, "click", ".suite-summary", "Scored on all");
    await playground.press("Criteria side by side");
    return elapsed();
  }));
