// Works VS Code's window as a user does: by keys and clicks, and by what is on the screen.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { startCodeServer } from './code_server.mjs';

const patience = 1000 * (process.env.PATIENCE_SECONDS ?? 60);

const offline = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Matches text on screen, where spaces are non-breaking. */
function onScreen(text) {
  return new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll(' ', '\\s'));
}

export class Workbench {
  async start({ trusted = true, settings = {}, view = {} } = {}) {
    this.server = await startCodeServer({ trusted, settings });
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
    this.browser = await chromium.launch({ executablePath, args: offline });
    this.page = await this.browser.newPage({ viewport: { width: 1500, height: 800 }, ...view });
    this.page.setDefaultTimeout(patience);
    await this.page.goto(this.server.url);
    this.keys = this.page.keyboard;
    this.status = this.page.locator('[id="filecheck-lsp.filecheck-lsp.verdict"]');
    this.editor = this.page.locator('.editor-group-container.active .editor-instance');
    this.output = this.page.locator('.editor-instance[data-mode-id="filecheck-output"]');
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
  }

  path(name) {
    return join(this.server.project, name);
  }

  setWorkspaceSettings(settings) {
    mkdirSync(this.path('.vscode'), { recursive: true });
    writeFileSync(this.path('.vscode/settings.json'), JSON.stringify(settings));
  }

  async open(name) {
    const item = this.page.getByRole('treeitem', { name, exact: true });
    // A file that was written before VS Code began to watch the folder is not listed.
    await this.page.getByRole('treeitem').first().hover();
    if (!(await item.isVisible()))
      await this.page.getByRole('button', { name: 'Refresh Explorer' }).click();
    await item.dblclick();
    await this.editor
      .locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`)
      .first()
      .waitFor();
  }

  /** Picks the entry of the open list that holds `text`. */
  async pick(text) {
    await this.page
      .locator('.quick-input-list .monaco-list-row', { hasText: text })
      .first()
      .click();
  }

  async command(title) {
    await this.keys.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title);
  }

  async closeEditors() {
    await this.command('File: Save All Files');
    await this.command('View: Close All Editors');
    await this.page.locator('.editor-instance').first().waitFor({ state: 'hidden' });
  }

  toast(text) {
    return this.page.locator('.notification-toast', { hasText: text }).first();
  }

  async notice(text) {
    await this.toast(text).waitFor();
  }

  async go(line, column) {
    await this.keys.press('Control+g');
    await this.page.locator('.quick-input-box input').fill(`:${line}:${column}`);
    await this.keys.press('Enter');
    await this.cursorAt(`Ln ${line}, Col ${column}`);
  }

  async cursorAt(text) {
    await this.page.locator('[id="status.editor.selection"]', { hasText: text }).waitFor();
  }

  /** Types over the `length` characters at a place. */
  async replace(line, column, length, text) {
    await this.go(line, column);
    for (let count = 0; count < length; ++count) await this.keys.press('Shift+ArrowRight');
    await this.keys.type(text);
    await this.keys.press('Escape');
  }

  async verdict(text) {
    await this.status.filter({ hasText: onScreen(`FileCheck: ${text}`) }).waitFor();
    await this.status.locator('.codicon-sync').waitFor({ state: 'hidden' });
  }

  line(text, editor = this.editor) {
    return editor.locator('.view-line', { hasText: onScreen(text) });
  }

  /** Does something again and again until it has the effect of showing `locator`. */
  async repeatUntil(locator, action) {
    for (let tries = patience / 3000; ; --tries) {
      await action();
      try {
        return await locator.waitFor({ timeout: 3000 });
      } catch (error) {
        if (tries <= 1) throw error;
      }
    }
  }

  /** Asks for the hover at a place until it holds `text`: a provider may still be starting. */
  async hover(line, column, text) {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: onScreen(text) });
    await this.repeatUntil(hover, async () => {
      await this.go(line, column);
      await this.keys.press('Control+k');
      await this.keys.press('Control+i');
    });
  }

  async rename(line, column, name) {
    await this.go(line, column);
    await this.keys.press('F2');
    await this.page.locator('.rename-box input:focus').fill(name);
    await this.keys.press('Enter');
  }

  /** Waits for the number of ticks and crosses in the active editor's gutter. */
  async gutterShows(expected) {
    const count = (marks) => {
      const icons = marks.map((mark) => getComputedStyle(mark).backgroundImage);
      const of = (name) => icons.filter((icon) => icon.includes(`${name}.svg`)).length;
      return { passed: of('passed'), failed: of('failed') };
    };
    await this.until(this.editor.locator('.glyph-margin-widgets > div'), count, expected);
  }

  /** Waits until just these lines of an editor have a mark in one of the extension's colours. */
  async marked(editor, colour, lines) {
    const find = ([root], colour) => {
      const sample = root.appendChild(document.createElement('div'));
      sample.style.backgroundColor = `var(--vscode-filecheck-${colour})`;
      const wanted = getComputedStyle(sample).backgroundColor;
      sample.remove();
      const tops = [...root.querySelectorAll('.view-overlays .cdr, .view-line span')]
        .filter((mark) => getComputedStyle(mark).backgroundColor === wanted)
        .map((mark) => mark.getBoundingClientRect().top);
      return [...root.querySelectorAll('.line-numbers')]
        .filter((n) => tops.some((top) => Math.abs(top - n.getBoundingClientRect().top) < 5))
        .map((number) => Number(number.textContent))
        .sort((a, b) => a - b);
    };
    await editor.locator('.view-line').first().waitFor();
    await this.until(editor.locator('.monaco-editor').first(), find, lines, colour);
  }

  /** Waits until `probe`, run in the page on the locator's elements, gives `expected`. */
  async until(locator, probe, expected, argument) {
    const deadline = Date.now() + patience;
    let found;
    do {
      found = await locator.evaluateAll(probe, argument);
      if (JSON.stringify(found) === JSON.stringify(expected)) return;
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    } while (Date.now() < deadline);
    throw new Error(`Expected ${JSON.stringify(expected)}, found ${JSON.stringify(found)}`);
  }
}
