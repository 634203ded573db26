// Lets the server put a RUN line's command on the clipboard, which LSP has no message for.
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { copyNotification } from './protocol';

export function offerClipboard(client: LanguageClient): void {
  client.registerFeature({
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { filecheck: { clipboard: true } };
    },
    initialize: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  });
  client.onNotification(copyNotification, async ({ text }) => {
    await vscode.env.clipboard.writeText(text);
    vscode.window.setStatusBarMessage('Copied the command', 5000);
  });
}
