// One run from the Testing view.
import * as vscode from 'vscode';
import { toRange } from './output_marks';
import type { TestResult } from './protocol';
import type { Server } from './server';
import { childrenOf, type TestTree } from './test_tree';

/**
 * The view slows down with every item, so a run adds only so many. Past that, a test in a folder
 * that was never unfolded gives its result to the folder.
 */
const maxNewItems = { passing: 1000, failing: 5000 };

const blocks = {
  untrusted: 'This test is not in a trusted folder.',
  'script-edited': 'Its RUN lines were edited. Open it, and save it by hand or use Run Test.',
};

function isFailing({ verdict }: TestResult): boolean {
  return verdict !== 'pass' && verdict !== 'xfail' && verdict !== 'unsupported';
}

function messagesOf({ uri, blocked, errors }: TestResult): vscode.TestMessage[] {
  if (blocked) return [new vscode.TestMessage(blocks[blocked])];
  return errors.map(({ range, message }) => {
    const shown = new vscode.TestMessage(message);
    shown.location = new vscode.Location(vscode.Uri.parse(uri), toRange(range));
    return shown;
  });
}

function report(run: vscode.TestRun, item: vscode.TestItem, result: TestResult): void {
  const { verdict, milliseconds } = result;
  if (verdict === 'unsupported') run.skipped(item);
  else if (!isFailing(result)) run.passed(item, milliseconds);
  else if (verdict === 'fail' || verdict === 'xpass')
    run.failed(item, messagesOf(result), milliseconds);
  else run.errored(item, messagesOf(result), milliseconds);
}

export async function runTests(
  server: Server,
  tree: TestTree,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  const run = tree.controller.createTestRun(request);
  const included = request.include ?? childrenOf(tree.controller.items);
  const excluded = request.exclude ?? [];
  const enqueue = (item: vscode.TestItem): void => {
    if (excluded.includes(item)) return;
    if (!item.canResolveChildren) run.enqueued(item);
    item.children.forEach(enqueue);
  };
  included.forEach(enqueue);

  const counts = new Map<string, number>();
  const newItems = { passing: 0, failing: 0 };
  const summarized = new Set<string>();
  const onResult = (result: TestResult): void => {
    counts.set(result.verdict, (counts.get(result.verdict) ?? 0) + 1);
    const path = vscode.Uri.parse(result.uri).fsPath;
    const kind = isFailing(result) ? 'failing' : 'passing';
    if (kind === 'failing') {
      const line = (result.errors[0]?.range.start.line ?? 0) + 1;
      const name = vscode.workspace.asRelativePath(path).replace(/\p{Cc}/gu, '?');
      run.appendOutput(`${result.verdict}: ${name}:${line}\r\n`);
    }
    const item = tree.nearestItem(path);
    if (!item) return;
    if (item.id === path || newItems[kind]++ < maxNewItems[kind]) {
      report(run, tree.addTest(item, path), result);
    } else if (!summarized.has(result.verdict + item.id)) {
      summarized.add(result.verdict + item.id);
      report(run, item, { ...result, milliseconds: undefined });
    }
  };

  const uriOf = ({ id }: vscode.TestItem): string => vscode.Uri.file(id).toString();
  try {
    await server.runTests(included.map(uriOf), excluded.map(uriOf), onResult, token);
  } catch (error) {
    if (!token.isCancellationRequested)
      for (const item of included) run.errored(item, new vscode.TestMessage(String(error)));
  }
  const summary = Array.from(counts, ([verdict, count]) => `${count} ${verdict}`).join(', ');
  run.appendOutput(`FileCheck: ${summary || 'no test was run'}\r\n`);
  run.end();
}
