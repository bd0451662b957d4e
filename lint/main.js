// Holds the page to the browsers in browsers.json. It first proves itself on the samples in too-new/.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import settings from "./browsers.json" with { type: "json" };
import { check } from "./check.js";

// The page, and each game's part of it.
const PAGE = "src/pasyans";
const SAMPLES = "lint/too-new";

/** Each sample's line says what must be found on it. Nothing may be found on the others. */
function checkTheSamples() {
  const wanted = readdirSync(SAMPLES).flatMap((file) =>
    readFileSync(`${SAMPLES}/${file}`, "utf8")
      .split("\n")
      .flatMap((text, index) => [...text.matchAll(/finds (\S+)/g)].map((match) => `${file}:${index + 1} ${match[1]}`)),
  );
  const found = check(SAMPLES, `${SAMPLES}/tsconfig.json`).map(
    ({ file, line, feature }) => `${file}:${line} ${feature}`,
  );
  assert.deepEqual([...new Set(found)].sort(), wanted.sort());
}

checkTheSamples();
const notice = readFileSync(`${PAGE}/page/old-browser.js`, "utf8");
for (const version of Object.values(settings.oldest))
  assert(notice.includes(` ${version}"`), `old-browser.js must tell the player of version ${version}`);

const findings = check(PAGE, "tsconfig.json");
const excuses = (exception, { feature, file }) =>
  `${feature}.`.startsWith(`${exception.feature}.`) && (exception.file ?? file) === file;
const faults = [
  ...findings
    .filter((finding) => !settings.exceptions.some((exception) => excuses(exception, finding)))
    .map(({ file, line, feature, words }) => `${PAGE}/${file}:${line}: ${feature}: ${words}`),
  ...settings.exceptions
    .filter((exception) => !exception.reason || !findings.some((finding) => excuses(exception, finding)))
    .map(({ feature }) => `lint/browsers.json: the exception for ${feature} has no reason, or is no longer needed`),
];
if (faults.length) {
  console.error([...new Set(faults)].join("\n"));
  console.error("If the page does well without a feature, name it and say why in lint/browsers.json.");
  process.exitCode = 1;
}
