/** The variables that name the certificate which a cell trusts. */
export const TRUST = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "GIT_SSL_CAINFO",
];
export const PROXY = ["HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"];
export const NO_PROXY = ["NO_PROXY", "no_proxy"];

const FIXED = new Set([
  ...TRUST,
  ...PROXY,
  ...NO_PROXY,
  ...["ALL_PROXY", "all_proxy", "HOME", "TMPDIR", "NODE_USE_ENV_PROXY"],
]);
const INHERITED_PATH = /^\$(PATH|\{PATH\})$/;

/** Whether the measurement rests on a variable, so that no subject may set it. */
export function isFixedVariable(name: string): boolean {
  return FIXED.has(name);
}

/** A `PATH` with `inherited` in the place of `$PATH`, or at its end if it has none. */
export function extendPath(given: string | undefined, inherited: string, home: string): string {
  const entries = (given ?? "").split(":").filter(Boolean);
  if (!entries.some((entry) => INHERITED_PATH.test(entry))) entries.push("$PATH");
  return entries
    .map((entry) =>
      INHERITED_PATH.test(entry) ? inherited : entry.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => home),
    )
    .join(":");
}
