// Tells the server what the user is looking at, and which saves are the user's own.
//
// VS Code opens documents that nobody sees, and calls a save manual whenever a command asks for it:
// Replace All in the Search view does both. Its API does not say where the keyboard's focus is, so
// a command's save is known by the edit that comes just before it.
import * as vscode from 'vscode';
import {
  DidOpenTextDocumentNotification,
  type LanguageClient,
  type Middleware,
  TextDocumentSaveReason,
  WillSaveTextDocumentNotification,
  type WillSaveTextDocumentParams,
} from 'vscode-languageclient/node';
import { visibleNotification } from './protocol';

/** How long a command may take between its last edit and its save, in milliseconds. */
const commandTime = 3000;

function visibleDocuments(): { uris: string[] } {
  return { uris: vscode.window.visibleTextEditors.map(({ document }) => document.uri.toString()) };
}

/** Deleting, pasting, undoing and redoing, which unlike typing are not put down to the keyboard. */
function isByHand({ contentChanges, reason }: vscode.TextDocumentChangeEvent): boolean {
  const cursors = vscode.window.activeTextEditor?.selections.map(({ active }) => active) ?? [];
  const isAtCursor = ({ range, text }: vscode.TextDocumentContentChangeEvent): boolean =>
    (range.isEmpty || text === '') && cursors.some((cursor) => range.contains(cursor));
  return reason !== undefined || contentChanges.every(isAtCursor);
}

export class Attention implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  /** The latest edit of the active editor that may be a command's, until it is saved. */
  private edited?: { uri: string; time: number };

  constructor(client: () => LanguageClient | undefined) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeVisibleTextEditors(() => {
        void client()?.sendNotification(visibleNotification, visibleDocuments());
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document === vscode.window.activeTextEditor?.document && !isByHand(event))
          this.edited = { uri: event.document.uri.toString(), time: performance.now() };
      }),
      vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
        const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
        if (kind === Keyboard || kind === Mouse) this.edited = undefined;
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  readonly sendNotification: Middleware['sendNotification'] = (type, next, params) => {
    const method = typeof type === 'string' ? type : type.method;
    // A server that has just started would take every open document to be visible.
    if (method === DidOpenTextDocumentNotification.method)
      void next(visibleNotification, visibleDocuments() as never);
    if (method === WillSaveTextDocumentNotification.method) {
      const save = params as WillSaveTextDocumentParams;
      if (!this.maySaveByHand(save.textDocument.uri))
        save.reason = TextDocumentSaveReason.AfterDelay;
    }
    return next(type, params);
  };

  private maySaveByHand(uri: string): boolean {
    if (uri !== vscode.window.activeTextEditor?.document.uri.toString()) return false;
    const edited = this.edited;
    this.edited = undefined;
    return edited?.uri !== uri || performance.now() - edited.time > commandTime;
  }
}
