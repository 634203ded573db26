// Shows a call's output beside its test, and keeps the two in step.
import * as vscode from 'vscode';
import type { Location } from 'vscode-languageclient/node';
import { coalesce } from './coalesce';
import { editorsOf, isOutput } from './documents';
import { matchesOn, OutputMarks, toRange } from './output_marks';
import { type Match, outputRequest } from './protocol';
import { normalized, type Server, type Target } from './server';

/** An output file on screen, and the test that reads it. */
interface Pair {
  test: string;
  call: number;
  matches: Match[];
}

export class OutputView implements vscode.Disposable {
  /** By the output's URI. */
  private pairs = new Map<string, Pair>();
  private following = false;
  private readonly marks = new OutputMarks();
  private readonly paired = new vscode.EventEmitter<void>();
  readonly onDidPair = this.paired.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const refresh = coalesce(() => this.refresh());
    this.subscriptions = vscode.Disposable.from(
      this.marks,
      this.paired,
      server.onDidChangeStatus(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      // VS Code reloads the file some time after the server has rewritten it.
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isOutput(document)) refresh();
      }),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        const pair = this.pairs.get(textEditor.document.uri.toString());
        if (pair) this.marks.drawMatches(textEditor, pair.matches);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === vscode.window.activeTextEditor) this.follow(textEditor, true);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The URI of the test in the active editor, or of the test whose output is there. */
  activeTest(): string | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    if (!uri) return undefined;
    return this.server.status(uri) ? uri : this.pairs.get(uri)?.test;
  }

  /** The server chooses the call where the target names none. */
  async show(target: Target): Promise<void> {
    const location = (await this.server.execute('filecheck.showOutput', {
      ...target,
      show: false,
    })) as Location | null;
    if (!location) {
      void vscode.window.showInformationMessage('There is no output yet. Run the test first.');
      return;
    }
    const earlier = vscode.window.visibleTextEditors.find(({ document }) => isOutput(document));
    const shown = await vscode.window.showTextDocument(vscode.Uri.parse(location.uri), {
      viewColumn: earlier?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: true,
    });
    reveal(shown, toRange(location.range));
  }

  private async matches(uri: string, call: number): Promise<Match[]> {
    return (
      (await this.server.request(outputRequest, { textDocument: { uri }, call }))?.matches ?? []
    );
  }

  /** Finds the test behind each visible output, however it was opened, and marks it anew. */
  private async refresh(): Promise<void> {
    const outputs = vscode.window.visibleTextEditors.filter(({ document }) => isOutput(document));
    if (outputs.length === 0 && this.pairs.size === 0) return;
    const pairs = new Map<string, Pair>();
    for (const test of this.server.tests()) {
      for (const { call, outputUri } of await this.server.calls(test)) {
        if (!outputUri || editorsOf(normalized(outputUri)).length === 0) continue;
        pairs.set(normalized(outputUri), { test, call, matches: await this.matches(test, call) });
      }
    }
    this.pairs = pairs;
    for (const output of outputs) {
      this.marks.drawMatches(output, pairs.get(output.document.uri.toString())?.matches ?? []);
    }
    if (vscode.window.activeTextEditor) this.follow(vscode.window.activeTextEditor, false);
    this.paired.fire();
  }

  /** Lights up, on the other side, what belongs to the line that the cursor is on. */
  private follow(editor: vscode.TextEditor, scroll: boolean): void {
    const uri = editor.document.uri.toString();
    const { line } = editor.selection.active;
    const counterparts = new Map<string, Match['range'][]>();
    for (const [output, { test, matches }] of this.pairs) {
      if (uri === test) {
        counterparts.set(
          output,
          matchesOn(matches, 'directive', line).map(({ range }) => range),
        );
      } else if (uri === output) {
        counterparts.set(
          test,
          matchesOn(matches, 'range', line).map(({ directive }) => directive),
        );
      }
    }
    if (counterparts.size === 0 && !this.following) return;
    this.following = counterparts.size > 0;
    for (const other of vscode.window.visibleTextEditors) {
      const ranges = counterparts.get(other.document.uri.toString()) ?? [];
      this.marks.drawCurrent(other, ranges);
      if (scroll && ranges[0]) reveal(other, toRange(ranges[0]));
    }
  }
}

function reveal(editor: vscode.TextEditor, range: vscode.Range): void {
  const lineStart = new vscode.Range(range.start.line, 0, range.start.line, 0);
  editor.revealRange(lineStart, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
