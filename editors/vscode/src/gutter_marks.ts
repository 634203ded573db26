// A tick or a cross beside each directive.
import * as vscode from 'vscode';
import { coalesce } from './coalesce';
import { linesInView } from './documents';
import { marksRequest } from './protocol';
import type { Server } from './server';
import { section } from './settings';

const kinds = ['passed', 'failed', 'passed-stale', 'failed-stale'] as const;
type Kind = (typeof kinds)[number];

export class GutterMarks implements vscode.Disposable {
  private readonly styles: Map<Kind, vscode.TextEditorDecorationType>;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    const style = (kind: Kind): vscode.TextEditorDecorationType =>
      vscode.window.createTextEditorDecorationType({
        gutterIconPath: vscode.Uri.joinPath(extension, 'icons', `${kind}.svg`),
        gutterIconSize: '14px',
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      });
    this.styles = new Map(kinds.map((kind) => [kind, style(kind)]));

    const refresh = coalesce(async () => {
      await Promise.all(vscode.window.visibleTextEditors.map((editor) => this.draw(editor)));
    });
    this.subscriptions = vscode.Disposable.from(
      ...this.styles.values(),
      server.onDidChangeStatus(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (server.status(textEditor.document.uri.toString())) refresh();
      }),
      vscode.workspace.onDidChangeConfiguration(refresh),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async draw(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const uri = document.uri.toString();
    const status = this.server.status(uri);
    let lines: Partial<Record<Kind, number[]>> = {};
    if (status && vscode.workspace.getConfiguration(section, document).get('gutterMarks')) {
      const marks = await this.server.request(marksRequest, {
        textDocument: { uri },
        range: linesInView(editor),
      });
      if (marks?.version !== document.version) return;
      lines = status.stale ? { 'passed-stale': marks.passed, 'failed-stale': marks.failed } : marks;
    }
    for (const [kind, style] of this.styles) {
      const ranges = (lines[kind] ?? []).map((line) => new vscode.Range(line, 0, line, 0));
      editor.setDecorations(style, ranges);
    }
  }
}
