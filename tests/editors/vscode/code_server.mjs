// Serves VS Code on the loopback address, with the packaged extension and clangd installed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildSync } from 'esbuild';

const here = import.meta.dirname;

const quietSettings = {
  'chat.disableAIFeatures': true,
  'editor.inlayHints.enabled': 'off',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

function installClangd(extensions) {
  const folder = join(extensions, 'clangd');
  buildSync({
    entryPoints: [join(here, 'clangd/extension.mjs')],
    outfile: join(folder, 'extension.js'),
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  cpSync(join(here, 'clangd/package.json'), join(folder, 'package.json'));
}

/** Returns the page's address, the copy of the fixtures that it opens, and a way to stop it all. */
export async function startCodeServer({ trusted, settings }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'filecheck-vscode-')));
  const project = join(scratch, 'tests');
  cpSync(join(here, '../fixtures'), project, { recursive: true });
  const marker = join(project, 'marker.test');
  writeFileSync(marker, readFileSync(marker, 'utf8').replace('@FOLDER@', project));
  mkdirSync(join(scratch, 'data/User'), { recursive: true });
  writeFileSync(
    join(scratch, 'data/User/settings.json'),
    JSON.stringify({ ...quietSettings, ...settings }),
  );
  writeFileSync(join(scratch, 'config.yaml'), 'bind-addr: 127.0.0.1:0\nauth: none\n');

  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', TMPDIR: scratch };
  for (const kind of ['CACHE', 'CONFIG', 'DATA']) env[`XDG_${kind}_HOME`] = join(scratch, kind);
  const flags = [
    ...['--config', join(scratch, 'config.yaml'), '--user-data-dir', join(scratch, 'data')],
    ...['--extensions-dir', join(scratch, 'extensions')],
    ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
  ];
  installClangd(join(scratch, 'extensions'));
  const vsix = join(here, '../../../build/filecheck-lsp.vsix');
  execFileSync('code-server', [...flags, '--install-extension', vsix], { env });

  if (trusted) flags.push('--disable-workspace-trust');
  const server = spawn('code-server', flags, { env, detached: true, stdio: ['ignore', 'pipe', 2] });
  const closed = once(server, 'close');
  const kill = () => process.kill(-server.pid, 'SIGKILL');
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await closed;
    rmSync(scratch, { recursive: true, maxRetries: 5 });
  };

  const programs = () =>
    execFileSync('ps', ['-o', 'comm=', '-s', `${server.pid}`], { encoding: 'utf8' }).split('\n');

  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (!address) continue;
    server.stdout.resume();
    return { url: `${address}/?folder=${project}`, project, programs, stop };
  }
  throw new Error('code-server ended without listening');
}
