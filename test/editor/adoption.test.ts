// What a newcomer meets first: the walkthrough's stages, the language status and a baseline.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { application } from '../support/gitops';
import { docs, object, pod } from '../support/manifests';
import { leadline, writeFiles } from '../support/project';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let sandbox, workbench;
useProduct({ trusted: true, settings: { 'workbench.colorTheme': 'Dark Modern' } }, (product) => {
  ({ sandbox, workbench } = product);
  writeFiles(sandbox.workspace, {
    'shop/.leadline.yaml': "kubernetesVersion: '1.31'\n",
    // It cannot be fetched, so no offer covers the status.
    'shop/billing.yaml': application('billing', { repoURL: 'file:///srv/team/other.git', path: 'billing' }),
    'shop/objects.yaml': docs(pod('dnsPolicy: default'), object('example.com/v1', 'Widget', 'first')),
  });
});

const hasSquiggles = (count) => eventually(async () => expect(await workbench.squiggles.count()).toBe(count));

/** The workspace's own findings stay. */
async function closesWithItsFindings(name) {
  const listed = workbench.page.locator('.markers-panel').getByText(name);
  await workbench.runCommand('Problems: Focus on Problems View');
  await workbench.runCommand('View: Toggle Maximized Panel');
  await listed.first().waitFor();
  await workbench.runCommand('View: Toggle Maximized Panel');
  await workbench.runCommand('View: Revert and Close Editor');
  await workbench.runCommand('View: Toggle Maximized Panel');
  await eventually(async () => expect(await listed.count()).toBe(0));
  await workbench.runCommand('View: Toggle Maximized Panel');
  await workbench.runCommand('View: Toggle Panel Visibility');
}

test('workspace symbols are found before any file is open', async () => {
  await eventually(async () => {
    await workbench.runCommand('Go to Symbol in Workspace');
    await workbench.page.keyboard.type('postgres');
    await workbench.page
      .locator('.quick-input-list', { hasText: 'PersistentVolumeClaim' })
      .waitFor({ timeout: 10_000 });
  });
  await workbench.page.screenshot({ path: resultPath('symbols.png') });
  await workbench.page.keyboard.press('Escape');
});

test('the walkthrough opens an example of each stage, whose finding goes with its tab', async () => {
  const step = workbench.page.locator('.getting-started-step', { hasText: 'Follow a deploy' });
  await workbench.runCommand('Welcome: Open Walkthrough');
  await workbench.choose('Get Started with Leadline');
  await step.click();
  for (const [stage, rule] of [
    ['render', 'helm/unread-value'],
    ['API server', 'api/wrong-type'],
    ['admission', 'admission/pod-security'],
    ['scheduling', 'schedule/contradiction'],
    ['wiring', 'network/target-port'],
    ['node', 'dns/too-many-nameservers'],
    ['drain', 'availability/single-replica'],
  ]) {
    await step.getByText(stage, { exact: true }).click();
    await hasSquiggles(1);
    expect(await (await workbench.hoverOverSquiggle()).innerText()).toContain(rule);
    if (stage === 'render') await workbench.page.screenshot({ path: resultPath('stages.png') });
    if (stage !== 'drain') await workbench.runCommand('View: Revert and Close Editor');
  }
  await closesWithItsFindings('/examples/');
  await workbench.runCommand('Leadline: Open an Example with Mistakes');
  await eventually(async () => expect(await workbench.squiggles.count()).toBeGreaterThan(0));
  await closesWithItsFindings('Untitled');
  await workbench.page.screenshot({ path: resultPath('stages-closed.png') });
  await workbench.runCommand('View: Close All Editors');
});

async function statusShows(...texts) {
  const entry = workbench.page.locator('.monaco-hover', { has: workbench.page.locator('.hover-language-status') });
  await eventually(async () => {
    await workbench.page.keyboard.press('Escape');
    await workbench.statusBar.locator('[id="status.languageStatus"]').click({ timeout: 5000 });
    const shown = await entry.innerText({ timeout: 5000 });
    for (const text of texts) expect(shown).toMatch(text);
    const content = entry.locator('.monaco-hover-content');
    expect(await content.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 'cut off').toBe(0);
  });
}

test('the language status says what is checked of the open file, and for which version', async () => {
  await workbench.openFile('web/production/resolvers.yaml');
  await statusShows('with 1 build rendered', /Kubernetes 1\.34\W+the default/);
  await workbench.openFile('shop/objects.yaml');
  await statusShows('1 object', /Kubernetes 1\.31\W+configured/, '1 Widget: no definition');
  await workbench.page.screenshot({ path: resultPath('language-status.png') });
});

test('a pasted post with nothing to check is not marked, and the status says so', async () => {
  await workbench.copy('My pods are stuck.\nPlease help.\n');
  await workbench.runCommand('Leadline: Check Clipboard');
  await workbench.notifications.filter({ hasText: 'understood nothing' }).waitFor();
  await statusShows('nothing was understood', 'Leadline reads manifests');
  expect(await workbench.editor.locator('[class*="squiggly"]').count()).toBe(0);
  await workbench.page.screenshot({ path: resultPath('nothing-understood.png') });
  await workbench.runCommand('View: Revert and Close Editor');
});

test('a long reason for a skipped render opens in full', async () => {
  const { page } = workbench;
  await workbench.openFile('shop/billing.yaml');
  await statusShows('Did not render 1 build (Application billing): its');
  await page.screenshot({ path: resultPath('language-status-long.png') });
  await page.locator('.hover-language-status').getByText('More').first().click();
  const dialog = page.locator('.monaco-dialog-box');
  expect(await dialog.innerText()).toContain('its source may be another repository.');
  await dialog.getByRole('button', { name: 'OK' }).click();
  await workbench.openFile('shop/objects.yaml');
});

test('a finding is dimmed once the baseline lists it, and underlined when that goes', async () => {
  await hasSquiggles(1);
  await leadline(['check', 'shop', '--update-baseline'], { cwd: sandbox.workspace });
  await hasSquiggles(0);
  await workbench.editor.locator('.squiggly-inline-unnecessary', { hasText: 'default' }).waitFor();
  await workbench.page.screenshot({ path: resultPath('baseline.png') });
  rmSync(join(sandbox.workspace, '.leadline-baseline.json'));
  await hasSquiggles(1);
});
