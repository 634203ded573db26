// Gives colours and comment toggling to tests that VS Code would show as plain text.
//
// The language claims no file names: that could take them from an extension that knows them better.
import * as vscode from 'vscode';
import { fallbackLanguage } from './documents';

/** Call it once for a document: the user's own choice of plain text must stand. */
export async function adoptIfPlainText(test: vscode.TextDocument): Promise<void> {
  if (test.languageId !== 'plaintext') return;
  await vscode.languages.setTextDocumentLanguage(test, fallbackLanguage);
  followCommentStyle();
}

let commentStyle: vscode.Disposable | undefined;

/** The one language stands for several, so its comment marker is that of the active test. */
export function followCommentStyle(): void {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== fallbackLanguage) return;
  const lineComment = /^[ \t]*(\/\/|;|#) *[A-Z][\w-]*:/m.exec(document.getText())?.[1] ?? '#';
  commentStyle?.dispose();
  commentStyle = vscode.languages.setLanguageConfiguration(fallbackLanguage, {
    comments: { lineComment },
  });
}
