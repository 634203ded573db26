// Tells tests from other files, without the server.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { isDirective, isTest, linesToSearch } from './detection';

/** For tests in a language that no installed extension defines. */
export const fallbackLanguage = 'filecheck';
export const outputLanguage = 'filecheck-output';

/** A test may have any name and language, so `testsOnly` picks them out by their text. */
export const selector = [{ scheme: 'file' }, { scheme: 'untitled' }];

export function isOutput(document: vscode.TextDocument): boolean {
  return document.languageId === outputLanguage;
}

function* linesOf(document: vscode.TextDocument, first: number, count: number): Iterable<string> {
  const end = Math.min(first + count, document.lineCount);
  for (let line = first; line < end; ++line) yield document.lineAt(line).text;
}

/** Whether the document is worth the server's time. */
export function holdsDirective(document: vscode.TextDocument): boolean {
  return (
    !isOutput(document) &&
    vscode.languages.match(selector, document) > 0 &&
    isTest(document.fileName, linesOf(document, 0, linesToSearch))
  );
}

/** Looks at the edited lines first, so that typing in a large file stays free. */
export function gainedDirective(event: vscode.TextDocumentChangeEvent): boolean {
  const [change, ...others] = event.contentChanges;
  if (!change) return false;
  const edited = linesOf(event.document, change.range.start.line, change.text.split('\n').length);
  return (others.length > 0 || [...edited].some(isDirective)) && holdsDirective(event.document);
}

export function editorsOf(uri: string): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri);
}

/** The lines on screen and a margin for scrolling: large tests have too many to mark them all. */
export function linesInView(editor: vscode.TextEditor): Range {
  const margin = 200;
  const first = editor.visibleRanges.at(0)?.start.line ?? 0;
  const last = editor.visibleRanges.at(-1)?.end.line ?? 0;
  return {
    start: { line: Math.max(first - margin, 0), character: 0 },
    end: { line: last + margin, character: 0 },
  };
}
