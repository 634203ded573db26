// VS Code opens a definition in the group that it was asked from. From an output, that would put a
// second copy of the test over it, so the jump is moved to the copy that is already on screen.
import * as vscode from 'vscode';
import { editorsOf, isOutput } from './documents';

function tabOf(uri: string, column?: vscode.ViewColumn): vscode.Tab | undefined {
  return vscode.window.tabGroups.all
    .find(({ viewColumn }) => viewColumn === column)
    ?.tabs.find(({ input }) => input instanceof vscode.TabInputText && String(input.uri) === uri);
}

async function moveJump(copy: vscode.TextEditor, output: vscode.TextDocument): Promise<void> {
  const { document, viewColumn } = copy;
  const uri = document.uri.toString();
  const original = editorsOf(uri).find((editor) => editor.viewColumn !== viewColumn);
  if (!original) return;
  await vscode.window.showTextDocument(document, original.viewColumn);
  // Only by now has the copy reported where the jump put its cursor.
  const { selection } = copy;
  await vscode.window.showTextDocument(output, { viewColumn, preserveFocus: true });
  const tab = tabOf(uri, viewColumn);
  if (tab) await vscode.window.tabGroups.close(tab, true);
  await vscode.window.showTextDocument(document, { viewColumn: original.viewColumn, selection });
}

/** `testOf` gives the URI of the test that reads an output. */
export function keepSingleCopy(testOf: (output: string) => string | undefined): vscode.Disposable {
  let from: { output: vscode.TextDocument; column?: vscode.ViewColumn; test: string } | undefined;
  return vscode.window.onDidChangeActiveTextEditor((editor) => {
    if (!editor) return;
    const { document, viewColumn: column } = editor;
    const uri = document.uri.toString();
    if (from?.test === uri && from.column === column) void moveJump(editor, from.output);
    const test = isOutput(document) ? testOf(uri) : undefined;
    from = test && !tabOf(test, column) ? { output: document, column, test } : undefined;
  });
}
