// The commands of the palette, the editor's title and the status bar's menu.
import * as vscode from 'vscode';
import { type CodeAction, CodeActionRequest } from 'vscode-languageclient/node';
import { editorsOf } from './documents';
import type { OutputView } from './output_view';
import { review, reviewAgainstBuild } from './review';
import type { Server, Target } from './server';
import { verdictIcon } from './status_bar';

function atCursor(uri: string): Target {
  return { uri, position: editorsOf(uri)[0]?.selection.active };
}

async function pickCall(server: Server, output: OutputView, uri: string): Promise<void> {
  const items = (await server.calls(uri)).map(({ call, name, prefixes, verdict, stale }) => ({
    call,
    label: `${verdictIcon(verdict)} ${name}`,
    description: prefixes.join(', ') + (stale ? ' (stale)' : ''),
  }));
  const choice = await vscode.window.showQuickPick(items, {
    placeHolder: 'Show the output that a FileCheck call reads',
    matchOnDescription: true,
  });
  if (choice) await output.show({ uri, call: choice.call });
}

async function repair(uri: string): Promise<void> {
  const viewColumn = editorsOf(uri)[0]?.viewColumn;
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn });
  await vscode.commands.executeCommand('editor.action.sourceAction', {
    kind: 'source.fixAll.filecheck',
    apply: 'first',
  });
}

/** VS Code offers no code actions in a read-only file, so the output's one action is a command. */
async function writeChecks(server: Server, uri: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const test = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (!editor) return;
  const { version } = test;
  const actions = await server.request(CodeActionRequest.type, {
    textDocument: { uri: editor.document.uri.toString() },
    range: { start: editor.selection.start, end: editor.selection.end },
    context: { diagnostics: [], only: ['refactor.rewrite'], triggerKind: 1 },
  });
  const action = actions?.[0] as CodeAction | undefined;
  if (action?.disabled) void vscode.window.showInformationMessage(action.disabled.reason);
  else if (action?.edit && test.version === version) await server.applyEdit(action.edit);
}

async function showMenu(server: Server, uri: string): Promise<void> {
  const untrusted = server.status(uri)?.blocked === 'untrusted';
  const choice = await vscode.window.showQuickPick(
    [
      ...(untrusted ? [{ label: '$(shield) Trust This Folder', command: 'trustFolder' }] : []),
      { label: '$(play) Run Test', command: 'runTest' },
      { label: '$(open-preview) Show Output', command: 'openOutput' },
      { label: '$(list-selection) Show Output of Call...', command: 'pickCall' },
      { label: '$(wand) Repair Failing Checks', command: 'repairChecks' },
      { label: '$(eye) Review Test', command: 'reviewTest' },
      { label: '$(pulse) Run Doctor', command: 'runDoctor' },
      { label: '$(output) Show Log', command: 'showLog' },
    ],
    { placeHolder: 'FileCheck' },
  );
  if (choice) await vscode.commands.executeCommand(`filecheck.${choice.command}`);
}

export function registerCommands(server: Server, output: OutputView): vscode.Disposable {
  const doctor = vscode.window.createOutputChannel('FileCheck Doctor');
  const onTest: Record<string, (uri: string) => Promise<unknown>> = {
    runTest: (uri) => server.execute('filecheck.run', { uri }),
    openOutput: (uri) => output.show(atCursor(uri)),
    copyForShell: (uri) => server.execute('filecheck.copyCommand', atCursor(uri)),
    copyForDebugger: (uri) =>
      server.execute('filecheck.copyCommand', { ...atCursor(uri), form: 'debugger' }),
    pickCall: (uri) => pickCall(server, output, uri),
    repairChecks: repair,
    reviewTest: (uri) => review(server, uri),
    reviewAgainstBuild: (uri) => reviewAgainstBuild(server, uri),
    trustFolder: (uri) => server.execute('filecheck.trust', { uri }),
    writeChecks: (uri) => writeChecks(server, uri),
    showMenu: (uri) => showMenu(server, uri),
    runDoctor: async (uri) => {
      doctor.replace(String(await server.execute('filecheck.doctor', { uri })));
      doctor.show(true);
    },
  };

  void vscode.commands.executeCommand('setContext', 'filecheck.started', true);
  return vscode.Disposable.from(
    doctor,
    vscode.commands.registerCommand('filecheck.showLog', () => server.log.show(true)),
    vscode.commands.registerCommand('filecheck.restartServer', () => server.restart()),
    ...Object.entries(onTest).map(([name, action]) =>
      vscode.commands.registerCommand(`filecheck.${name}`, async () => {
        const uri = output.activeTest();
        if (uri) await action(uri);
      }),
    ),
  );
}
