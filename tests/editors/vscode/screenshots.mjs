// Usage: node screenshots.mjs FOLDER
// Photographs each view of the packaged extension in a dark and a light theme, to be looked at.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Workbench } from './workbench.mjs';

async function photograph(code, theme) {
  const shoot = (view) =>
    code.page.screenshot({ path: join(process.argv[2], `${view}-${theme}.png`) });
  rmSync(code.path('older'), { recursive: true });
  await code.open('twice.c');
  await code.verdict('pass');
  await code.command('Focus on Test Explorer View');
  await code.page.locator('.test-explorer .monaco-tl-twistie.collapsed').click();
  await code.page.locator('.test-explorer').getByText('fold.ll').waitFor();
  await code.command('Test: Run All Tests');
  await code.page.locator('.test-explorer [aria-label^="weak.ll (Passed)"]').waitFor();
  await code.keys.press('Control+1');
  await code.command('FileCheck: Show Output');
  await code.marked(code.output, 'captureBackground', [9, 11, 12]);
  await code.page.mouse.move(0, 0);
  await code.hover(10, 55, '%value.addr');
  await shoot('hover');

  await code.replace(13, 41, 1, '3');
  await code.line('%0, 3', code.output).waitFor();
  await code.verdict('fail');
  await code.editor.getByText('Run (failed)').nth(1).waitFor();
  await code.command('Test: Rerun Last Run');
  await code.page.locator('.test-explorer [aria-label^="twice.c (Failed)"]').waitFor();
  await code.page.locator('.test-explorer .codicon-loading').first().waitFor({ state: 'hidden' });
  await code.keys.press('Control+1');
  await code.keys.press('F8');
  await code.editor.locator('.marker-widget', { hasText: 'expected' }).waitFor();
  await code.marked(code.output, 'currentLineBackground', [12]);
  await code.editor.getByText('%value.addr').first().waitFor();
  await shoot('failure');
  await code.keys.press('Escape');

  await code.replace(1, 34, 0, '-linux');
  await code.status.click();
  await code.page.locator('.quick-input-list', { hasText: 'Run Test' }).waitFor();
  await shoot('menu');
  await code.pick('Show Output of Call');
  await code.page.locator('.quick-input-list', { hasText: 'X64' }).waitFor();
  await shoot('calls');
  await code.keys.press('Escape');

  await code.command('FileCheck: Run Doctor');
  await code.line('twice.c', code.page.locator('.part.panel')).first().waitFor();
  await shoot('doctor');
}

for (const [theme, name] of Object.entries({ dark: 'Dark Modern', light: 'Light Modern' })) {
  const code = new Workbench();
  try {
    await code.start({
      settings: {
        'workbench.colorTheme': name,
        'breadcrumbs.enabled': false,
        'editor.hover.above': false,
        'editor.inlayHints.enabled': 'on',
        'editor.lightbulb.enabled': 'off',
        'editor.scrollBeyondLastLine': false,
        'testing.automaticallyOpenPeekView': 'never',
        'testing.automaticallyOpenTestResults': 'neverOpen',
        'workbench.activityBar.location': 'hidden',
        'filecheck.toolPaths': ['/usr/lib/llvm-22/bin'],
      },
      view: { viewport: { width: 1800, height: 540 }, deviceScaleFactor: 1.5 },
    });
    await photograph(code, theme);
  } finally {
    await code.stop();
  }
}
