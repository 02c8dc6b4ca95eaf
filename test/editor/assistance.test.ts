import { expect, test } from 'vitest';
import { writeFiles } from '../support/project';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let sandbox, workbench;
// A list that opened by itself would take the Tab key.
const settings = { '[yaml]': { 'editor.quickSuggestions': { other: 'off', strings: 'off' } } };
useProduct({ trusted: true, settings }, (product) => ({ sandbox, workbench } = product));

const shows = (locator, text) => eventually(async () => expect(await locator.innerText()).toMatch(text));
const editorHolds = (text) => eventually(async () => expect(await workbench.editorText()).toContain(text));

test('a manifest is typed with completions, underlined where it is wrong, and described', async () => {
  const { page } = workbench;
  writeFiles(sandbox.workspace, { 'typed.yaml': '' });
  await workbench.openFile('typed.yaml');
  await page.keyboard.type('kind: Deploym');
  await workbench.complete('Deployment');
  await editorHolds('apiVersion: apps/v1');
  // The tab stops are the name, the label, and the container's name and image.
  for (const value of ['shop', 'shop', 'web', 'nginx']) {
    await page.keyboard.type(value);
    await page.keyboard.press('Tab');
  }
  await editorHolds('image: nginx');
  await page.keyboard.type('\nimagePullP');
  await workbench.complete('imagePullPolicy');
  await page.keyboard.type('Sometimes');
  await editorHolds('imagePullPolicy: Sometimes');
  await page.keyboard.press('ControlOrMeta+S');
  await shows(await workbench.hoverOverSquiggle(), /Sometimes[^]*api\//);
  await page.screenshot({ path: resultPath('api-squiggle.png') });

  await page.mouse.move(0, 0);
  await page.keyboard.press('ControlOrMeta+Backspace');
  await page.keyboard.press('Control+Space');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'IfNotPresent' }).waitFor();
  await page.screenshot({ path: resultPath('completion.png') });
  await workbench.complete('IfNotPresent');
  await editorHolds('imagePullPolicy: IfNotPresent');
  await eventually(async () => expect(await workbench.squiggles.count()).toBe(0));

  await workbench.editor.locator('.view-line').getByText('imagePullPolicy').hover();
  await shows(workbench.editor.locator('.monaco-hover:visible'), 'Image pull policy.');
  await page.screenshot({ path: resultPath('field-hover.png') });
});
