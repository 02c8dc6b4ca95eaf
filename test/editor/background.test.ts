import { test } from 'vitest';
import { writeFiles } from '../support/project';
import { resultPath, useProduct } from './support/product';

let sandbox, workbench;
useProduct({ trusted: true }, (product) => ({ sandbox, workbench } = product));

test('with no file open, Problems has what only a render shows, and the status bar follows a checkout', async () => {
  const { page } = workbench;
  await workbench.runCommand('Problems: Focus on Problems View');
  await page.keyboard.press('Control+f');
  await page.keyboard.type('In web/');
  await page.locator('.markers-panel').getByText('resolvers.yaml').first().waitFor();

  const tenants = Array.from({ length: 60 }, (_, index) => [
    `web/tenant-${index}/kustomization.yaml`,
    `namespace: tenant-${index}\nresources: [${index === 0 ? 'gone.yaml' : '../base'}]\n`,
  ]);
  writeFiles(sandbox.workspace, Object.fromEntries(tenants));
  await page
    .locator('.statusbar')
    .getByText(/Leadline: checking builds, [1-9]\d* of \d+/)
    .waitFor();
  await page.screenshot({ path: resultPath('background.png') });
  await page.locator('.markers-panel').getByText('gone.yaml').first().waitFor();
});
