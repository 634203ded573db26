// The server's extensions to LSP. docs/protocol.md defines them.
import {
  type Location,
  NotificationType,
  ProgressType,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
} from 'vscode-languageclient/node';

export type Verdict =
  'pass' | 'fail' | 'xfail' | 'xpass' | 'unsupported' | 'unresolved' | 'not-run';

export interface Status {
  uri: string;
  version: number;
  state: 'running' | 'idle';
  verdict: Verdict;
  stale: boolean;
  provisional?: true;
  isTest: boolean;
  blocked?: 'untrusted' | 'script-edited';
}

export interface Call {
  call: number;
  name: string;
  location: Location;
  prefixes: string[];
  verdict: 'pass' | 'fail' | 'not-run';
  outputUri?: string;
  stale: boolean;
}

export interface Match {
  range: Range;
  failed: boolean;
  captures: { name: string; range: Range }[];
}

export interface Review {
  findings: number;
  comparisons: { name: string; before: string; after: string }[];
}

export interface Listing {
  folders: string[];
  tests: string[];
}

export interface TestResult {
  uri: string;
  verdict: Verdict;
  blocked?: Status['blocked'];
  milliseconds?: number;
  errors: { range: Range; message: string }[];
}

interface DocumentParams {
  textDocument: TextDocumentIdentifier;
}

export const statusNotification = new NotificationType<Status>('filecheck/status');

export const visibleNotification = new NotificationType<{ uris: string[] }>(
  'filecheck/visibleDocuments',
);

export const copyNotification = new NotificationType<{ text: string }>('filecheck/copy');

export const callsRequest = new RequestType<
  DocumentParams,
  { version: number; calls: Call[] } | null,
  void
>('filecheck/calls');

export const outputRequest = new RequestType<
  DocumentParams & { call: number; range: Range },
  { version: number; matches: Match[] } | null,
  void
>('filecheck/output');

export const marksRequest = new RequestType<
  DocumentParams & { range: Range },
  { version: number; passed: number[]; failed: number[] } | null,
  void
>('filecheck/marks');

export const testsRequest = new RequestType<{ uri: string }, Listing | null, void>(
  'filecheck/tests',
);

export const runTestsRequest = new RequestType<
  { uris: string[]; exclude: string[]; partialResultToken: string },
  TestResult[],
  void
>('filecheck/runTests');

export const testResultsProgress = new ProgressType<TestResult[]>();
