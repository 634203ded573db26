// The parts of the extension that need no editor.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';

function load(name) {
  const source = join(import.meta.dirname, '../../../editors/vscode/src', name);
  const { outputFiles } = buildSync({ entryPoints: [source], format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

test('a test is told by what it holds, whatever its name', async () => {
  const { isTest } = await load('detection.ts');
  const { tests, others } = JSON.parse(readFileSync(`${import.meta.dirname}/../detection.json`));
  const found = Object.entries({ ...tests, ...others })
    .filter(([name, text]) => isTest(name, text.split(/\r?\n/)))
    .map(([name]) => name);
  assert.deepEqual(found, Object.keys(tests));
});

test('a platform without a server is told where to get one', async () => {
  const { whyNoServer } = await load('platforms.ts');
  assert.equal(whyNoServer('linux-arm64', 'linux-arm64'), undefined);
  assert.match(whyNoServer('linux-x64', 'linux-arm64'), /Install filecheck-lsp-linux-arm64\.vsix/);
  assert.match(whyNoServer('linux-x64', 'darwin-arm64'), /none for darwin-arm64.*serverPath/);
  assert.match(whyNoServer('linux-x64', 'win32-x64'), /Windows.*WSL/);
});

test('suites are found by their configs, but not in builds or within each other', async (t) => {
  const { suitesIn } = await load('suites.ts');
  const root = mkdtempSync(join(tmpdir(), 'filecheck-suites-'));
  t.after(() => rmSync(root, { recursive: true }));
  for (const file of [
    ...['llvm/test/lit.cfg.py', 'llvm/test/Unit/lit.cfg.py', 'rt/test/asan/lit.cfg'],
    ...['build/CMakeCache.txt', 'build/test/lit.cfg', '.cache/lit.cfg', 'docs/index.md'],
  ]) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), '');
  }
  assert.deepEqual(await suitesIn(root), [`${root}/llvm/test`, `${root}/rt/test/asan`]);
  assert.deepEqual(await suitesIn(`${root}/docs`), []);
  mkdirSync(`${root}/llvm/test/CodeGen`);
  assert.deepEqual(await suitesIn(`${root}/llvm/test/CodeGen`), [`${root}/llvm/test/CodeGen`]);
});
