// The form of CSV that this person's spreadsheet reads.

import { language } from "./words.js";

/** Excel goes by the region, whatever the page's language: semicolons where a number has a decimal comma, and
 * where it has the Swiss apostrophe. */
function separator() {
  const parts = new Intl.NumberFormat().formatToParts(12345.6);
  const hasSemicolons = parts.some(({ type, value }) => (type === "decimal" ? value === "," : /['’]/.test(value)));
  return hasSemicolons ? "semicolon" : "comma";
}

export const spreadsheetQuery = () => `language=${language()}&separator=${separator()}`;
