// Asks whether a test would notice a bug. The findings arrive as diagnostics.
import * as vscode from 'vscode';
import type { Review } from './protocol';
import type { Server } from './server';

export async function review(server: Server, uri: string, against?: string): Promise<void> {
  const result = (await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Reviewing the test' },
    () => server.execute('filecheck.review', { uri, against }),
  )) as Review | undefined;
  if (!result) return;
  const { findings, comparisons } = result;
  const count = findings === 1 ? '1 finding' : `${findings || 'no'} findings`;
  void vscode.window.showInformationMessage(`The review has ${count}.`);
  for (const { name, before, after } of comparisons) {
    const sides = [before, after].map((side) => vscode.Uri.parse(side));
    await vscode.commands.executeCommand('vscode.diff', ...sides, name, { preview: false });
  }
}

export async function reviewAgainstBuild(server: Server, uri: string): Promise<void> {
  const [folder] =
    (await vscode.window.showOpenDialog({
      title: 'The build or tool folder to compare with',
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (folder) await review(server, uri, folder.fsPath);
}
