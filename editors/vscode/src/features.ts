// Starts the server and the views on it.
import type * as vscode from 'vscode';
import { registerCommands } from './commands';
import { GutterMarks } from './gutter_marks';
import { OutputView } from './output_view';
import { Server } from './server';
import { StatusBar } from './status_bar';

export function startFeatures(context: vscode.ExtensionContext): Server {
  const server = new Server(context, (target) => output.show(target));
  const output: OutputView = new OutputView(server);
  context.subscriptions.push(
    server,
    output,
    new GutterMarks(server, context.extensionUri),
    new StatusBar(server, output),
    registerCommands(server, output),
  );
  void server.restart();
  return server;
}
