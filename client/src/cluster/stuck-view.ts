import { isDeepStrictEqual } from 'node:util';
import {
  commands,
  type Disposable,
  EventEmitter,
  Range,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  window,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { GetStuck, type StuckList } from '../../../server/src/protocol';
import { TONE_COLORS } from './node-tree';
import { Reading } from './reading';
import { greyed, type Row } from './rows';
import type { ClusterSession } from './session';
import { stuckRows } from './stuck-rows';

const { None, Expanded, Collapsed } = TreeItemCollapsibleState;
const MOST_UNFOLDED = 3;

/** It reads every pod, so only while it is in sight. */
export function registerStuckView(client: LanguageClient, session: ClusterSession): Disposable[] {
  let rows: Row[] = [];
  const changed = new EventEmitter<undefined>();
  const view = window.createTreeView<Row>('leadline.stuck', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (row) => (row ? row.children : rows),
      getTreeItem: ({ id, label, description, tooltip, icon, tone, kind, onClick, children }) => ({
        ...{ id, label, description, tooltip },
        iconPath: new ThemeIcon(icon, tone && TONE_COLORS[tone]),
        contextValue: kind,
        command: onClick && { title: label, ...onClick },
        collapsibleState: !children ? None : rows.length <= MOST_UNFOLDED ? Expanded : Collapsed,
      }),
    },
  });

  function draw(): void {
    const { own, notice } = reading;
    const { text, isStale } = reading.freshness();
    view.message = [own && text, notice].filter(Boolean).join(' · ');
    const current = own
      ? stuckRows(own, session.state.isSnapshot === true).map((row) => (isStale ? greyed(row) : row))
      : [];
    if (isDeepStrictEqual(current, rows)) return;
    rows = current;
    changed.fire(undefined);
  }

  const reading = new Reading<StuckList>(session, {
    ask: () => client.sendRequest(GetStuck),
    isVisible: () => view.visible,
    onChange: draw,
  });
  return [
    view,
    reading,
    view.onDidChangeVisibility(() => reading.catchUp()),
    commands.registerCommand('leadline.openSource', (uri: string, line: string) => {
      const selection = new Range(Number(line) - 1, 0, Number(line) - 1, 0);
      return window.showTextDocument(Uri.parse(uri), { selection });
    }),
  ];
}
