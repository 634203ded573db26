// Owns the language client, and remembers the status of each open test.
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
} from 'vscode-languageclient/node';
import { Attention } from './attention';
import { selector } from './documents';
import { type Call, callsRequest, type Status, statusNotification } from './protocol';
import { onDidChangeServerSettings, section, serverPath, serverSettings } from './settings';
import { testsOnly } from './tests_only';

/** The argument of the server's commands. */
export interface Target {
  uri: string;
  call?: number;
  position?: Position;
  show?: boolean;
}

/** The server and VS Code may escape a URI differently. */
export function normalized(uri: string): string {
  return vscode.Uri.parse(uri).toString();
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
    await this.stop();
    const command = serverPath(this.context.extensionUri);
    this.client = this.createClient(command);
    try {
      await this.client.start();
    } catch {
      const choice = await vscode.window.showErrorMessage(
        `FileCheck could not start ${command}.`,
        'Set Server Path',
      );
      if (choice) {
        await vscode.commands.executeCommand(
          'workbench.action.openSettings',
          'filecheck.serverPath',
        );
      }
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

  async execute(command: string, target: Target): Promise<unknown> {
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
          executeCommand: (name, args, next): unknown =>
            name === 'filecheck.showOutput' ? this.showOutput(args[0] as Target) : next(name, args),
        },
      },
    );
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
