// What MDN's compatibility data says of a feature.

import data from "@mdn/browser-compat-data" with { type: "json" };

/**
 * A use of a feature, which is named by its path in MDN's data, such as "css.selectors.has".
 * @typedef {{line: number, feature: string, prefixes?: string[]}} Use
 */

/** Faults of Safari, in MDN's form, with the version that mends each. */
const webkit = {
  // https://webkit.org/b/236843: a name before a bracket in a field's value may not be found.
  "brackets-in-class-field": { __compat: { support: { safari_ios: { version_added: "16" } } } },
  // https://webkit.org/b/242740: a module may run before the one that it imports has finished.
  "await-in-imported-module": { __compat: { support: { safari_ios: { version_added: "27" } } } },
};
const FEATURES = { ...data, webkit };

/** @param {string} feature */
export const entryOf = (feature) =>
  feature.split(".").reduce((entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined), FEATURES);

/** @param {string} feature @returns {string[]} all that lies beneath it, at any depth */
export const featuresUnder = (feature) =>
  Object.keys(entryOf(feature) ?? {})
    .filter((key) => key !== "__compat")
    .flatMap((key) => [`${feature}.${key}`, ...featuresUnder(`${feature}.${key}`)]);

/** @param {string | false | undefined} version @param {string} limit */
const isBy = (version, limit) =>
  Boolean(version) && String(version).replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** @param {Use} use @param {Record<string, string>} browsers a version of each @returns {string[]} in words */
export function browsersLacking({ feature, prefixes = [] }, browsers) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  const has = (browser, version) =>
    [support[browser]].flat().some((span) => {
      const isPlain = !span.flags && !span.alternative_name && (!span.prefix || prefixes.includes(span.prefix));
      return isPlain && isBy(span.version_added, version) && !isBy(span.version_removed, version);
    });
  return Object.entries(browsers)
    .filter(([browser, version]) => support[browser] && !has(browser, version))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
