// Takes the README's picture.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../support/project';
import { PUBLIC_ADDRESS } from './support/cluster-objects';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

const settings = {
  'breadcrumbs.enabled': false,
  'workbench.colorTheme': 'Dark Modern',
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.defaultProfile.linux': 'plain',
  'terminal.integrated.profiles.linux': {
    plain: { path: '/bin/sh', env: { PS1: '$ ', PATH: '${workspaceFolder}/../bin:${env:PATH}' } },
  },
};

let workbench;
useProduct({ trusted: true, settings }, (product) => {
  ({ workbench } = product);
  const bin = join(product.sandbox.root, 'bin');
  mkdirSync(bin);
  symlinkSync(join(CHECKOUT, 'dist/cli.js'), join(bin, 'leadline'));
});

async function widenSidebar(to) {
  const { page, sidebar } = workbench;
  await eventually(async () => {
    const { x, y, width } = await sidebar.boundingBox();
    await page.mouse.move(x + width, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + to, y + 100, { steps: 3 });
    await page.mouse.up();
    expect((await sidebar.boundingBox()).width).toBeCloseTo(to, -1);
  });
}

test('a squiggle, its fixes, the whole finding and the addresses of the nodes are in view together', async () => {
  const { page } = workbench;
  const terminal = page.locator('.xterm-rows');
  const terminalShows = (text) => eventually(async () => expect(await terminal.innerText()).toMatch(text));
  await page.setViewportSize({ width: 1240, height: 900 });
  await workbench.openNodeView();
  await workbench.row(PUBLIC_ADDRESS).waitFor();
  await widenSidebar(340);
  await workbench.openFile('storage/claim.yaml');
  await workbench.runCommand('Terminal: Create New Terminal');
  await terminalShows('$');
  await page.keyboard.type('leadline check storage\n');
  await terminalShows(/will.not.bind[^]*Checked.2.objects/);
  await page.locator('.editor-instance .view-lines').click();
  expect(await (await workbench.openLightBulb()).first().innerText()).toContain('"manual"');
  await page.mouse.move(0, 0);
  await page.screenshot({ path: resultPath('editor.png') });
});
