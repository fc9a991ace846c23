// Check some pages with Harper: node harper.mjs FOLDER SENTENCES.json, where FOLDER has harper.js in its node_modules.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, listing] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(folder, "node_modules/harper.js/dist", name)));
const [{ LocalLinter }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);

const linter = new LocalLinter({ binary });
let found = 0;
for (const sentences of JSON.parse(readFileSync(listing, "utf8"))) {
  found += (await linter.lint(sentences.join("\n\n"), { language: "plaintext" })).length;
}
console.log(found);
