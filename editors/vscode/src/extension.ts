// Entry point. Nothing more is loaded, and no server is started, until a test is opened.
import * as vscode from 'vscode';
import { gainedDirective, holdsDirective } from './documents';
import { adoptIfPlainText, followCommentStyle } from './fallback_language';
import type { Server } from './server';

let server: Promise<Server> | undefined;

async function start(context: vscode.ExtensionContext): Promise<Server> {
  const { startFeatures } = await import('./features');
  return startFeatures(context);
}

export function activate(context: vscode.ExtensionContext): void {
  const onTest = (document: vscode.TextDocument): void => {
    void adoptIfPlainText(document);
    server ??= start(context);
  };
  const onOpen = (document: vscode.TextDocument): void => {
    if (holdsDirective(document)) onTest(document);
  };
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (!server && gainedDirective(event)) onTest(event.document);
    }),
    vscode.window.onDidChangeActiveTextEditor(followCommentStyle),
  );
  vscode.workspace.textDocuments.forEach(onOpen);
  followCommentStyle();
}

export async function deactivate(): Promise<void> {
  await (await server)?.stop();
}
