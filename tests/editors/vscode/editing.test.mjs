// The main job, in a file shared with clangd.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const code = new Workbench();
before(() => code.start());
after(() => code.stop());

test('a file without directives starts no server', async () => {
  await code.open('plain.c');
  await code.hover(2, 6, 'int negate(int number)');
  const programs = code.server.programs();
  assert.ok(programs.some((name) => name.startsWith('clangd')));
  assert.ok(!programs.includes('filecheck-lsp'));
});

test('a diagnostic and its gutter mark come and go while typing', async () => {
  await code.open('twice.c');
  await code.verdict('pass');
  assert.ok(code.server.programs().includes('filecheck-lsp'));
  await code.gutterShows({ passed: 7, failed: 0 });

  await code.replace(12, 17, 3, 'br');
  await code.editor.locator('.squiggly-error').waitFor();
  await code.verdict('fail');
  await code.gutterShows({ passed: 6, failed: 1 });

  await code.replace(12, 17, 2, 'ret');
  await code.editor.locator('.squiggly-error').waitFor({ state: 'detached' });
  await code.verdict('pass');
  await code.gutterShows({ passed: 7, failed: 0 });
});

test('hover shows a bound value, and clangd still answers in code', async () => {
  await code.hover(9, 49, '%value.addr');
  await code.hover(13, 7, 'long twice(long value)');
});

test('a use goes to its definition', async () => {
  await code.go(12, 31);
  await code.keys.press('F12');
  await code.cursorAt('Ln 11, Col 19');
});

test('rename crosses prefixes, and leaves code to clangd', async () => {
  await code.rename(9, 49, 'HOME');
  await code.line('[[HOME').nth(3).waitFor();
  assert.equal(await code.line('SLOT').count(), 0);
  await code.rename(13, 7, 'doubled');
  await code.line('long doubled(').waitFor();
  await code.verdict('fail');
  await code.rename(13, 7, 'twice');
  await code.verdict('pass');
});

test('repair updates a check from the output, once the changed claim is confirmed', async () => {
  await code.replace(13, 41, 1, '7');
  await code.verdict('fail');
  await code.command('FileCheck: Repair Failing Checks');
  const preview = code.page.locator('.bulk-edit-panel');
  await preview.locator('input[type=checkbox]').first().check();
  await preview.getByRole('button', { name: 'Apply' }).click();
  await code.line('[[OLD]], 7').waitFor();
  await code.verdict('pass');
});

test('completion offers the coming line of the output', async () => {
  await code.go(12, 35);
  await code.keys.type('\n// CHECK-NEXT: ');
  await code.keys.press('Control+Space');
  await code.page.locator('.suggest-widget .monaco-list-row', { hasText: /^\s*}/ }).first().click();
  await code.line('CHECK-NEXT: }').waitFor();
  await code.gutterShows({ passed: 8, failed: 0 });
});

test('an .ll test works with no extension for its language', async () => {
  await code.open('fold.ll');
  await code.verdict('pass');
  await code.hover(6, 31, '%product');
  await code.go(10, 1);
  await code.keys.press('Control+/');
  await code.line('; }').waitFor();
});

test('a file joins the server when its first directive is typed', async () => {
  await code.open('plain.c');
  await code.status.waitFor({ state: 'hidden' });
  await code.replace(3, 1, 0, '// RUN: echo a | FileCheck %s');
  await code.status.waitFor();
});
