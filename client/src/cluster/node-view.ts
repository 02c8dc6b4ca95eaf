import { commands, Disposable, EventEmitter, type FileDecoration, type TreeView, type Uri, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { counted } from '../plain-text';
import { listNodes, troubleOf } from './node-list';
import { NODE_ROW_SCHEME, NodeTree, TONE_COLORS } from './node-tree';
import { nodeRow, recoveryRows, type Row, viewMessage } from './rows';
import type { ClusterSession } from './session';

/** The Nodes view around the tree: its message, badges and filter. */
export class NodeView {
  private readonly tree: NodeTree;
  private readonly view: TreeView<Row>;
  private readonly badgesChanged = new EventEmitter<undefined>();
  private readonly registrations: Disposable;
  private filter = '';
  private hasBeenVisible = false;

  constructor(
    client: LanguageClient,
    private readonly session: ClusterSession,
  ) {
    this.tree = new NodeTree(client, session);
    this.view = window.createTreeView('leadline.nodes', { treeDataProvider: this.tree });
    this.registrations = Disposable.from(
      this.view,
      this.view.onDidChangeVisibility(() => this.connectOnFirstSight()),
      this.view.onDidExpandElement(({ element }) => this.tree.reloadDetails(element)),
      session.onDidChangeState(() => this.draw()),
      session.onDidChangeNodes(() => this.draw()),
      session.onDidInvalidate(() => this.tree.forgetDetails()),
      window.registerFileDecorationProvider({
        onDidChangeFileDecorations: this.badgesChanged.event,
        provideFileDecoration: (uri) => this.badgeFor(uri),
      }),
      commands.registerCommand('leadline.filterNodes', () => this.askForFilter()),
      commands.registerCommand('leadline.clearNodeFilter', () => this.setFilter('')),
    );
    this.connectOnFirstSight();
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private connectOnFirstSight(): void {
    if (this.hasBeenVisible || !this.view.visible) return;
    this.hasBeenVisible = true;
    if (!this.session.isOpen) void this.session.connect();
  }

  private draw(): void {
    const { state, nodes } = this.session;
    const isStale = state.phase === 'stale';
    const shown = listNodes(nodes.values(), this.filter);
    const troubled = [...nodes.values()].filter(troubleOf).length;

    this.tree.show(state.phase === 'failed' ? recoveryRows(state) : shown.map((node) => nodeRow(node, isStale)));
    this.view.message = viewMessage(state, nodes.size, shown.length, this.filter);
    this.view.badge = { value: troubled, tooltip: `${counted(troubled, 'node')} in trouble` };
    this.badgesChanged.fire(undefined);
    void commands.executeCommand('setContext', 'leadline.clusterOpen', state.phase !== 'closed');
    void commands.executeCommand('setContext', 'leadline.hasNodes', nodes.size > 0);
  }

  private badgeFor({ scheme, query }: Uri): FileDecoration | undefined {
    const node = scheme === NODE_ROW_SCHEME ? this.session.nodes.get(query) : undefined;
    if (!node || node.findings.length === 0) return undefined;
    const { length } = node.findings;
    const trouble = troubleOf(node);
    // A badge holds two characters.
    return {
      badge: length > 9 ? '9+' : String(length),
      tooltip: counted(length, 'finding'),
      color: trouble && TONE_COLORS[trouble],
    };
  }

  private async askForFilter(): Promise<void> {
    const before = this.filter;
    const answer = await window.showInputBox({
      title: 'Filter nodes',
      prompt: 'Part of a name, an address or a label (key=value). Every word must match.',
      value: before,
      // Filters as the user types.
      validateInput: (text) => void this.setFilter(text),
    });
    this.setFilter(answer ?? before);
  }

  private setFilter(text: string): void {
    this.filter = text.trim();
    void commands.executeCommand('setContext', 'leadline.nodesFiltered', this.filter !== '');
    this.draw();
  }
}
