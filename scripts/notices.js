// Prints the licences of all that the site ships.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const cargo = (words) => execFileSync("cargo", words.split(" "), { encoding: "utf8", maxBuffer: 1 << 28 });
const TARGET = "wasm32-unknown-unknown";

const tree = cargo(`tree -p mealyscope-app -p mealyscope-workers --features mealyscope-workers/scripts --target ${TARGET} -e normal,no-proc-macro --prefix none`);
const shipped = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
const { packages } = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`));

const parts = [{ title: "Inter, the typeface (OFL-1.1)", texts: [readFileSync("node_modules/@fontsource-variable/inter/LICENSE", "utf8")] }];
for (const { name, version, source, license, authors, manifest_path: manifest } of packages) {
  if (!source || !shipped.has(`${name} v${version}`)) continue;
  const files = readdirSync(dirname(manifest), { withFileTypes: true }).filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name));
  const texts = files.map((file) => readFileSync(join(dirname(manifest), file.name), "utf8"));
  parts.push({ title: `${name} ${version} (${license})${authors.length ? `, by ${authors.join(", ").replace(/ <.*?>/g, "")}` : ""}`, texts });
}

const users = new Map();
for (const { title, texts } of parts) {
  for (const text of texts.length ? texts : ["These come without a text of their own. Their licences' standard terms apply."]) {
    users.set(text.trim(), [...(users.get(text.trim()) ?? []), title]);
  }
}
const rule = "-".repeat(80);
console.log("Mealyscope is under the MIT licence or Apache-2.0, as is Rust's standard library, which it contains.");
for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) console.log(`\n${readFileSync(file, "utf8").trim()}`);
for (const [text, titles] of users) console.log(`\n${rule}\n${titles.join("\n")}\n${rule}\n\n${text}`);
