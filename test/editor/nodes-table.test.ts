import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ok } from '../cluster/support/control-plane';
import { node } from '../cluster/support/nodes';
import { cloudNodes, OLD_NODE, writeDump } from './support/cloud-nodes';
import { PUBLIC_ADDRESS } from './support/cluster-objects';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let sandbox, cluster, workbench, page, table;
useProduct({ trusted: true }, (product) => {
  ({ sandbox, cluster, workbench } = product);
  ({ page } = workbench);
  table = page.frameLocator('iframe.webview').frameLocator('#active-frame');
});

const texts = (selector) => table.locator(selector).allInnerTexts();
const shows = (selector, text) => table.locator(selector, { hasText: text }).first().waitFor();
const names = () => texts('.node .name');
const scrollTop = () => table.getByRole('grid').evaluate((grid) => grid.scrollTop);
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
const picture = (name) => page.screenshot({ path: resultPath(`table-${name}.png`) });

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function openDump(name, nodes) {
  writeDump(join(sandbox.workspace, name), nodes);
  await workbench.runCommand('Leadline: Open a Saved Dump');
  await workbench.choose(name);
  await shows('h1', name);
  await shows('#count', `${nodes.length} nodes`);
}

async function useTheme(command, className) {
  await workbench.runCommand(command);
  await table.locator(`body.${className}`).waitFor();
}

test('connects, and shows the live cluster', async () => {
  await workbench.runCommand('Leadline: Open Nodes Table');
  await shows('h1', /^production · live \d/);
  await eventually(async () => expect(await names()).toEqual(['control-1', 'worker-1', 'worker-2', 'worker-3']));
  await shows('.internal .entry:is(.warning, .error)', PUBLIC_ADDRESS);
  await shows('#reference', /the API server, v1\./);
});

test('sorts and copies by keyboard, and keeps its place through an update and a change of tab', async () => {
  await table.getByRole('columnheader', { name: 'Name' }).click();
  await press('ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter', 'Enter', 'ArrowDown', 'ArrowDown', 'Control+c');
  expect(await names()).toEqual(['worker-3', 'worker-2', 'worker-1', 'control-1']);
  await eventually(async () => expect(await clipboard()).toBe('10.0.1.12'));

  await workbench.runCommand('File: New Untitled Text File');
  await ok(cluster.api.create(node('worker-4', '10.0.1.100')));
  await workbench.runCommand('Leadline: Open Nodes Table');
  await shows('#count', '5 nodes');
  expect(await names()).toEqual(['worker-3', 'worker-4', 'worker-2', 'worker-1', 'control-1']);
  await table.locator('#grid:focus').waitFor();
  await press('ArrowDown');
  expect(await texts('.active')).toEqual(['10.0.1.11']);
});

test('shows every address whole, in light and dark', async () => {
  await table.getByRole('columnheader', { name: 'Name' }).click();
  for (const count of [3, 30, 600]) {
    await openDump(`cloud-${count}.json`, cloudNodes(count));
    await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
    await table.getByLabel('Group by subnet').setChecked(count > 3);
    const overflowing = await table
      .locator('.node .cell:not(.findings) .entry')
      .evaluateAll((entries) => entries.filter((entry) => entry.scrollWidth > entry.clientWidth).length);
    expect(overflowing).toBe(0);
    await shows('.internal .entry', '2001:db8:4f3a:9c00:8d2e:41b7:a6c0:1002');
    for (const theme of ['dark', 'light']) {
      await useTheme('Preferences: Toggle between Light/Dark Themes', `vscode-${theme}`);
      await picture(`${count}-${theme}`);
    }
  }
  expect((await texts('.group'))[0]).toBe('95.217.100.0/22 · 3 nodes, apart from the rest');
  await shows('#reference', 'cannot check version skew');
});

test('folds a subnet, and copies with the mouse', async () => {
  await table.locator('.group').first().click();
  await table.locator('[aria-expanded="false"]').waitFor();
  expect(await texts('.internal .warning')).toEqual([]);
  await press('Enter');
  await table.getByRole('columnheader', { name: 'Internal IP' }).click();

  const cell = table.locator('.node .internal', { hasText: '95.217.100.103' });
  const [ipv4, ipv6] = await cell.locator('.entry').allInnerTexts();
  await cell.getByText(ipv6).dblclick();
  await eventually(async () => expect(await clipboard()).toBe(ipv6));
  await press('Enter');
  await eventually(async () => expect(await clipboard()).toBe(`${ipv4}\n${ipv6}`));
});

test('shows findings without scrolling, leaves out empty columns, and announces those out of sight', async () => {
  const nodes = cloudNodes(30);
  for (const { metadata } of nodes) {
    const labels = Object.entries(metadata.labels).filter(([key]) => !key.includes('role'));
    metadata.labels = Object.fromEntries(labels);
  }
  await openDump('no-roles.json', nodes);
  await workbench.runCommand('View: Show Explorer');
  await table.locator('#grid.has-more').waitFor();
  expect(await texts('[role="columnheader"]')).not.toContain('Roles');
  const whole = await table
    .locator('.node .findings .entry')
    .evaluateAll((entries) =>
      entries.map(
        (entry) =>
          entry.scrollWidth <= entry.clientWidth &&
          entry.getBoundingClientRect().right <= entry.closest('#grid').clientWidth,
      ),
    );
  expect(new Set(whole)).toEqual(new Set([true]));
  const [more, grid] = await Promise.all(['#more:visible', '#grid'].map((part) => table.locator(part).boundingBox()));
  expect(more.y + more.height, 'covers a title').toBeLessThanOrEqual(grid.y);
  await table.locator('.node .findings:has(.warning, .error)').first().click();
  await eventually(async () => expect((await texts('#detail'))[0].length).toBeGreaterThan(150));
  expect(await table.locator('#detail').evaluate((text) => text.scrollHeight - text.clientHeight), 'cut off').toBe(0);
  await picture('beside-sidebar');
  await table.getByRole('grid').evaluate((grid) => grid.scrollTo(grid.scrollWidth, 0));
  await table.locator('#more').waitFor({ state: 'hidden' });
  await table.getByRole('grid').evaluate((grid) => grid.scrollTo(0, 0));
});

test('draws few of 5,000 rows, marks an old kubelet, and keeps markup as text', async () => {
  const nodes = cloudNodes(5000);
  nodes[0].metadata.labels['node-role.kubernetes.io/control-plane'] = '';
  nodes[OLD_NODE].metadata.labels['topology.kubernetes.io/zone'] = '<b>zone</b>';
  await table.getByLabel('Group by subnet').uncheck();
  await openDump('large.json', nodes);
  await table.locator('.node .name').first().click();
  await press('Control+End');
  await table.locator('[aria-rowindex="5001"] .active').waitFor();
  expect(await table.getByRole('row').count()).toBeLessThan(60);

  const offset = await scrollTop();
  await workbench.runCommand('File: New Untitled Text File');
  await workbench.runCommand('Leadline: Open Nodes Table');
  await table.locator('#grid:focus').waitFor();
  expect(await scrollTop()).toBe(offset);

  await press('Control+f');
  await page.keyboard.type('too old');
  await shows('#count', /^1 of 5000 nodes/);
  expect(await texts('.node .version .warning')).toEqual(['v1.29.15']);
  expect(await texts('.node .findings .entry')).toContain('Kubelet too old');
  expect(await texts('.node .zone')).toEqual(['<b>zone</b>']);
});

test('waits to be told to connect after a reload, and remembers its sort', async () => {
  // The sidebar's view connects when it is seen.
  await workbench.runCommand('View: Show Explorer');
  await Promise.all([page.waitForEvent('load'), workbench.runCommand('Developer: Reload Window')]);
  await shows('#explanation', 'No cluster is open.');
  await table.getByRole('button', { name: 'Connect' }).click();
  await table.getByLabel('Filter nodes').fill('');
  await shows('#count', /^5 nodes/);
  expect(await texts('[aria-sort]')).toEqual(['Internal IP']);
});

test('follows a context switch, and explains a refusal', async () => {
  await workbench.runCommand('Leadline: Switch Context');
  await workbench.choose('restricted');
  await shows('h1', 'restricted · not connected');
  await table.getByRole('button', { name: 'Try again' }).waitFor();
  expect(await names()).toEqual([]);
  await picture('refused');
  await table.getByRole('button', { name: 'Switch context' }).click();
  await workbench.choose('staging');
  await shows('h1', 'staging · live');
});

test('is marked stale when the cluster goes away', async () => {
  await cluster.stopApiServer();
  await shows('.stale h1', /^staging · stale since \d/);
  expect(await names()).toContain('worker-1');
  await workbench.runCommand('Preferences: Color Theme');
  await page.getByPlaceholder('Select Color Theme').fill('Dark High Contrast');
  await workbench.choose('Dark High Contrast');
  await table.locator('body.vscode-high-contrast').waitFor();
  await picture('stale-contrast');
});
