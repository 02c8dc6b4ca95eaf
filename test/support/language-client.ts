import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { dedent } from './fixture';
import { CHECKOUT, isolatedEnv } from './project';

export const eventually = (check, timeout = 50_000) => vi.waitFor(check, { timeout, interval: 20 });

/** The built server over stdio, for one test. By default the client has no capabilities at all. */
export async function startServer(
  folder,
  { capabilities = {}, options, env, folders = folder ? [folder] : null, settings } = {},
) {
  const child = spawn(process.execPath, [join(CHECKOUT, 'dist/server.js'), '--stdio'], {
    env: isolatedEnv(env),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const connection = createMessageConnection(child.stdout, child.stdin);
  const received = [];
  connection.onNotification((method, params) => void received.push({ method, params }));
  const progress = [];
  connection.onUnhandledProgress(({ value }) => void progress.push(value));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return method === 'workspace/configuration'
      ? params.items.map(({ scopeUri }) => settings?.(scopeUri) ?? null)
      : null;
  });
  connection.listen();
  onTestFinished(async () => {
    await connection.sendRequest('shutdown');
    await connection.sendNotification('exit');
    await exited;
    connection.dispose();
    expect(all('window/logMessage')).toEqual([]);
  });

  const uriOf = (name) => (/^[\w-]+:/.test(name) ? name : URI.file(join(folder, name)).toString());
  const documents = new Map();
  const all = (method) => received.filter((message) => message.method === method).map(({ params }) => params);
  const publications = (name) => all('textDocument/publishDiagnostics').filter(({ uri }) => uri === uriOf(name));
  const request = (method, ...params) => connection.sendRequest(method, ...params);
  const notify = (method, params) => connection.sendNotification(method, params);
  const documentOf = (uri) =>
    documents.get(uri) ?? TextDocument.create(uri, '', 0, readFileSync(URI.parse(uri).fsPath, 'utf8'));

  const workspaceFolders = folders?.map((path) => ({ uri: URI.file(path).toString(), name: path })) ?? null;
  const { capabilities: offered } = await request('initialize', {
    processId: null,
    rootUri: null,
    workspaceFolders,
    capabilities,
    initializationOptions: options,
  });
  await notify('initialized', {});

  const client = {
    offered,
    progress,
    uriOf,
    all,
    publications,
    request,
    notify,
    text: (name) => documentOf(uriOf(name)).getText(),
    indexed: () => request('workspace/symbol', { query: '\0' }),

    open(name, text = readFileSync(join(folder, name), 'utf8'), languageId = 'yaml') {
      const textDocument = { uri: uriOf(name), languageId, version: 1, text: dedent(text) };
      documents.set(uriOf(name), TextDocument.create(textDocument.uri, languageId, 1, textDocument.text));
      return notify('textDocument/didOpen', { textDocument });
    },

    close(name) {
      documents.delete(uriOf(name));
      return notify('textDocument/didClose', { textDocument: { uri: uriOf(name) } });
    },

    replace(name, before, text) {
      const document = documents.get(uriOf(name));
      const start = document.getText().indexOf(before);
      expect(start).toBeGreaterThanOrEqual(0);
      const contentChanges = [
        { range: { start: document.positionAt(start), end: document.positionAt(start + before.length) }, text },
      ];
      TextDocument.update(document, contentChanges, document.version + 1);
      return notify('textDocument/didChange', {
        textDocument: { uri: document.uri, version: document.version },
        contentChanges,
      });
    },

    /** `type` is 1 for created, 2 for changed and 3 for deleted. */
    touch: (name, type) => notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(name), type }] }),

    /** Waits until the latest diagnostics have exactly these rule ids, and returns them. */
    shows: (name, ...codes) =>
      eventually(() => {
        const diagnostics = publications(name).at(-1)?.diagnostics;
        expect(diagnostics?.map(({ code }) => code)).toEqual(codes);
        return diagnostics;
      }),

    /** A request at the first character of some text. */
    at(method, name, text, extra = {}) {
      const document = documentOf(uriOf(name));
      return request(method, {
        textDocument: { uri: document.uri },
        position: document.positionAt(document.getText().indexOf(text)),
        ...extra,
      });
    },

    actions: (name, range, only) =>
      request('textDocument/codeAction', {
        textDocument: { uri: uriOf(name) },
        range,
        context: { diagnostics: [], only },
      }),

    /** The text that an edit would leave in a file. */
    after(edit, name) {
      const edits =
        edit.changes?.[uriOf(name)] ??
        edit.documentChanges?.find(({ textDocument }) => textDocument.uri === uriOf(name))?.edits;
      return TextDocument.applyEdits(documentOf(uriOf(name)), edits ?? []);
    },

    state: () => all('leadline/cluster/state').at(-1),
    reaches: (phase, timeout) => eventually(() => (expect(client.state()?.phase).toBe(phase), client.state()), timeout),

    /** The node view, as a client would have built it. */
    nodes() {
      const nodes = new Map();
      for (const { reset, changed, removed } of all('leadline/cluster/nodes')) {
        if (reset) nodes.clear();
        removed.forEach((name) => nodes.delete(name));
        changed.forEach((node) => nodes.set(node.name, node));
      }
      return nodes;
    },
    listsNodes: (names, timeout) => eventually(() => expect([...client.nodes().keys()].sort()).toEqual(names), timeout),
  };
  return client;
}
