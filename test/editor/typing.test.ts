import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HALF_TYPED_PAUSE_MS } from '../../server/src/lsp/pauses';
import { writeFiles } from '../support/project';
import { meantText, TYPED_FILES } from '../support/typed-slips';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let sandbox, workbench, page;
// Suggestions open as they do for anyone, and Enter still starts a new line.
const settings = { 'editor.acceptSuggestionOnEnter': 'off', 'editor.stickyScroll.enabled': false };
useProduct({ trusted: true, settings }, (product) => {
  ({ sandbox, workbench } = product);
  ({ page } = workbench);
  const names = ['completed.yaml', ...TYPED_FILES.map(([name]) => name)];
  writeFiles(sandbox.workspace, Object.fromEntries(names.map((name) => [`typed/${name}`, ''])));
});

const SQUIGGLES = '.squiggly-error, .squiggly-warning, .squiggly-info';
const squiggles = () => workbench.editor.locator(SQUIGGLES);
/** Long enough for a squiggle that only waits for a pause. */
const hesitate = () => page.waitForTimeout(HALF_TYPED_PAUSE_MS + 200);

/** Gives how often a squiggle was drawn on the caret's line while `act` ran. */
async function squigglesAtCaretDuring(act) {
  const watch = await workbench.editor.evaluateHandle((editor, selector) => {
    const middleOf = (element) => element.getBoundingClientRect().top + element.getBoundingClientRect().height / 2;
    const watch = { count: 0 };
    watch.observer = new MutationObserver(() => {
      const caret = middleOf(editor.querySelector('.cursor'));
      if ([...editor.querySelectorAll(selector)].some((each) => Math.abs(middleOf(each) - caret) < 5)) watch.count++;
    });
    watch.observer.observe(editor, { childList: true, subtree: true });
    return watch;
  }, SQUIGGLES);
  await act();
  return watch.evaluate(({ observer, count }) => (observer.disconnect(), count));
}

/** Types over the indentation that the editor offers, and leaves the caret at the end of the last line. */
async function typeLines(text) {
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) await page.keyboard.press('Enter');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.type(line);
  }
}

/** Waits for a squiggle on one of the lines just above the caret, and puts the caret there. */
async function goToSquiggle(lineCount) {
  const { x, y, height } = await eventually(async () => {
    const caret = await workbench.editor.locator('.cursor').boundingBox();
    const boxes = await Promise.all((await squiggles().all()).map((each) => each.boundingBox({ timeout: 1000 })));
    const [lowest] = boxes.filter(Boolean).sort((a, b) => b.y - a.y);
    expect(lowest.y).toBeGreaterThan(caret.y - caret.height * (lineCount + 0.5));
    return lowest;
  });
  await page.mouse.click(x + 2, y + height / 2);
  await page.mouse.move(0, 0);
}

async function openFixes() {
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('ControlOrMeta+.');
    await page.locator('.action-widget .monaco-list-row.action').first().waitFor({ timeout: 5000 });
  });
}

/** Saving ends a run of typing, so each save must be over before the next key. */
const isSavedAs = (name, text) =>
  eventually(async () => {
    const unsaved = page.locator('.tab.active.dirty');
    if ((await unsaved.count()) > 0) await page.keyboard.press('ControlOrMeta+S');
    await unsaved.waitFor({ state: 'detached', timeout: 10_000 });
    expect(readFileSync(join(sandbox.workspace, 'typed', name), 'utf8').trimEnd()).toBe(text.trimEnd());
  });

test('nothing is red on the blanks of a completion, or on a word while its suggestions are open', async () => {
  await workbench.openFile('typed/completed.yaml');
  const count = await squigglesAtCaretDuring(async () => {
    await page.keyboard.type('kind: Deploym');
    await workbench.complete('Deployment');
    await eventually(async () => expect(await workbench.editorText()).toContain('image:'));
    await hesitate();
    await page.screenshot({ path: resultPath('typing-blanks.png') });
    for (const value of ['shop', 'shop', 'shop', 'nginx']) {
      expect(await squiggles().count()).toBe(0);
      await page.keyboard.type(value);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.type('\nimagePullPolicy: Alw');
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget .monaco-list-row', { hasText: 'Always' }).waitFor();
    await hesitate();
    await page.screenshot({ path: resultPath('typing-suggestions.png') });
  });
  expect([count, await squiggles().count()]).toEqual([0, 0]);

  await workbench.runCommand('File: New Untitled Text File');
  await workbench.openFile('typed/completed.yaml');
  await eventually(async () => expect(await squiggles().count()).toBe(1));
  await workbench.runCommand('View: Revert and Close Editor');
});

test.each(TYPED_FILES)('%s is typed with slips, and each first fix restores what was meant', async (name, steps) => {
  await workbench.openFile(`typed/${name}`);
  for (const [index, step] of steps.entries()) {
    const typed = step.typed ?? step;
    const count = await squigglesAtCaretDuring(async () => {
      await typeLines(typed);
      if (step.typed) await hesitate();
    });
    expect(count, `squiggles at the caret in ${typed}`).toBe(0);
    await page.keyboard.press('Enter');
    if (!step.typed) continue;

    await goToSquiggle(typed.split('\n').length);
    await openFixes();
    if (index === steps.length - 1) await page.screenshot({ path: resultPath(`typing-${name}.png`) });
    await page.keyboard.press('Enter');
    await isSavedAs(name, meantText(steps.slice(0, index + 1)));
    await page.keyboard.press('ControlOrMeta+End');
  }
  await eventually(async () => expect(await squiggles().count()).toBe(0));
});
