// Draws what matched in an output, and the pair of lines that the cursor is on.
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import type { Match } from './protocol';

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function style(
  color: string,
  options?: vscode.DecorationRenderOptions,
): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor(`filecheck.${color}`),
    ...options,
  });
}

export class OutputMarks implements vscode.Disposable {
  private readonly matched = style('matchBackground');
  private readonly failed = style('failedMatchBackground');
  private readonly captured = style('captureBackground', { borderRadius: '3px' });
  private readonly current = style('currentLineBackground', {
    isWholeLine: true,
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
  });

  dispose(): void {
    vscode.Disposable.from(this.matched, this.failed, this.captured, this.current).dispose();
  }

  drawMatches(output: vscode.TextEditor, matches: Match[]): void {
    const ranges = (failed: boolean): vscode.Range[] =>
      matches.filter((match) => match.failed === failed).map(({ range }) => toRange(range));
    output.setDecorations(this.matched, ranges(false));
    output.setDecorations(this.failed, ranges(true));
    output.setDecorations(
      this.captured,
      matches.flatMap(({ captures }) =>
        captures.map(({ name, range }) => ({
          range: toRange(range),
          hoverMessage: new vscode.MarkdownString().appendText(`Captured as [[${name}]]`),
        })),
      ),
    );
  }

  drawCurrent(editor: vscode.TextEditor, ranges: Range[]): void {
    editor.setDecorations(this.current, ranges.map(toRange));
  }
}
