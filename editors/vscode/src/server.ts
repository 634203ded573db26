// Owns the language client, and remembers the status of each open test.
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  type Position,
  type RequestType,
  RevealOutputChannelOn,
  ShowMessageRequest,
  State,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import { Attention } from './attention';
import { offerClipboard } from './clipboard';
import { selector } from './documents';
import { whyNoServer } from './platforms';
import {
  type Call,
  callsRequest,
  type Listing,
  runTestsRequest,
  type Status,
  statusNotification,
  type TestResult,
  testResultsProgress,
  testsRequest,
} from './protocol';
import { chosenServer, onDidChangeServerSettings, section, serverSettings } from './settings';
import { testsOnly } from './tests_only';

/** The argument of the server's commands. */
export interface Target {
  uri: string;
  call?: number;
  position?: Position;
  show?: boolean;
  against?: string;
  form?: 'shell' | 'debugger';
}

/** The server and VS Code may escape a URI differently. */
export function normalized(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}

/** What the extension's own server was built for. build.mjs fills it in. */
declare const SERVER_PLATFORM: string;

async function offerServerPath(problem: string): Promise<void> {
  if (await vscode.window.showErrorMessage(problem, 'Set Server Path')) {
    await vscode.commands.executeCommand('workbench.action.openSettings', `${section}.serverPath`);
  }
}

export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('FileCheck', { log: true });
  private readonly statuses = new Map<string, Status>();
  private readonly statusChanged = new vscode.EventEmitter<string>();
  /** Fires with the URI of a test that has new results, or has lost them. */
  readonly onDidChangeStatus = this.statusChanged.event;
  private readonly attention = new Attention(() => this.running());
  private readonly subscriptions: vscode.Disposable;
  private client?: LanguageClient;
  private started?: Promise<void>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly showOutput: (target: Target) => Promise<void>,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.log,
      this.statusChanged,
      this.attention,
      onDidChangeServerSettings(() => {
        void this.running()?.sendNotification(DidChangeConfigurationNotification.type, {
          settings: null,
        });
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(`${section}.serverPath`)) void this.restart();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.statuses.delete(uri.toString())),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  async restart(): Promise<void> {
    if (this.client) await this.stop();
    const chosen = chosenServer();
    const obstacle = !chosen && whyNoServer(SERVER_PLATFORM, `${process.platform}-${process.arch}`);
    if (obstacle) return offerServerPath(obstacle);
    const command =
      chosen ?? vscode.Uri.joinPath(this.context.extensionUri, 'out/bin/filecheck-lsp').fsPath;
    this.client = this.createClient(command);
    try {
      await (this.started = this.client.start());
    } catch {
      await offerServerPath(`FileCheck could not start ${command}.`);
    }
  }

  async stop(): Promise<void> {
    await this.running()?.stop();
  }

  /** Undefined for a document that is not a test. */
  status(uri: string): Status | undefined {
    const status = this.statuses.get(uri);
    return status?.isTest ? status : undefined;
  }

  tests(): string[] {
    return [...this.statuses.keys()].filter((uri) => this.status(uri));
  }

  async request<P, R, E>(type: RequestType<P, R | null, E>, params: P): Promise<R | null> {
    const client = this.running();
    if (!client) return null;
    try {
      return await client.sendRequest(type, params as never);
    } catch (error) {
      this.log.warn(`${type.method} failed: ${String(error)}`);
      return null;
    }
  }

  async calls(uri: string): Promise<Call[]> {
    return (await this.request(callsRequest, { textDocument: { uri } }))?.calls ?? [];
  }

  async testsIn(folder: vscode.Uri): Promise<Listing | null> {
    await this.started;
    return this.request(testsRequest, { uri: folder.toString() });
  }

  async runTests(
    uris: string[],
    exclude: string[],
    onResult: (result: TestResult) => void,
    token: vscode.CancellationToken,
  ): Promise<void> {
    await this.started;
    const client = this.running();
    if (!client) throw new Error('The FileCheck server is not running.');
    const partialResultToken = randomUUID();
    const listener = client.onProgress(testResultsProgress, partialResultToken, (results) =>
      results.forEach(onResult),
    );
    try {
      await client.sendRequest(runTestsRequest, { uris, exclude, partialResultToken }, token);
    } finally {
      listener.dispose();
    }
  }

  async applyEdit(edit: WorkspaceEdit): Promise<void> {
    const converted = await this.running()?.protocol2CodeConverter.asWorkspaceEdit(edit);
    if (converted) await vscode.workspace.applyEdit(converted);
  }

  async execute(command: string, target: Target): Promise<unknown> {
    const needsTrust =
      command === 'filecheck.trust' ||
      (command === 'filecheck.run' && this.status(normalized(target.uri))?.blocked === 'untrusted');
    if (needsTrust && !vscode.workspace.isTrusted)
      return vscode.commands.executeCommand('workbench.trust.manage');
    return this.running()?.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: [target],
    });
  }

  private running(): LanguageClient | undefined {
    return this.client?.state === State.Running ? this.client : undefined;
  }

  private createClient(command: string): LanguageClient {
    const client: LanguageClient = new LanguageClient(
      section,
      'FileCheck',
      { command, args: ['--stdio'] },
      {
        documentSelector: selector,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          ...testsOnly(() => client),
          sendNotification: this.attention.sendNotification,
          workspace: {
            // The library would push the section as it stands, defaults and all.
            didChangeConfiguration: () => Promise.resolve(),
            configuration: ({ items }) =>
              items.map(({ scopeUri }) =>
                serverSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined),
              ),
          },
          executeCommand: (name, args): unknown =>
            name === 'filecheck.showOutput'
              ? this.showOutput(args[0] as Target)
              : this.execute(name, args[0] as Target),
        },
      },
    );
    offerClipboard(client);
    client.onNotification(statusNotification, (status) => {
      const uri = normalized(status.uri);
      this.statuses.set(uri, status);
      this.statusChanged.fire(uri);
    });
    // The server's one question is about trust, and in Restricted Mode the user has answered it.
    client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) =>
      vscode.workspace.isTrusted
        ? ((await vscode.window.showWarningMessage(message, ...actions)) ?? null)
        : null,
    );
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Stopped) return;
      for (const uri of this.tests()) {
        this.statuses.delete(uri);
        this.statusChanged.fire(uri);
      }
    });
    return client;
  }
}
