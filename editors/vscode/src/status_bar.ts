// The active test's verdict, and whether it is up to date.
import * as vscode from 'vscode';
import type { OutputView } from './output_view';
import type { Status, Verdict } from './protocol';
import type { Server } from './server';

const verdicts: Record<Verdict, { icon: string; label: string; meaning: string }> = {
  pass: { icon: 'pass', label: 'pass', meaning: 'The test passes.' },
  fail: { icon: 'error', label: 'fail', meaning: 'The test fails.' },
  xfail: { icon: 'pass', label: 'expected failure', meaning: 'The test fails, as XFAIL says.' },
  xpass: { icon: 'error', label: 'unexpected pass', meaning: 'The test passes despite XFAIL.' },
  unsupported: {
    icon: 'circle-slash',
    label: 'unsupported',
    meaning: 'A REQUIRES or UNSUPPORTED line rules the test out here.',
  },
  unresolved: {
    icon: 'question',
    label: 'unresolved',
    meaning: 'The RUN lines cannot be run. Doctor says why.',
  },
  'not-run': { icon: 'circle-large-outline', label: 'not run', meaning: 'The test has not run.' },
};

const blocks: Record<NonNullable<Status['blocked']>, { note: string; meaning: string }> = {
  untrusted: { note: 'untrusted', meaning: 'RUN lines run only in a trusted folder.' },
  'script-edited': {
    note: 'save to run',
    meaning: 'Edited RUN lines run when you save by hand, or run the test.',
  },
};

const stale = { note: 'stale', meaning: 'The output is from older code, RUN lines or tools.' };
const provisional = {
  note: 'provisional',
  meaning: 'Only the edited function has been compiled so far.',
};

export function verdictIcon(verdict: Verdict): string {
  return `$(${verdicts[verdict].icon})`;
}

export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    'verdict',
    vscode.StatusBarAlignment.Left,
  );
  private readonly subscriptions: vscode.Disposable;
  private shown = false;

  constructor(
    private readonly server: Server,
    private readonly output: OutputView,
  ) {
    this.item.name = 'FileCheck';
    this.item.command = 'filecheck.showMenu';
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChangeStatus(() => this.draw()),
      output.onDidPair(() => this.draw()),
      vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(): void {
    const uri = this.output.activeTest();
    const status = uri ? this.server.status(uri) : undefined;
    if (this.shown !== (status !== undefined)) {
      this.shown = !this.shown;
      void vscode.commands.executeCommand('setContext', 'filecheck.inTest', this.shown);
    }
    if (!status) {
      this.item.hide();
      return;
    }

    const { label, meaning } = verdicts[status.verdict];
    const age = status.provisional ? provisional : status.stale ? stale : undefined;
    const caveat = status.blocked ? blocks[status.blocked] : age;
    const running = status.state === 'running';
    const icon = running ? '$(sync~spin)' : verdictIcon(status.verdict);
    const text = running && status.verdict === 'not-run' ? 'running' : label;
    this.item.text = `${icon} FileCheck: ${text}${caveat ? ` (${caveat.note})` : ''}`;
    this.item.tooltip = caveat ? `${meaning} ${caveat.meaning}` : meaning;
    const failing = status.verdict === 'fail' || status.verdict === 'xpass';
    this.item.backgroundColor = failing
      ? new vscode.ThemeColor('statusBarItem.errorBackground')
      : undefined;
    this.item.show();
  }
}
