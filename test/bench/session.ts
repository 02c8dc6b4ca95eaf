import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver-protocol/node.js';
import {
  ClusterStateChanged,
  GetRenderedText,
  ListRenders,
  OpenCluster,
  SERVER_NODE_FLAGS,
  SetClusterChecks,
} from '../../server/src/protocol';
import { emptyCache } from './command';
import { residentMegabytes } from './measure';
import { deployments } from './workloads';

const BETWEEN_KEYS_MS = 40;
const PATIENCE_MS = 30_000;
/** Each typo is a new one, so that no cache has its answer. */
const TYPOS = 'xwvutrqplkjhgfdcba';

/** Node's arguments, as the extension gives them. */
export const OUR_SERVER = [...SERVER_NODE_FLAGS, 'dist/server.js'];

/** A language server with one open file, once that has its first finding. */
export async function openFile(...what) {
  const session = await openDocument(...what);
  return { ...session, startTime: await session.shows(1) };
}

/** A language server that has an empty cache, and has been sent one file. */
export async function openDocument(node, nodeArguments, folder, name, text, settings = {}) {
  emptyCache();
  const started = performance.now();
  const child = spawn(node, [...nodeArguments, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const uri = `${pathToFileURL(folder)}/${name}`;
  const events = new EventEmitter();
  const withFindings = new Set();
  let count = 0;
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    if (params.diagnostics.length > 0) withFindings.add(params.uri);
    if (params.uri === uri) count = params.diagnostics.length;
    events.emit(params.uri === uri ? 'edited' : 'other');
  });
  connection.onRequest('workspace/configuration', ({ items }) => items.map(({ section }) => settings[section] ?? {}));
  connection.onRequest(() => null);
  connection.listen();
  const until = async (isDone) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!isDone()) await once(events, 'edited', { signal });
  };

  const rootUri = String(pathToFileURL(folder));
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: 'bench' }],
    capabilities: { workspace: { configuration: true } },
  });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'yaml', version: 1, text },
  });

  const lines = text.split('\n');
  const positionOf = (part, occurrence) => {
    const line = lines.flatMap((each, index) => (each.includes(part) ? index : []))[occurrence];
    return { line, character: lines[line].indexOf(part) + part.length };
  };
  let version = 1;
  let typos = 0;
  return {
    /** The time from the start until the file has this many findings. */
    shows: (findings) => until(() => count >= findings).then(() => performance.now() - started),

    /** The time from the start until all that the file needs is rendered, and its findings are published. */
    async rendered() {
      const outputs = await connection.sendRequest(ListRenders.method, { uri });
      const texts = await Promise.all(outputs.map((output) => connection.sendRequest(GetRenderedText.method, output)));
      if (!texts.some(({ yaml }) => yaml)) throw new Error(`No build of ${name} was rendered.`);
      // The findings of an open file go out before the next answer.
      await connection.sendRequest(ListRenders.method, { uri });
      return performance.now() - started;
    },

    memory: () => residentMegabytes(child.pid),

    /**
     * Returns an edit that types over the last character of `part`, with a letter and back in turns. It ends only when the
     * number of findings has changed as it should, and gives the time to that.
     */
    toggle(part, { occurrence = 0, adds = false } = {}) {
      const end = positionOf(part, occurrence);
      const range = { start: { ...end, character: end.character - 1 }, end };
      let isChanged = false;
      return async () => {
        await sleep(BETWEEN_KEYS_MS);
        isChanged = !isChanged;
        const [before, start] = [count, performance.now()];
        const contentChanges = [{ range, text: isChanged ? TYPOS[typos++ % TYPOS.length] : part.at(-1) }];
        void connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version: ++version },
          contentChanges,
        });
        await until(() => (isChanged === adds ? count > before : count < before));
        return performance.now() - start;
      };
    },

    /** The time for the keys that may follow `part`. */
    async complete(part) {
      const start = performance.now();
      const answer = await connection.sendRequest('textDocument/completion', {
        textDocument: { uri },
        position: positionOf(part, 100),
      });
      if ((answer.items ?? answer).length === 0) throw new Error('Nothing was offered.');
      return performance.now() - start;
    },

    /** Turns cluster checks on, and waits until everything is read. */
    async connect(kubeconfig) {
      const ready = new Promise((resolve) =>
        connection.onNotification(ClusterStateChanged.method, ({ checks }) => checks?.phase === 'ready' && resolve()),
      );
      await connection.sendRequest(OpenCluster.method, { kubeconfig });
      await connection.sendRequest(SetClusterChecks.method, { enabled: true });
      await ready;
    },

    /** Until this many closed files have been given findings. */
    async checked(files) {
      while (withFindings.size <= files) await once(events, 'other');
      return performance.now() - started;
    },

    async stop() {
      connection.dispose();
      child.kill();
      await once(child, 'exit');
    },
  };
}

/** A file of Deployments whose first and last have a fault that a schema checker sees too. Each edit changes a finding for both. */
export async function openSession(node, nodeArguments, folder, lines, settings = {}) {
  const text = deployments(lines).replace(/replicas: 2([^]*)replicas: 2/, 'replicas: two$1replicas: two');
  const session = await openFile(node, nodeArguments, folder, 'edited/deployments.yaml', text, settings);
  const editHere = session.toggle('containerPort: 8080', { occurrence: 2, adds: true });
  return {
    ...session,
    wholeTime: await session.shows(2),
    /** For Leadline the template's label is typed over, and the finding is on the selector. The other has no such check. */
    edit: settings.yaml ? editHere : session.toggle('        app: app-1', { adds: true }),
    editHere,
  };
}
