// Nothing runs until the user says so.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, watch } from 'node:fs';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const code = new Workbench();
const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 100 };
before(() => code.start({ trusted: false, settings }));
after(() => code.stop());

test('Restricted Mode navigates but runs nothing, whatever the workspace sets', async () => {
  code.setWorkspaceSettings({ 'filecheck.trustedFolders': [code.path('.')] });
  await code.open('marker.test');
  await code.verdict('not run (untrusted)');
  await code.go(5, 17);
  await code.keys.press('F12');
  await code.cursorAt('Ln 4, Col 12');
  assert.ok(!existsSync(code.path('first.marker')));
});

test('in Restricted Mode, each way to run the test opens Workspace Trust', async () => {
  for (const ask of [
    () => code.editor.getByText('Trust this folder to run').first().click(),
    () => code.page.getByRole('button', { name: 'Run Test', exact: true }).click(),
    async () => {
      await code.go(1, 5);
      await code.keys.press('Control+.');
      await code.page.locator('.action-widget', { hasText: 'Trust this folder' }).waitFor();
      await code.keys.press('Enter');
    },
  ]) {
    // A click is lost if the lenses are being refreshed.
    const header = code.page.locator('.workspace-trust-header');
    await code.repeatUntil(header, async () => (await header.isVisible()) || ask());
    await code.page.locator('.monaco-modal-editor-block .codicon-close:visible').first().click();
    await code.page.locator('.workspace-trust-header').waitFor({ state: 'hidden' });
  }
  assert.ok(!existsSync(code.path('first.marker')));
});

test('trusting the workspace runs the test', async () => {
  await code.status.click();
  await code.pick('Trust This Folder');
  await code.page
    .locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await code.page.locator('.workspace-trust-header', { hasText: 'You trust' }).waitFor();
  await code.page.locator('.monaco-modal-editor-block .codicon-close:visible').first().click();
  await code.verdict('pass');
  assert.ok(existsSync(code.path('first.marker')));
});

test('an edited RUN line runs after Ctrl+S, but not after an auto-save', async () => {
  const changes = watch(code.path('marker.test')).unref();
  await code.replace(2, 14, 5, 'second');
  while (!readFileSync(code.path('marker.test'), 'utf8').includes('second'))
    await once(changes, 'change', { signal: AbortSignal.timeout(60_000) });
  changes.close();
  await code.hover(5, 17, 'hello');
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();
  assert.ok(!existsSync(code.path('second.marker')));
  // VS Code ignores the key while the auto-save is still finishing.
  await code.repeatUntil(code.status.filter({ hasText: /pass\s*$/ }), () =>
    code.keys.press('Control+s'),
  );
  assert.ok(existsSync(code.path('second.marker')));
});

test('Run Test runs an edited RUN line', async () => {
  await code.replace(2, 14, 6, 'third');
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();
  await code.page.getByRole('button', { name: 'Run Test', exact: true }).click();
  await code.status.filter({ hasText: /pass\s*$/ }).waitFor();
  assert.ok(existsSync(code.path('third.marker')));
});
