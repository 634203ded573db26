// Keeps files without directives away from the server.
//
// A document selector cannot look at a file's text, so messages are filtered on their way out.
import {
  DidOpenTextDocumentNotification,
  type LanguageClient,
  type Middleware,
} from 'vscode-languageclient/node';
import { gainedDirective, holdsDirective, isOutput } from './documents';

export function testsOnly(client: () => LanguageClient): Middleware {
  const admitted = new Set<string>();
  const passes = (params: unknown): boolean => {
    const uri = (params as { textDocument?: { uri: string } } | undefined)?.textDocument?.uri;
    return uri === undefined || admitted.has(uri);
  };

  return {
    async didOpen(document, next) {
      if (!isOutput(document) && !holdsDirective(document)) return;
      admitted.add(document.uri.toString());
      await next(document);
    },
    async didChange(event, next) {
      const uri = event.document.uri.toString();
      if (admitted.has(uri)) return next(event);
      if (!gainedDirective(event)) return;
      const didOpen = client().getFeature(DidOpenTextDocumentNotification.method);
      await didOpen.getProvider(event.document)?.send(event.document);
    },
    async didClose(document, next) {
      if (admitted.delete(document.uri.toString())) await next(document);
    },
    async willSave(event, next) {
      if (admitted.has(event.document.uri.toString())) await next(event);
    },
    async didSave(document, next) {
      if (admitted.has(document.uri.toString())) await next(document);
    },
    // Every request about a document allows null for an answer.
    sendRequest: (type, params, token, next) =>
      passes(params) ? next(type, params, token) : Promise.resolve(null as never),
  };
}
