// One run from the Testing view.
import * as vscode from 'vscode';
import { toRange } from './output_marks';
import type { TestResult } from './protocol';
import type { Server } from './server';
import { childrenOf, type TestTree } from './test_tree';

/**
 * Each result costs VS Code more than the one before, so a run shows only so many passing tests, and
 * as many failing ones. The others give their results to their folders.
 */
const maxShown = 500;

/** How long a run waits for saves. One that fails is not reported to extensions. */
const saveMilliseconds = 15_000;

/** Tests that show a failure, which only a result of their own can clear. */
const failed = new WeakSet<vscode.TestItem>();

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

function lineFor(path: string, { verdict, errors }: TestResult): string {
  const name = vscode.workspace.asRelativePath(path).replace(/\p{Cc}/gu, '?');
  return `${verdict}: ${name}:${(errors[0]?.range.start.line ?? 0) + 1}\r\n`;
}

/** VS Code starts to save only after it has asked for the run, which would read the old texts. */
async function savesBeforeTest(): Promise<void> {
  const isSaved = (): boolean =>
    vscode.workspace.textDocuments.every(({ isDirty, uri }) => !isDirty || uri.scheme !== 'file');
  if (isSaved() || !vscode.workspace.getConfiguration('testing').get('saveBeforeTest')) return;
  let listener: vscode.Disposable | undefined;
  await new Promise<void>((resolve) => {
    listener = vscode.workspace.onDidSaveTextDocument(() => {
      if (isSaved()) resolve();
    });
    setTimeout(resolve, saveMilliseconds);
  });
  listener?.dispose();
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
  tree.controller.invalidateTestResults(included);
  for (const item of included.slice(0, maxShown)) if (!item.canResolveChildren) run.enqueued(item);

  const counts = new Map<string, number>();
  const shown = { passing: 0, failing: 0 };
  const summarized = new Set<string>();
  const unlisted: string[] = [];
  const onResult = (result: TestResult): void => {
    counts.set(result.verdict, (counts.get(result.verdict) ?? 0) + 1);
    const path = vscode.Uri.parse(result.uri).fsPath;
    const kind = isFailing(result) ? 'failing' : 'passing';
    const nearest = tree.nearestItem(path);
    if (!nearest) return;
    if (shown[kind]++ < maxShown || (kind === 'passing' && failed.has(nearest))) {
      const item = tree.addTest(nearest, path);
      if (kind === 'failing') failed.add(item);
      else failed.delete(item);
      report(run, item, result);
      return;
    }
    if (kind === 'failing') unlisted.push(lineFor(path, result));
    const folder = nearest.id === path ? nearest.parent : nearest;
    if (folder && !summarized.has(result.verdict + folder.id)) {
      summarized.add(result.verdict + folder.id);
      report(run, folder, { ...result, milliseconds: undefined });
    }
  };

  await savesBeforeTest();

  const uriOf = ({ id }: vscode.TestItem): string => vscode.Uri.file(id).toString();
  try {
    await server.runTests(included.map(uriOf), excluded.map(uriOf), onResult, token);
  } catch (error) {
    if (!token.isCancellationRequested)
      for (const item of included) run.errored(item, new vscode.TestMessage(String(error)));
  }
  const summary = Array.from(counts, ([verdict, count]) => `${count} ${verdict}`).join(', ');
  run.appendOutput(`${unlisted.join('')}FileCheck: ${summary || 'no test was run'}\r\n`);
  run.end();
}
