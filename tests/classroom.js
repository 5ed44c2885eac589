// What lecturers and students do in the tests.
import { deflateSync, inflateSync } from "node:zlib";

import { expect } from "./playground.js";

export const unpack = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")));
export const pack = (json) => `#v1.${deflateSync(JSON.stringify(json)).toString("base64url")}`;

export const field = (playground, name) => playground.page.getByRole("textbox", { name, exact: true });
export const card = (playground, title) => playground.page.getByRole("button", { name: title }).first().click();
export const says = (playground, text) => expect(playground.status).toContainText(text);

export async function desk(playground, drawer) {
  await playground.press("Lessons");
  await playground.press(drawer);
}

export async function studentLink(lecturer) {
  await expect(lecturer.page.getByText("A link is not a secret")).toBeVisible();
  return field(lecturer, "Link for students").inputValue();
}

/** Gives the link. */
export async function handIn(student, name) {
  await student.press("Hand in");
  if (name) await field(student, "Your name or student number").fill(name);
  const link = await field(student, "Hand-in link").inputValue();
  await student.press("Hand in");
  return link;
}

export async function mark(lecturer, links) {
  await desk(lecturer, "Mark hand-ins");
  await field(lecturer, "Hand-ins").fill(links.join("\n"));
  await lecturer.press("Mark");
  await says(lecturer, "marked against");
}

export const marksOf = (lecturer, name) => lecturer.page.getByRole("row", { name: new RegExp(`^${name} `) });

/** A machine is `{ state: { input: [output, next] } }`, and starts in its first state. */
export const coffee = {
  s0: { coin: ["beep", "s1"], button: ["nothing", "s0"] },
  s1: { coin: ["beep", "s2"], button: ["nothing", "s1"] },
  s2: { coin: ["beep", "s2"], button: ["coffee", "s0"] },
};

export async function submit(student, machine) {
  for (const [state, row] of Object.entries(machine)) {
    for (const [input, [output, next]] of Object.entries(row)) await student.type(`${state} on ${input}`, `${next} / ${output}`);
  }
  await student.press("Submit the hypothesis");
}

export async function fillCells(student, machine) {
  const empty = student.page.getByRole("textbox", { name: /^Row / });
  await expect(empty.first()).toBeVisible();
  for (const label of await empty.evaluateAll((fields) => fields.map((own) => own.ariaLabel))) {
    const [row, column] = label.slice(4).split(", column ").map((word) => (word === "ε" ? [] : word.split(" ")));
    let [state] = Object.keys(machine);
    const outputs = [...row, ...column].map((input) => {
      const [output, next] = machine[state][input];
      state = next;
      return output;
    });
    await student.type(label, outputs.slice(row.length).join(" "));
    await expect(field(student, label)).toHaveCount(0);
  }
}

/** Each move is a row to move up, `+` and a column, `fill`, or `offer`. */
export async function workTable(student, machine, moves) {
  for (const move of moves) {
    if (move === "fill") await fillCells(student, machine);
    else if (move === "offer") await student.press("Offer the hypothesis");
    else if (move.startsWith("+")) await student.type("New column", move.slice(1));
    else await student.press(`Move up row ${move}`);
    if (move !== "fill") await says(student, move === "offer" ? "closed and consistent" : new RegExp(`(row|column) ${move.replace("+", "")} (equals no|comes|will)`, "i"));
  }
}
