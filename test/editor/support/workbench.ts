import { expect, vi } from 'vitest';
import { PATIENCE_MS } from './browser';

/** Repeats `attempt` until it stops throwing. The workbench drops input while it is busy, so steps are retried whole. */
export const eventually = (attempt) => vi.waitFor(attempt, { timeout: PATIENCE_MS, interval: 200 });
const briefly = { timeout: 5000 };

/** VS Code in a browser page, driven as a user would. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.editor = page.locator('.editor-group-container.active .monaco-editor').first();
    this.squiggles = this.editor.locator('.squiggly-error, .squiggly-warning');
    this.sidebar = page.locator('.part.sidebar');
    this.statusBar = page.locator('.part.statusbar');
    this.notifications = page.locator('.notification-toast');
  }

  /** Chooses an entry in the quick pick that is open. */
  async choose(label, options) {
    const rows = this.page.locator('.quick-input-list .monaco-list-row:visible');
    await rows.filter({ hasText: label }).first().click(options);
  }

  async #quickOpen(text, label) {
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.locator('.command-center-center').click(briefly);
      await this.page.locator('.quick-input-box input').fill(text, briefly);
      await this.choose(label, briefly);
    });
  }

  runCommand(title) {
    return this.#quickOpen(`>${title}`, title);
  }

  async openFile(path) {
    const name = path.split('/').at(-1);
    await this.#quickOpen(path, name);
    await this.page
      .locator(`.editor-group-container.active .monaco-editor[data-uri$="${path}"] .view-line`)
      .first()
      .waitFor();
  }

  async editorText() {
    return (await this.editor.locator('.view-lines').innerText()).replaceAll('\u00a0', ' ');
  }

  /** Squiggles lie under the text and take no pointer events, so the mouse goes to where one is drawn. */
  async #pointAtSquiggle() {
    const { x, y, width, height } = await this.squiggles.first().boundingBox(briefly);
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  }

  async hoverOverSquiggle() {
    const hover = this.editor.locator('.monaco-hover:visible', { has: this.page.locator('.marker') });
    await eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.#pointAtSquiggle();
      await hover.waitFor(briefly);
    });
    return hover;
  }

  /** Clicks the first squiggle and then the light bulb, and returns the fixes on offer. */
  async openLightBulb() {
    const fixes = this.page.locator('.action-widget .monaco-list-row.action');
    let attempts = 0;
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.#pointAtSquiggle();
      await this.page.mouse.down();
      await this.page.mouse.up();
      await this.page.mouse.move(0, 0);
      // A second click on one spot moves nothing, and the editor asks for fixes only when the caret moves.
      if (attempts++ > 0) for (const key of ['ArrowLeft', 'ArrowRight']) await this.page.keyboard.press(key);
      await this.editor
        .locator('[class*="codicon-light"]:visible, [class*="codicon-gutter-light"]:visible')
        .first()
        .click(briefly);
      await fixes.first().waitFor(briefly);
    });
    return fixes;
  }

  async applyFirstFix() {
    await this.openLightBulb();
    await this.page.keyboard.press('Enter');
  }

  /** The menu ignores the pointer until it has moved. */
  async applyFix(title) {
    const fix = (await this.openLightBulb()).filter({ hasText: title });
    const { x, y, height } = await fix.boundingBox();
    await this.page.mouse.move(x + 40, y + height / 2, { steps: 3 });
    await fix.click();
  }

  async chooseInContextMenu(target, title) {
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await target.click({ button: 'right', ...briefly });
      await this.page.getByRole('menuitem', { name: title }).hover(briefly);
    });
    await this.page.keyboard.press('Enter');
  }

  /** A toast goes by itself, or at an Escape, and is then under the bell. */
  async notification(text) {
    const row = this.page.locator('.notification-list-item:visible', { hasText: text }).first();
    await eventually(async () => {
      const isShown = await row.waitFor(briefly).then(
        () => true,
        () => false,
      );
      if (isShown) return;
      await this.statusBar.locator('[id="status.notifications"]').click(briefly);
      await row.waitFor(briefly);
    });
    return row;
  }

  async copy(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  }

  async pasteInNewTab(text) {
    await this.copy(text);
    await this.runCommand('File: New Untitled Text File');
    await this.editor.locator('.empty-editor-hint').waitFor();
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  /** Asks for completions, and accepts one. */
  async complete(label) {
    const row = this.page.locator('.suggest-widget .monaco-list-row', { hasText: label }).first();
    await eventually(async () => {
      await this.page.keyboard.press('Control+Space');
      await row.waitFor(briefly);
    });
    // Not retried: a click that times out may still have landed, and a second would accept another word.
    await row.click();
  }

  async openNodeView() {
    await this.page.locator('.activitybar .action-label[aria-label^="Leadline"]').click();
    // The icon's tooltip would cover rows.
    await this.page.mouse.move(0, 0);
  }

  row(text) {
    return this.sidebar.locator('.monaco-list-row', { has: this.page.locator('.label-name', { hasText: text }) });
  }

  rowLabels() {
    return this.sidebar.locator('.monaco-list-row .label-name').allInnerTexts();
  }

  /** The labels of the rows that are nodes, which alone have these actions. */
  nodeLabels() {
    const has = this.page.locator('[aria-label^="Open Node as YAML"]');
    return this.sidebar.locator('.monaco-list-row', { has }).locator('.label-name').allInnerTexts();
  }

  async clickRowAction(text, action) {
    await eventually(async () => {
      await this.row(text).hover(briefly);
      await this.row(text).getByRole('button', { name: action }).click(briefly);
    });
  }

  /** The body of the Markdown preview that has this heading. */
  preview(heading) {
    return eventually(async () => {
      for (const frame of this.page.frames()) {
        if (await frame.getByRole('heading', { name: heading }).count()) return frame.locator('body');
      }
      expect.fail(`No preview has the heading ${heading}`);
    });
  }
}
