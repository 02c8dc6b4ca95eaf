import { chromium } from 'playwright-core';
import which from 'which';

export const PATIENCE_MS = 90_000;

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export async function openBrowser(url, pageOptions = {}) {
  const executablePath = process.env.LEADLINE_CHROMIUM ?? which.sync('chromium');
  const browser = await chromium.launch({ executablePath, args: [...OFFLINE, '--disable-gpu'] });
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    ...pageOptions,
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  return { page, close: () => browser.close() };
}
