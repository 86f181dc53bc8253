import which from 'which';

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** The Chromium named in ANONSCOPE_CHROMIUM or found on PATH; undefined leaves it to Playwright. */
export function findChromium() {
  // The headless shell has no windows to set up, so each test starts sooner.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return process.env.ANONSCOPE_CHROMIUM || findProgram(...names);
}
