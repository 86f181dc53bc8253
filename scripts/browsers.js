import which from 'which';

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** The Chromium named in ANONSCOPE_CHROMIUM or found on PATH; undefined leaves it to Playwright. */
export function findChromium() {
  return (
    process.env.ANONSCOPE_CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome')
  );
}
