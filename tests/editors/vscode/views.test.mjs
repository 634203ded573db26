// Colours, the output beside the test, and settings.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const code = new Workbench();
before(() => code.start());
after(() => code.stop());

/** Waits until the word is a token of its own, and gives its colour. */
async function colourOf(line, word) {
  const token = code.line(line).getByText(word, { exact: true }).first();
  return token.evaluate((span) => getComputedStyle(span).color);
}

test('directives of any prefix are coloured, in C and in Rust comments', async () => {
  writeFileSync(code.path('test.rs'), '// X86: [[SLOT:%.+]] = alloca\n');
  for (const name of ['test.rs', 'twice.c']) {
    await code.open(name);
    const colours = new Set();
    for (const word of ['//', 'SLOT', '%.+', '[[']) colours.add(await colourOf('X86:', word));
    colours.add(await colourOf('X86:', 'X86:'));
    assert.equal(colours.size, 5);
  }
  assert.notEqual(await colourOf('| FileCheck', 'FileCheck'), await colourOf('| FileCheck', '//'));
});

test('the output opens for the call that reads the line, with its captures marked', async () => {
  await code.verdict('pass');
  await code.go(8, 20);
  await code.command('FileCheck: Show Output');
  await code.line('alloca i32', code.output).waitFor();
  await code.marked(code.output, 'captureBackground', [9, 11, 12]);
  await code.marked(code.output, 'matchBackground', [7, 9, 10, 11, 12, 13]);
});

test('each side follows the cursor of the other', async () => {
  await code.go(12, 20);
  await code.marked(code.output, 'currentLineBackground', [13]);
  await code.line('= load', code.output).click({ position: { x: 40, y: 5 } });
  const twice = code.page.locator('.editor-instance[data-mode-id="c"]');
  await code.marked(twice, 'currentLineBackground', [10]);
  await code.verdict('pass');
});

test('the lens of a RUN line shows its output in the same place', async () => {
  // VS Code drops a pending update of the lenses when their editor loses the focus.
  await code.keys.press('Control+1');
  const lenses = code.page.locator('.codelens-decoration a', { hasText: 'Show output' });
  await lenses.first().click();
  await code.line('alloca i64', code.output).waitFor();
  await lenses.last().click();
  await code.line('alloca i32', code.output).waitFor();
  assert.equal(await code.page.locator('.editor-group-container').count(), 2);
});

test('the picker changes the call, and the output follows edits to the code', async () => {
  await code.status.click();
  await code.pick('Show Output of Call');
  await code.pick('X64');
  await code.line('alloca i64', code.output).waitFor();
  await code.keys.press('Control+1');
  await code.replace(13, 41, 1, '7');
  await code.line('%0, 7', code.output).waitFor();
});

test('doctor reports, and the server restarts', async () => {
  await code.command('FileCheck: Run Doctor');
  await code.line('twice.c', code.page.locator('.part.panel')).first().waitFor();
  await code.keys.press('Control+j');
  await code.command('FileCheck: Restart Server');
  await code.output.waitFor({ state: 'detached' });
  await code.replace(13, 41, 1, '2');
  await code.verdict('pass');
});

test('a setting reaches the server, and so does its removal', async () => {
  writeFileSync(code.path('greet.test'), 'RUN: %greet | FileCheck %s\nCHECK: hello\n');
  await code.open('greet.test');
  await code.verdict('unresolved');
  code.setWorkspaceSettings({ 'filecheck.substitutions': { '%greet': 'echo hello' } });
  await code.verdict('pass');
  code.setWorkspaceSettings({});
  await code.verdict('unresolved');
});

test('the settings file has a schema', async () => {
  writeFileSync(code.path('.filecheck-lsp.json'), '{"timeoutSeconds": "soon"}\n');
  await code.open('.filecheck-lsp.json');
  await code.editor.locator('.squiggly-warning').waitFor();
  await code.hover(1, 5, 'How long one RUN command may take');
});
