import { test } from "../playground.js";
import { report, stopwatch } from "./timing.js";

test("opening the 483-state model", ({ browser, baseURL }) =>
  report("483 states, from choosing the file to its diagram", { browser, baseURL }, async (playground) => {
    const elapsed = await stopwatch(playground.page, "change", ".figure-remark", "of 483 states");
    await playground.publicModel("dialects/automata-wiki-m173.dot");
    return elapsed();
  }));

test("learning the 57-state model", ({ browser, baseURL }) =>
  report("57 states, from Run to the verdict", { browser, baseURL }, async (playground) => {
    await playground.publicModel("protocols/tcp_server_ubuntu_trans.dot");
    const elapsed = await stopwatch(playground.page, "click", "[role=status]", "equivalent");
    await playground.press("Run");
    return elapsed();
  }));
