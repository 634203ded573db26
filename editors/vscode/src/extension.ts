// Entry point. Little is loaded, and no server is started, until a test is opened or listed.
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { gainedDirective, holdsDirective } from './documents';
import { adoptIfPlainText, followCommentStyle } from './fallback_language';
import type { Server } from './server';
import { suiteAbove, suitesIn } from './suites';
import { TestTree } from './test_tree';

let server: Promise<Server> | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const start = (): Promise<Server> =>
    (server ??= import('./features').then(({ startFeatures }) => startFeatures(context)));

  // The Testing view appears with its first controller, so a workspace without tests gets none.
  let tree: TestTree | undefined;
  const addSuite = (path: string): void => {
    if (!tree) context.subscriptions.push((tree = new TestTree(start)));
    tree.addSuite(path);
  };
  const findSuites = (folders: readonly vscode.WorkspaceFolder[] = []): void => {
    for (const { uri } of folders) void suitesIn(uri.fsPath).then((all) => all.forEach(addSuite));
  };

  const known = new WeakSet<vscode.TextDocument>();
  const onTest = async (document: vscode.TextDocument): Promise<void> => {
    known.add(document);
    void adoptIfPlainText(document);
    void start();
    const path = document.uri.fsPath;
    if (vscode.workspace.getWorkspaceFolder(document.uri) && !tree?.nearestItem(path))
      addSuite((await suiteAbove(dirname(path))) ?? dirname(path));
    // So that it can be run from the view without its folder being listed.
    const nearest = tree?.nearestItem(path);
    if (nearest && !path.includes('/Inputs/') && document.getText().includes('RUN:'))
      tree?.addTest(nearest, path);
  };
  const onOpen = (document: vscode.TextDocument): void => {
    if (!known.has(document) && holdsDirective(document)) void onTest(document);
  };
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (!known.has(event.document) && gainedDirective(event)) void onTest(event.document);
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => findSuites(added)),
    vscode.window.onDidChangeActiveTextEditor(followCommentStyle),
  );
  vscode.workspace.textDocuments.forEach(onOpen);
  findSuites(vscode.workspace.workspaceFolders);
  followCommentStyle();
}

export async function deactivate(): Promise<void> {
  await (await server)?.stop();
}
