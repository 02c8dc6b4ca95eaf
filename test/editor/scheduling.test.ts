// What is stuck, and where pods can go, as the sidebar and the previews show it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createApplication } from '../cluster/support/applications';
import { ok } from '../cluster/support/control-plane';
import { toYaml } from '../cluster/support/differential';
import { grant } from '../cluster/support/roles';
import { claim, claimSpec } from '../cluster/support/scheduling/generate';
import { NODES } from './support/cluster-objects';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let cluster, sandbox, workbench;
useProduct({ trusted: true }, (product) => {
  ({ cluster, sandbox, workbench } = product);
});

const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toMatch(text));
const picture = (name) => workbench.page.screenshot({ path: resultPath(`${name}.png`) });

/** A badge covers the middle of an icon, and the icon's tooltip would cover rows. */
async function openView(title) {
  await workbench.page.locator(`.activitybar .action-item:has(.action-label[aria-label^="${title}"])`).click();
  await workbench.page.mouse.move(0, 0);
}

const asking = (memory) => ({ containers: [{ name: 'main', image: 'app', resources: { requests: { memory } } }] });

test('the Stuck section gives a cause, a command and the file', async () => {
  for (const node of NODES) await ok(cluster.api.status(node, { allocatable: { cpu: 4, memory: '8Gi', pods: 110 } }));
  const shop = (name, memory, nodes) =>
    createApplication(cluster, { namespace: 'shop', name, spec: asking(memory), nodes, service: {} });
  await shop('search', '7Gi', ['worker-1', 'worker-3']);
  await shop('cart', '2Gi', ['worker-2', 'control-1']);
  await createApplication(cluster, {
    namespace: 'shop',
    name: 'reports',
    spec: asking('32Gi'),
    nodes: [undefined],
    states: ['Pending'],
  });
  const waiting = claim('shop', claimSpec('fast'));
  await ok(cluster.api.create(waiting));
  writeFileSync(join(sandbox.workspace, 'shop-claim.yaml'), toYaml(waiting));

  await workbench.openNodeView();
  await workbench.row('worker-1').first().waitFor();
  await openView('Stuck');
  await shows(workbench.sidebar, /Insufficient\smemory/);
  const [list, sidebar] = await Promise.all([
    workbench.sidebar.getByRole('tree').boundingBox(),
    workbench.sidebar.boundingBox(),
  ]);
  expect(list.height).toBeGreaterThan(sidebar.height * 0.75);
  await picture('stuck');
  await workbench.row('shop-claim.yaml').click();
  await eventually(async () => expect(await workbench.editorText()).toContain('storageClassName: fast'));
});

test('nodes that are selected together are previewed together', async () => {
  await openView('Leadline');
  await workbench.row('worker-1').first().click();
  await workbench
    .row('worker-2')
    .first()
    .click({ modifiers: ['ControlOrMeta'] });
  await workbench.clickRowAction('worker-2', 'What Happens If This Node Goes?');
  const page = await workbench.preview(/worker-1.*worker-2|2 nodes/);
  await shows(page.locator('tr', { hasText: 'shop/search' }).first(), /Insufficient memory|[Nn]owhere/);
  await shows(page.locator('tr', { hasText: 'shop/cart' }).first(), /control-1/);
  await shows(page, /1 application has nowhere to go/);
  await picture('drain-several');
});

test('the ranking puts the cheapest node first, and the table has bars', async () => {
  await workbench.runCommand('Leadline: Which Nodes Can Go?');
  const ranking = await workbench.preview('Which Nodes Can Go?');
  await shows(ranking.locator('tbody tr').first(), /control-1|worker-2/);
  await shows(ranking.locator('tbody tr').last(), /worker-3/);
  await picture('drain-ranking');

  await workbench.runCommand('Leadline: Open Nodes Table');
  await eventually(async () => {
    const counts = await Promise.all(workbench.page.frames().map((frame) => frame.locator('.bar').count()));
    expect(Math.max(...counts)).toBe(2 * NODES.length);
  });
  await picture('nodes-table-bars');
});

test('under a narrow role, Stuck says once what it may not read, and what to ask for', async () => {
  await grant(cluster, 'restricted', [{ apiGroups: [''], resources: ['nodes'], verbs: ['list', 'watch'] }]);
  await workbench.runCommand('Leadline: Switch Context');
  await workbench.choose('restricted');
  await shows(workbench.sidebar, /restricted[^]*worker-1/);
  await openView('Stuck');
  await shows(workbench.sidebar, /Your role may not list[^]*pods[^]*Ask\san\sadministrator/);
  expect(await workbench.sidebar.innerText()).not.toMatch(/forbidden|Nothing is stuck/);
  await workbench.row('Show the role to ask for').click();
  await shows(await workbench.preview('Access'), /kind: ClusterRole/);
  await picture('stuck-narrow-role');
});
