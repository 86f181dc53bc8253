// Playwright drives only its own builds of Firefox and WebKit. These drive the system's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../scripts/browsers.js';
import { expect } from './page';

export interface Tab {
  open(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  click(point: { x: number; y: number }): Promise<unknown>;
  /** Presses Ctrl+V. */
  paste(): Promise<unknown>;
  chooseFile(selector: string, path: string): Promise<unknown>;
}

type Visit = (tab: Tab) => Promise<void>;

/** As WebDriver names it. */
const CONTROL_KEY = '\uE009';
const WINDOW = { width: 1440, height: 900 };

/** Runs `work` with an environment whose DISPLAY is a new virtual screen. */
export async function withScreen(work: (env: NodeJS.ProcessEnv) => Promise<void>) {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1100x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [number] = await once(xvfb.stdout, 'data');
    await work({ ...process.env, DISPLAY: `:${Number(number)}`, WAYLAND_DISPLAY: undefined });
  } finally {
    xvfb.kill();
  }
}

async function inFirefox(executablePath: string, env: NodeJS.ProcessEnv, visit: Visit) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    // Without this variable a release build ignores the address of its settings server.
    env: { ...env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    defaultViewport: WINDOW,
    extraPrefsFirefox: {
      // The page is at an IP address, so any look-up would be Firefox's own.
      'network.dns.disabled': true,
      'network.trr.mode': 5,
      'network.proxy.type': 0,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'webgl.force-enabled': true,
    },
  });
  try {
    const page = await browser.newPage();
    await visit({
      open: (address) => page.goto(address),
      reload: () => page.reload(),
      evaluate: (expression) => page.evaluate(expression),
      click: ({ x, y }) => page.mouse.click(x, y),
      async paste() {
        await page.keyboard.down('Control');
        await page.keyboard.press('v');
        await page.keyboard.up('Control');
      },
      chooseFile: async (selector, path) => (await page.$(selector)).uploadFile(path),
    });
  } finally {
    await browser.close();
  }
}

/** WebKit's test browser makes no requests of its own. */
async function inWebKit(driverPath: string, env: NodeJS.ProcessEnv, visit: Visit) {
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`], { env, stdio: 'ignore', detached: true });
  const send = async (path: string, body?: object) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  };
  try {
    await expect(() => send('status')).toPass({ timeout: 30_000 });
    const { sessionId } = await send('session', { capabilities: {} });
    const command = (path: string, body = {}) => send(`session/${sessionId}/${path}`, body);
    await command('window/rect', WINDOW);
    await visit({
      open: (url) => command('url', { url }),
      reload: () => command('refresh'),
      evaluate: (code) => command('execute/sync', { script: `return (${code})`, args: [] }),
      click({ x, y }) {
        const actions = [
          { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
          { type: 'pointerDown', button: 0 },
          { type: 'pointerUp', button: 0 },
        ];
        const parameters = { pointerType: 'mouse' };
        return command('actions', {
          actions: [{ type: 'pointer', id: 'mouse', parameters, actions }],
        });
      },
      paste() {
        const keys = [CONTROL_KEY, 'v'];
        const actions = [
          ...keys.map((value) => ({ type: 'keyDown', value })),
          ...keys.toReversed().map((value) => ({ type: 'keyUp', value })),
        ];
        return command('actions', { actions: [{ type: 'key', id: 'keys', actions }] });
      },
      async chooseFile(selector, path) {
        const element = await command('element', { using: 'css selector', value: selector });
        await command(`element/${Object.values(element)[0]}/value`, { text: path });
      },
    });
  } finally {
    // The whole process group, which holds the browser too.
    process.kill(-driver.pid);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const OTHER_BROWSERS = [
  { name: 'Firefox', program: findProgram('firefox-esr', 'firefox'), drive: inFirefox },
  { name: 'WebKit', program: findProgram('WebKitWebDriver'), drive: inWebKit },
];
