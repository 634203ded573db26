// Turns VS Code's settings and Workspace Trust into the server's settings.
import * as vscode from 'vscode';

export const section = 'filecheck';

/** The settings that only this extension reads. */
const editorSettings = new Set(['serverPath', 'gutterMarks', 'trace']);

function expand(path: string, scope?: vscode.Uri): string {
  const folder =
    (scope && vscode.workspace.getWorkspaceFolder(scope)) ?? vscode.workspace.workspaceFolders?.[0];
  return folder ? path.split('${workspaceFolder}').join(folder.uri.fsPath) : path;
}

export function chosenServer(): string | undefined {
  const path = vscode.workspace.getConfiguration(section).get<string>('serverPath');
  return path ? expand(path) : undefined;
}

export function serverSettings(scope?: vscode.Uri): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration(section, scope);
  const settings: Record<string, unknown> = {};
  // Defaults are left out, since they would hide what a project's .filecheck-lsp.json says.
  for (const key of Object.keys(configuration)) {
    const found = configuration.inspect(key);
    const chosen = found?.workspaceFolderValue ?? found?.workspaceValue ?? found?.globalValue;
    if (chosen !== undefined && !editorSettings.has(key)) settings[key] = configuration.get(key);
  }

  const expandText = (value: unknown): unknown =>
    typeof value === 'string' ? expand(value, scope) : value;
  if ('buildDir' in settings) settings.buildDir = expandText(settings.buildDir);
  if (Array.isArray(settings.toolPaths)) settings.toolPaths = settings.toolPaths.map(expandText);

  const workspace = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  settings.trustedFolders = [
    ...(configuration.inspect<string[]>('trustedFolders')?.globalValue ?? []),
    ...workspace.filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => uri.fsPath),
  ];
  return settings;
}

export function onDidChangeServerSettings(listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(section)) listener();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
    vscode.workspace.onDidChangeWorkspaceFolders(listener),
  );
}
