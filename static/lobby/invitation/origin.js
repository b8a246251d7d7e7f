// Reads a machine's address as people type or paste it.

// This machine itself, a subnet mask, and numbers with a slip among them.
const NO_USE = /(^|\.)localhost$|^(0|127|255)\.|^\[::1?\]$|^\d+\.\d+\.(?=.*[a-z])\w+\.\w+$/;
const OTHER_DIGITS = /[٠-٩۰-۹०-९]/g;
const ZEROS = [0x966, 0x6f0, 0x660];

/** @param {string} digit */
function plainDigit(digit) {
  const code = digit.charCodeAt(0);
  return `${code - (ZEROS.find((zero) => zero <= code) ?? 0)}`;
}

/** How links should begin: empty if nothing is typed, and null if no other device could open it.
 * @param {string} typed @param {URL} root this page's own, whose port and path are meant too */
export function originFrom(typed, root) {
  const text = typed
    .normalize("NFKC")
    .replace(OTHER_DIGITS, plainDigit)
    .replace(/[,、。،٫]/g, ".")
    .replace(/\s/g, "");
  if (!text) return "";
  const found = /^(?:(https?):\/\/)?([\w-]+(?:\.[\w-]+)+|\[[\da-f:]+\])\.?(:\d+)?:?(?:[/(]|$)/.exec(text.toLowerCase());
  if (!found) return null;
  const [, scheme = "http", name, port = scheme === "http" ? `:${root.port}` : ""] = found;
  try {
    const { origin, hostname } = new URL(`${scheme}://${name}${port}`);
    // A browser reads "192.168.1" as 192.168.0.1.
    return hostname !== name || NO_USE.test(name) ? null : origin + root.pathname.slice(0, -1);
  } catch {
    return null;
  }
}
