// Check some pages with Harper: node harper.mjs FOLDER SENTENCES.json plaintext|markdown
// FOLDER has harper.js in its node_modules. For each page, this prints where each finding starts and ends.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, listing, language] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(folder, "node_modules/harper.js/dist", name)));
const [{ LocalLinter }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);

const linter = new LocalLinter({ binary });
const found = [];
for (const sentences of JSON.parse(readFileSync(listing, "utf8"))) {
  const lints = await linter.lint(sentences.join("\n\n"), { language });
  found.push(lints.map((lint) => lint.span()).map((span) => [span.start, span.end]));
}
console.log(JSON.stringify(found));
