// Shows a call's output beside its test, and keeps the two in step.
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { ImplementationRequest, type Location } from 'vscode-languageclient/node';
import { coalesce } from './coalesce';
import { editorsOf, isOutput, linesInView } from './documents';
import { OutputMarks, toRange } from './output_marks';
import { outputRequest } from './protocol';
import { normalized, type Server, type Target } from './server';
import { keepSingleCopy } from './single_copy';

/** The call that reads an output. */
interface Reader {
  test: string;
  call: number;
}

export class OutputView implements vscode.Disposable {
  /** By the URI of each output on screen. */
  private readers = new Map<string, Reader>();
  private readonly marks = new OutputMarks();
  private readonly paired = new vscode.EventEmitter<void>();
  readonly onDidPair = this.paired.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const refresh = coalesce(() => this.refresh());
    const follow = coalesce(() => this.follow(true));
    this.subscriptions = vscode.Disposable.from(
      this.marks,
      this.paired,
      keepSingleCopy((output) => this.readers.get(output)?.test),
      server.onDidChangeStatus(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      // VS Code reloads the file some time after the server has rewritten it.
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isOutput(document)) refresh();
      }),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (isOutput(textEditor.document)) refresh();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (this.readers.size > 0 && textEditor === vscode.window.activeTextEditor) follow();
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
    return this.server.status(uri) ? uri : this.readers.get(uri)?.test;
  }

  /** The server chooses the call where the target names none. */
  async show(target: Target): Promise<void> {
    const location = (await this.server.execute('filecheck.showOutput', {
      ...target,
      show: false,
    })) as Location | null;
    // The server has told the user why.
    if (!location) return;
    const earlier = vscode.window.visibleTextEditors.find(({ document }) => isOutput(document));
    const shown = await vscode.window.showTextDocument(vscode.Uri.parse(location.uri), {
      viewColumn: earlier?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: true,
    });
    reveal(shown, toRange(location.range));
  }

  /** Finds the test behind each visible output, however it was opened, and marks it anew. */
  private async refresh(): Promise<void> {
    await closeRemovedOutputs();
    const outputs = vscode.window.visibleTextEditors.filter(({ document }) => isOutput(document));
    if (outputs.length === 0 && this.readers.size === 0) return;
    const readers = new Map<string, Reader>();
    for (const test of this.server.tests()) {
      for (const { call, outputUri } of await this.server.calls(test)) {
        const output = outputUri && normalized(outputUri);
        if (output && editorsOf(output).length > 0) readers.set(output, { test, call });
      }
    }
    this.readers = readers;
    this.paired.fire();
    await Promise.all([...outputs.map((output) => this.mark(output)), this.follow(false)]);
  }

  private async mark(output: vscode.TextEditor): Promise<void> {
    const reader = this.readers.get(output.document.uri.toString());
    const answer =
      reader &&
      (await this.server.request(outputRequest, {
        textDocument: { uri: reader.test },
        call: reader.call,
        range: linesInView(output),
      }));
    this.marks.drawMatches(output, answer?.matches ?? []);
  }

  /** Lights up, on the other side, what belongs to the line that the cursor is on. */
  private async follow(scroll: boolean): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const places = editor ? await this.counterparts(editor) : [];
    for (const other of vscode.window.visibleTextEditors) {
      const uri = other.document.uri.toString();
      const ranges = places
        .filter((place) => normalized(place.uri) === uri)
        .map(({ range }) => range);
      this.marks.drawCurrent(other, ranges);
      if (scroll && ranges[0]) reveal(other, toRange(ranges[0]));
    }
  }

  private async counterparts({ document, selection }: vscode.TextEditor): Promise<Location[]> {
    const uri = document.uri.toString();
    const inTest = [...this.readers.values()].some(({ test }) => test === uri);
    if (!inTest && !this.readers.has(uri)) return [];
    // A directive runs to the end of its line, wherever it starts.
    const position = inTest ? document.lineAt(selection.active).range.end : selection.active;
    const places = await this.server.request(ImplementationRequest.type, {
      textDocument: { uri },
      position,
    });
    return (places ?? []) as Location[];
  }
}

/** The server removes an output when its test is closed, and all of them when it stops. */
async function closeRemovedOutputs(): Promise<void> {
  const removed = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input }) =>
        input instanceof vscode.TabInputText &&
        input.uri.path.endsWith('.filecheck-output') &&
        !existsSync(input.uri.fsPath),
    );
  if (removed.length > 0) await vscode.window.tabGroups.close(removed, true);
}

function reveal(editor: vscode.TextEditor, range: vscode.Range): void {
  const lineStart = new vscode.Range(range.start.line, 0, range.start.line, 0);
  editor.revealRange(lineStart, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
