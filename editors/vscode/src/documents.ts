// Tells tests from other files, without the server.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';

/** For tests in a language that no installed extension defines. */
export const fallbackLanguage = 'filecheck';
export const outputLanguage = 'filecheck-output';

const languages = [
  ...['c', 'cpp', 'cuda-cpp', 'objective-c', 'objective-cpp', 'hlsl', 'rust', 'swift'],
  ...['llvm', 'mlir', 'tablegen', fallbackLanguage, outputLanguage],
];

/** Other extensions name these languages in many ways, so they go by file name. */
const extensions = 'll,mlir,mir,td,pdll,sil,s,S,asm,test,inc,cl,hip,fir,f90,F90';

export const selector = [
  ...languages.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ scheme, language }))),
  { scheme: 'file', pattern: `**/*.{${extensions}}` },
];

const directive = new RegExp(
  [
    /\b(RUN|CHECK[\w-]*(\{LITERAL\})?):/,
    /\w-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)(\{LITERAL\})?:/,
    /(\/\/|;|#) *[A-Z][\w-]*: .*(\[\[|\{\{)/,
  ]
    .map((alternative) => alternative.source)
    .join('|'),
);

export function isOutput(document: vscode.TextDocument): boolean {
  return document.languageId === outputLanguage;
}

/** Whether the document, or the given part of it, makes it worth the server's time. */
export function holdsDirective(document: vscode.TextDocument, range?: vscode.Range): boolean {
  return (
    !isOutput(document) &&
    vscode.languages.match(selector, document) > 0 &&
    directive.test(document.getText(range))
  );
}

/** Looks at the edited lines only, so that typing in a large file stays free. */
export function gainedDirective(event: vscode.TextDocumentChangeEvent): boolean {
  const [change, ...others] = event.contentChanges;
  if (!change) return false;
  if (others.length > 0) return holdsDirective(event.document);
  const first = change.range.start.line;
  const lines = new vscode.Range(first, 0, first + change.text.split('\n').length, 0);
  return holdsDirective(event.document, lines);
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
