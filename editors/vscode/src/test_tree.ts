// The suites in the Testing view. A folder is read only when it is unfolded.
import { basename, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import type { Server } from './server';

/** The names on the way from `folder` down to `path`, unless that is outside it. */
function namesBetween(folder: string, path: string): string[] | undefined {
  const names = relative(folder, path).split(sep).filter(Boolean);
  return names[0] === '..' ? undefined : names;
}

export function childrenOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(collection, ([, item]) => item);
}

/** The id of each item is its path. */
export class TestTree implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('filecheck', 'FileCheck');
  private readonly unfolded = new WeakSet<vscode.TestItem>();

  /** `server` starts the server, so it is called only once the user turns to the tests. */
  constructor(server: () => Promise<Server>) {
    this.controller.resolveHandler = async (folder) => {
      if (folder) await this.list(await server(), folder);
    };
    const refresh = async (items: vscode.TestItemCollection): Promise<void> => {
      for (const folder of childrenOf(items).filter((item) => this.unfolded.has(item))) {
        await this.list(await server(), folder);
        await refresh(folder.children);
      }
    };
    this.controller.refreshHandler = () => refresh(this.controller.items);
    this.controller.createRunProfile(
      'Run',
      vscode.TestRunProfileKind.Run,
      async (request, token) => {
        const { runTests } = await import('./test_run');
        await runTests(await server(), this, request, token);
      },
      true,
    );
  }

  dispose(): void {
    this.controller.dispose();
  }

  /** A suite within another is reached through the outer one. */
  addSuite(path: string): void {
    const suites = this.controller.items;
    if (this.nearestItem(path)) return;
    for (const { id } of childrenOf(suites)) if (namesBetween(path, id)) suites.delete(id);
    const label = vscode.workspace.asRelativePath(path);
    suites.add(this.createItem(path, true, label === path ? basename(path) : label));
  }

  /** The item of `path`, or else of the nearest folder above it that has one. */
  nearestItem(path: string): vscode.TestItem | undefined {
    let item = childrenOf(this.controller.items).find(({ id }) => namesBetween(id, path));
    for (const name of (item && namesBetween(item.id, path)) ?? []) {
      const child = item?.children.get(item.id + sep + name);
      if (!child) break;
      item = child;
    }
    return item;
  }

  /** Makes the item of a test somewhere under `folder`, and those of the folders on the way. */
  addTest(folder: vscode.TestItem, path: string): vscode.TestItem {
    let item = folder;
    for (const name of namesBetween(folder.id, path) ?? []) {
      const id = item.id + sep + name;
      const child = this.createItem(id, id !== path);
      item.children.add(child);
      item = child;
    }
    return item;
  }

  private createItem(path: string, isFolder: boolean, label = basename(path)): vscode.TestItem {
    // With a URI, VS Code would have a folder listed whenever a file under it is opened.
    const uri = isFolder ? undefined : vscode.Uri.file(path);
    const item = this.controller.createTestItem(path, label, uri);
    item.canResolveChildren = isFolder;
    item.sortText = `${isFolder ? 0 : 1}${item.label}`;
    return item;
  }

  private async list(server: Server, folder: vscode.TestItem): Promise<void> {
    const found = await server.testsIn(vscode.Uri.file(folder.id));
    folder.error = found ? undefined : 'The server did not list this folder. See its log.';
    if (!found) return;
    const child = (name: string, isFolder: boolean): vscode.TestItem => {
      const id = folder.id + sep + name;
      return folder.children.get(id) ?? this.createItem(id, isFolder);
    };
    folder.children.replace([
      ...found.folders.map((name) => child(name, true)),
      ...found.tests.map((name) => child(name, false)),
    ]);
    this.unfolded.add(folder);
  }
}
