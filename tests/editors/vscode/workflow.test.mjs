// A day's work, from a new file to a run of its suite. Each test stands alone.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const code = new Workbench();
before(() => code.start());
afterEach(() => code.closeEditors());
after(() => code.stop());

function write(name, text) {
  mkdirSync(dirname(code.path(name)), { recursive: true });
  writeFileSync(code.path(name), text);
}

const greeting = (word) => `# RUN: echo hello | FileCheck %s\n# CHECK: ${word}\n`;

test('a test may have any name, and a manual that quotes one is left alone', async () => {
  for (const name of ['any.txt', 'any.yaml', 'any.md']) write(name, greeting('hello'));
  for (const name of ['any.txt', 'any.yaml']) {
    await code.open(name);
    await code.editor.getByText('Run (passed)').waitFor();
  }
  await code.open('any.md');
  await code.status.waitFor({ state: 'hidden' });
});

test('a new test gets its language, and Enter ends its RUN line', async () => {
  await code.open('fold.ll');
  await code.verdict('pass');
  write('new.ll', '');
  await code.open('new.ll');
  await code.keys.type('; RUN: echo a | FileCheck ');
  await code.page.locator('[id="status.editor.mode"]', { hasText: 'FileCheck Test' }).waitFor();
  const list = code.page.locator('.suggest-widget.visible .monaco-list-row', { hasText: '%s' });
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();
  await code.keys.type('%');
  await list.first().waitFor();
  await code.keys.type('s');
  await code.page.locator('.suggest-widget.visible').waitFor({ state: 'hidden' });
  await code.keys.press('Enter');
  await code.cursorAt('Ln 2, Col 1');
  await code.keys.press('Control+s');
  await code.verdict('fail');
});

test('the output leads back to the one copy of its test, and writes checks in it', async () => {
  await code.open('fold.ll');
  await code.verdict('pass');
  const fold = code.page.locator('.editor-instance[data-mode-id="filecheck"]');
  await code.command('FileCheck: Show Output');
  await code.marked(code.output, 'captureBackground', [5]);
  await code.line('ret i32', code.output).click({ position: { x: 40, y: 5 } });
  await code.keys.press('F12');
  await code.page.locator('.editor-group-container.active', { has: fold }).waitFor();
  await code.output.waitFor();
  await code.until(code.page.locator('.tab[data-resource-name="fold.ll"]'), (t) => t.length, 1);
  await code.cursorAt('Ln 6, Col 3');

  await code.line('}', code.output).click();
  await code.keys.press('Control+.');
  await fold.locator('.view-line', { hasText: /CHECK-NEXT:\s+}/ }).waitFor();
  // The new line makes the test run again, and until it has, that is the reason given.
  await code.repeatUntil(code.toast('checked already'), () =>
    code.page.getByRole('button', { name: 'Write Checks for These Lines' }).click(),
  );
});

test('repair and output say why there is none', async () => {
  write('moon.test', `# REQUIRES: moonlight\n${greeting('bye')}`);
  await code.open('moon.test');
  await code.verdict('unsupported');
  await code.command('FileCheck: Repair Failing Checks');
  await code.page.locator('.monaco-editor-overlaymessage', { hasText: 'moonlight' }).waitFor();
  await code.command('FileCheck: Show Output');
  await code.notice(/no output.*moonlight/);
});

test('the command of a RUN line goes to the clipboard', async () => {
  await code.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await code.open('fold.ll');
  await code.verdict('pass');
  await code.go(2, 9);
  await code.command('FileCheck: Copy This Command for a Debugger');
  await code.page.locator('.statusbar', { hasText: 'Copied the command' }).waitFor();
  const text = await code.page.evaluate(() => navigator.clipboard.readText());
  assert.match(text, /^\/.*\/opt -passes=instcombine -S \/.*fold\.ll$/);
});

test('a review gives diagnostics, and a diff with another build', async () => {
  await code.open('weak.ll');
  await code.verdict('pass');
  await code.command('FileCheck: Review Test');
  await code.notice('1 finding');
  await code.editor.locator('.squiggly-warning').waitFor();
  await code.command('FileCheck: Review Against a Build');
  await code.pick('older');
  await code.page.locator('.quick-input-list', { hasText: 'older' }).waitFor({ state: 'hidden' });
  await code.page.getByRole('button', { name: 'OK', exact: true }).click();
  await code.line('ret i32 12', code.page.locator('.monaco-diff-editor .modified')).waitFor();
});

test('a prefix is renamed in a check file whose tests are closed', async () => {
  write('shared.inc', '// OLD-LABEL: hello\n');
  write('user.test', 'RUN: echo hello | FileCheck %S/shared.inc --check-prefix=OLD\n');
  await code.open('shared.inc');
  await code.verdict('pass');
  await code.rename(1, 5, 'NEW');
  await code.line('NEW-LABEL').waitFor();
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();
  await code.repeatUntil(code.status.filter({ hasText: /pass\s*$/ }), () =>
    code.keys.press('Control+s'),
  );
  assert.match(readFileSync(code.path('user.test'), 'utf8'), /=NEW/);
});

test('the Testing view runs a folder, a file and the failed tests', async () => {
  write('suite/good.test', greeting('hello'));
  write('suite/deeper/bad.txt', greeting('goodbye'));
  write('suite/notes.txt', 'No test.\n');
  await code.open('fold.ll');
  await code.verdict('pass');
  await code.command('Focus on Test Explorer View');
  const row = (label) =>
    code.page.locator(`.test-explorer [role=treeitem][aria-label^="${label}"]`);
  const run = async (label) => {
    await row(label).hover();
    await row(label).getByRole('button', { name: 'Run Test' }).click();
  };
  const unfold = (label) => row(label).locator('.monaco-tl-twistie.collapsed').click();
  await unfold('tests');
  await run('suite');
  await row('suite (Failed)').waitFor();
  await unfold('suite');
  await unfold('deeper');
  await row('bad.txt (Failed)').click();
  await code.editor.locator('.test-output-peek', { hasText: 'not found' }).waitFor();
  await code.cursorAt('Ln 2');
  await row('good.test (Passed)').waitFor();
  assert.equal(await row('notes.txt').count(), 0);

  await code.keys.press('Escape');
  await code.keys.press('Control+1');
  await code.replace(2, 10, 'goodbye'.length, 'hello');
  write('suite/good.test', greeting('goodbye'));
  await code.command('Test: Rerun Failed Tests');
  await row('suite (Passed)').waitFor();
  await run('good.test');
  await row('good.test (Failed)').waitFor();
});
