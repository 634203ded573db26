// Replace All in the Search view opens and saves files, and none of that is the user's consent.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Workbench } from './workbench.mjs';

const code = new Workbench();
const settings = { 'editor.codeActionsOnSave': { 'source.fixAll': 'explicit' } };
before(() => code.start({ settings }));
after(() => code.stop());

const saved = (name) => readFileSync(code.path(name), 'utf8');

test('Replace All runs neither a held RUN line nor a closed test', async () => {
  writeFileSync(code.path('closed.test'), saved('marker.test').replace('first', 'closed'));
  await code.open('marker.test');
  await code.verdict('pass');
  await code.replace(2, 14, 5, 'half');
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();

  await code.keys.press('Control+Shift+h');
  await code.page.locator('.search-view .search-container textarea').fill('Each harness');
  await code.page.locator('.search-view .replace-container textarea').fill('Every harness');
  await code.repeatUntil(code.page.getByText('2 results in 2 files'), () =>
    code.page.locator('.search-view .search-container textarea').press('Enter'),
  );
  await code.page.locator('.search-view .replace-container .codicon-search-replace-all').click();
  await code.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Replace' }).click();
  const changes = watch(code.path('.')).unref();
  while (!['marker.test', 'closed.test'].every((name) => saved(name).includes('Every')))
    await once(changes, 'change', { signal: AbortSignal.timeout(60_000) });
  changes.close();

  // The server takes messages in order, so this run starts after any that Replace All caused.
  await code.line('touch half').click();
  await code.hover(5, 17, 'hello');
  await code.status.filter({ hasText: /save\sto\srun/ }).waitFor();
  await code.replace(2, 14, 4, 'wholes');
  await code.keys.press('Backspace');
  await code.keys.press('Control+s');
  await code.status.filter({ hasText: /pass\s*$/ }).waitFor();
  const ran = ['half', 'closed', 'whole'].filter((name) => existsSync(code.path(`${name}.marker`)));
  assert.deepEqual(ran, ['whole']);
});

test('a closed test runs once it is shown', async () => {
  await code.keys.press('Control+Shift+e');
  await code.open('closed.test');
  await code.verdict('pass');
  assert.ok(existsSync(code.path('closed.marker')));
});

test('source.fixAll on save leaves a failing check as it is', async () => {
  await code.replace(4, 10, 0, 'hello 3 ');
  await code.replace(3, 18, 0, ' 4 hi');
  await code.keys.press('Control+s');
  await code.status.filter({ hasText: /fail\s*$/ }).waitFor();
  await code.replace(6, 1, 0, 'again');
  await code.keys.press('Control+s');
  await code.page.locator('.tab.active.dirty').waitFor({ state: 'hidden' });
  assert.match(saved('closed.test'), /CHECK: hello 3 [^]*again/);
});
