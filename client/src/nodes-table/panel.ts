import { commands, Disposable, env, Uri, ViewColumn, type WebviewPanel, window, workspace } from 'vscode';
import { isDeepStrictEqual } from 'node:util';
import type { LanguageClient } from 'vscode-languageclient/node';
import { GetNodeLoads, type NodeLoad, type NodeSummary } from '../../../server/src/protocol';
import { Reading } from '../cluster/reading';
import type { ClusterSession } from '../cluster/session';
import { pageHtml } from '../webview-page';
import { headingOf } from './heading';
import type { Action, PageMessage, Update } from './messages';
import { skewReference } from './skew';

const VIEW_TYPE = 'leadline.nodesTable';
const BATCH_MS = 100;

const BODY = `<header>
<h1 id="source"></h1>
<span id="count" role="status"></span>
<input id="filter" type="search" placeholder="Filter by any cell, or label=value" aria-label="Filter nodes" spellcheck="false">
<label id="grouping"><input id="grouped" type="checkbox">Group by subnet</label>
<span id="more" aria-hidden="true">More columns →</span>
</header>
<div id="problem" hidden><p id="explanation" role="alert"></p><div id="actions"></div></div>
<ul id="unknown" aria-label="Unknown"></ul>
<div id="grid" role="grid" tabindex="0" aria-label="Nodes" aria-readonly="true" aria-describedby="detail" hidden></div>
<footer hidden><p id="detail"></p><p id="reference"></p></footer>`;

/** Keeps one page in step with the session, sending only the nodes that changed. */
class NodesTable {
  /** What the page holds. Undefined until its script has started. */
  private sent?: Map<string, NodeSummary>;
  private sentLoads: Update['loads'] = {};
  private readonly loads: Reading<{ loads: Record<string, NodeLoad> }>;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly panel: WebviewPanel,
    client: LanguageClient,
    private readonly session: ClusterSession,
    extensionUri: Uri,
  ) {
    const { webview } = panel;
    this.loads = new Reading(session, {
      ask: () => client.sendRequest(GetNodeLoads),
      isVisible: () => panel.visible,
      onChange: () => this.sendSoon(),
    });
    this.loads.catchUp();
    const listeners = Disposable.from(
      this.loads,
      panel.onDidChangeViewState(() => this.loads.catchUp()),
      webview.onDidReceiveMessage((message: PageMessage) => this.receive(message)),
      session.onDidChangeState(() => this.sendSoon()),
      session.onDidChangeNodes(() => this.sendSoon()),
      session.onDidChangeTime(() => this.sendSoon()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      clearTimeout(this.timer);
      this.sent = undefined;
    });
    const localResourceRoots = ['dist', 'media'].map((folder) => Uri.joinPath(extensionUri, folder));
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots };
    const page = { styles: ['media/nodes-table.css'], script: 'dist/nodes-table.js', body: BODY };
    webview.html = pageHtml(webview, extensionUri, page);
  }

  async act(action: Action): Promise<void> {
    const actions: Record<Action, () => Thenable<unknown>> = {
      connect: () => this.session.connect(),
      retry: () => this.session.refresh(),
      switchContext: () => commands.executeCommand('leadline.switchContext'),
      openDump: () => commands.executeCommand('leadline.openDump'),
      trust: () => commands.executeCommand('workbench.trust.manage'),
    };
    await actions[action]();
    // A connection that waits for trust changes no state.
    this.sendSoon();
  }

  private async receive(message: PageMessage): Promise<void> {
    if (message.type === 'copy') return env.clipboard.writeText(message.text);
    if (message.type === 'act') return this.act(message.action);
    this.sent = new Map();
    this.send();
  }

  private sendSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.send();
    }, BATCH_MS);
  }

  private send(): void {
    const { sent } = this;
    if (!sent) return;
    const { state, nodes, isOpen } = this.session;
    const heading = headingOf(state, isOpen && !workspace.isTrusted);
    // While the nodes are current, bars that are not would pass for current too.
    const { own, error } = this.loads;
    const loads = (!error && own?.loads) || {};
    if (error && !heading.isStale)
      heading.unknown = [...heading.unknown, `Requested CPU and memory are unknown. ${error}`];
    const changed = [...nodes.values()].filter(
      (node) => sent.get(node.name) !== node || !isDeepStrictEqual(loads[node.name], this.sentLoads[node.name]),
    );
    this.sentLoads = loads;
    const update: Update = {
      heading,
      loads: Object.fromEntries(changed.map(({ name }) => [name, loads[name]])),
      reference: skewReference(state.serverVersion, nodes.values()),
      changes: {
        reset: sent.size === 0,
        changed,
        removed: [...sent.keys()].filter((name) => !nodes.has(name)),
      },
    };
    this.sent = new Map(nodes);
    this.panel.title = `Nodes${state.label ? `: ${state.label}` : ''}${state.phase === 'stale' ? ' (stale)' : ''}`;
    void this.panel.webview.postMessage(update);
  }
}

export function registerNodesTable(client: LanguageClient, session: ClusterSession, extensionUri: Uri): Disposable[] {
  let table: NodesTable | undefined;

  function adopt(panel: WebviewPanel): NodesTable {
    panel.onDidDispose(() => (table = undefined));
    return (table = new NodesTable(panel, client, session, extensionUri));
  }

  async function open(): Promise<void> {
    table?.panel.reveal();
    const shown =
      table ??
      adopt(window.createWebviewPanel(VIEW_TYPE, 'Nodes', ViewColumn.Active, { retainContextWhenHidden: true }));
    if (!session.isOpen) await shown.act('connect');
  }

  return [
    commands.registerCommand('leadline.openNodesTable', open),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      // Does not connect: that can start a login, which nobody asked for by reloading the window.
      deserializeWebviewPanel: async (panel) => void (table ? panel.dispose() : adopt(panel)),
    }),
  ];
}
