// Starts the real clangd, as any C extension would.
import { LanguageClient } from 'vscode-languageclient/node';

let client;

export function activate() {
  client = new LanguageClient('clangd', { command: 'clangd' }, { documentSelector: ['c'] });
  return client.start();
}

export function deactivate() {
  return client.stop();
}
