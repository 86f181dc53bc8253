import which from 'which';

/** The Chromium named in ANONSCOPE_CHROMIUM or found on PATH; undefined leaves it to Playwright. */
export function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) =>
    which.sync(name, { nothrow: true }),
  );
  return process.env.ANONSCOPE_CHROMIUM || onPath.find(Boolean);
}
