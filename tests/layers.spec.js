// Imports run one way: a module names only those that its crate lists before it.
import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";

for (const folder of ["core/src", "app/src"]) {
  test(`the modules of ${folder} import only from those above them`, () => {
    const modules = [...readFileSync(`${folder}/lib.rs`, "utf8").matchAll(/^(?:pub )?mod (\w+);/gm)].map(([, name]) => name);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".rs"));
    const imports = files.flatMap((file) => {
      const code = readFileSync(`${folder}/${file}`, "utf8").replaceAll(/\/\/.*/g, "");
      return [...code.matchAll(/crate::(\w+)/g)].map(([, name]) => ({ file, name, own: modules.indexOf(file.split(/\W/)[0]) }));
    });
    expect(imports.length).toBeGreaterThan(100);
    expect(imports.filter(({ name, own }) => own >= 0 && modules.indexOf(name) > own)).toEqual([]);
  });
}
