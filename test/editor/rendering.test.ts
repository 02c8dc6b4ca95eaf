import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pod } from '../support/manifests';
import { writeFiles } from '../support/project';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

const VALUES = 'servers: [10.0.0.1, 10.0.0.2, 10.0.0.3]\n';
const releases = (values) => `helm: [{chart: store}, {chart: store, values: [${values}]}]\n`;

let sandbox, workbench;
useProduct({ trusted: true, settings: { 'editor.autoClosingBrackets': 'never' } }, (product) => {
  ({ sandbox, workbench } = product);
  writeFiles(sandbox.workspace, {
    'store/Chart.yaml': 'apiVersion: v2\nname: store\nversion: 1.0.0\n',
    'store/values.yaml': 'servers: [10.0.0.1]\n',
    'store/values-prod.yaml': VALUES,
    'store/values-eu.yaml': 'servers: [10.0.0.9]\n',
    'store/templates/_helpers.tpl': '{{- define "policy" -}}None{{- end -}}\n',
    'store/templates/pod.yaml': pod(
      'dnsPolicy: {{ include "policy" . }}',
      'dnsConfig:',
      '  nameservers: {{ toJson .Values.servers }}',
    ),
  });
});

const hasSquiggles = (count) => eventually(async () => expect(await workbench.squiggles.count()).toBe(count));
const secondGroupShows = (text) =>
  eventually(async () => {
    const shown = await workbench.page.locator('.editor-group-container').nth(1).innerText();
    expect(shown.replaceAll('\u00a0', ' ')).toContain(text);
  });

test('a values file that is not configured gets its squiggle unsaved, and its rendered tab names it', async () => {
  const { keyboard } = workbench.page;
  await workbench.openFile('store/values-prod.yaml');
  await keyboard.press('End');
  await keyboard.press('ArrowLeft');
  await keyboard.type(', 10.0.0.4');
  await keyboard.press('ArrowDown');
  await hasSquiggles(1);
  expect(readFileSync(join(sandbox.workspace, 'store/values-prod.yaml'), 'utf8')).toBe(VALUES);
  await workbench.runCommand('Leadline: Show Rendered Manifest');
  await secondGroupShows('Rendered from store with store/values-prod.yaml');
  await secondGroupShows('10.0.0.4');
  await workbench.runCommand('View: Focus First Editor Group');
  const fixes = await workbench.openLightBulb();
  await workbench.page.screenshot({ path: resultPath('unsaved-values.png') });
  expect((await fixes.allInnerTexts()).join()).toContain('Always check the chart store');
  await keyboard.press('Escape');
  await workbench.runCommand('View: Revert and Close Editor');
  await workbench.runCommand('View: Close All Editors');
});

test('a helper asks which release to show, and the tab follows its values and its failure', async () => {
  writeFiles(sandbox.workspace, { '.leadline.yaml': releases('store/values-prod.yaml') });
  await workbench.openFile('store/templates/_helpers.tpl');
  await eventually(async () => {
    await workbench.runCommand('Leadline: Show Rendered Manifest');
    await workbench.page.getByText('store with its default values').first().waitFor({ timeout: 5000 });
  });
  await workbench.choose('values-prod.yaml');
  await secondGroupShows('10.0.0.3');
  writeFiles(sandbox.workspace, { '.leadline.yaml': releases('store/values-prod.yaml, store/values-eu.yaml') });
  await secondGroupShows('10.0.0.9');
  await workbench.runCommand('View: Focus First Editor Group');
  await workbench.page.keyboard.type('{{ nonsense }}');
  await secondGroupShows('The build fails');
  await workbench.page.keyboard.press('ArrowDown');
  await hasSquiggles(1);
  await workbench.page.screenshot({ path: resultPath('failed-build.png') });
});
