// Machines for the benchmarks, and the native runner.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "../playground.js";

export const runner = (...words) => execFileSync("target/release/mealyscope", words, { encoding: "utf8", maxBuffer: 1 << 28 });

/** The path of a DOT file with 10 inputs and 5 outputs. */
export function randomMachine(states) {
  const path = test.info().outputPath(`random-${states}.dot`);
  writeFileSync(path, runner("generate", "--states", states, "--inputs", 10, "--outputs", 5));
  return path;
}

/** Milliseconds, by the shell's clock, since a process takes long to start from one as large as this. */
export function wholeProcess(...words) {
  const timed = 'TIMEFORMAT=%3R; { time target/release/mealyscope "$@" >/dev/null; } 2>&1';
  return 1000 * execFileSync("bash", ["-c", timed, "bash", ...words]);
}
