import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  type TreeItem,
  TreeItemCollapsibleState,
  Uri,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { GetNodeDetails, type NodeDetails } from '../../../server/src/protocol';
import { nodeChildren, type Row, type Tone } from './rows';
import type { ClusterSession } from './session';

/** Node rows have a URI only so that they can carry a badge. */
export const NODE_ROW_SCHEME = 'leadline-node';

export const TONE_COLORS: Record<Tone, ThemeColor> = {
  error: new ThemeColor('list.errorForeground'),
  warning: new ThemeColor('list.warningForeground'),
  info: new ThemeColor('problemsInfoIcon.foreground'),
  good: new ThemeColor('testing.iconPassed'),
  stale: new ThemeColor('disabledForeground'),
};

/** Draws rows, and fetches a node's pods when it is expanded. */
export class NodeTree implements TreeDataProvider<Row> {
  private readonly changed = new EventEmitter<Row | undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private roots: Row[] = [];
  /** A node is present, with no details yet, from its first request on. */
  private details = new Map<string, NodeDetails | undefined>();

  constructor(
    private readonly client: LanguageClient,
    private readonly session: ClusterSession,
  ) {}

  show(roots: Row[]): void {
    this.roots = roots;
    this.changed.fire(undefined);
  }

  forgetDetails(): void {
    this.details = new Map();
    this.changed.fire(undefined);
  }

  /** Pods are not watched, so each expansion reads them again. */
  reloadDetails({ node }: Row): void {
    if (node !== undefined && this.details.get(node)) void this.loadDetails(node);
  }

  getChildren(row?: Row): Row[] {
    if (!row) return this.roots;
    const node = row.node === undefined ? undefined : this.session.nodes.get(row.node);
    if (!node) return row.children ?? [];
    if (!this.details.has(node.name)) void this.loadDetails(node.name);
    return nodeChildren(node, this.details.get(node.name));
  }

  getTreeItem({ label, description, tooltip, icon, tone, kind, node, onClick, children }: Row): TreeItem {
    const isNode = node !== undefined;
    return {
      id: node,
      label,
      description,
      tooltip: tooltip ?? [label, description].filter(Boolean).join('\n'),
      iconPath: new ThemeIcon(icon, tone && TONE_COLORS[tone]),
      contextValue: kind,
      resourceUri: isNode ? Uri.from({ scheme: NODE_ROW_SCHEME, path: '/node', query: node }) : undefined,
      command: onClick && { title: label, ...onClick },
      collapsibleState: isNode || children ? TreeItemCollapsibleState.Collapsed : TreeItemCollapsibleState.None,
    };
  }

  private async loadDetails(node: string): Promise<void> {
    // A late answer from the previous cluster goes into the map that was forgotten.
    const { details } = this;
    if (!details.has(node)) details.set(node, undefined);
    const answer = await this.client
      .sendRequest(GetNodeDetails, { node })
      .catch((error: Error) => ({ pods: [], dnsEvents: [], unknown: [`Pods could not be read: ${error.message}`] }));
    details.set(node, answer);
    const row = this.roots.find((root) => root.node === node);
    if (row) this.changed.fire(row);
  }
}
