// What the Stuck view shows, as plain data. Every string is drawn as text.
import type { Stuck, StuckList } from '../../../server/src/protocol';
import type { Row } from './rows';

const ICONS: Record<string, string> = { PersistentVolumeClaim: 'database', Pod: 'package' };
/** What fits the sidebar at its default width. */
const LINE = /\S.{0,34}(?= |$)|\S+/g;

/** A tree cuts a long label, so a sentence takes several rows. */
function wrapped(text: string, icon: string): Row[] {
  return (text.match(LINE) ?? []).map((label, index) => ({
    label,
    tooltip: text,
    copyText: text,
    icon: index === 0 ? icon : 'blank',
  }));
}

function stuckRow({ kind, namespace, name, state, pods = [], workload, cause, commands, source, isNote }: Stuck): Row {
  const fileName = source && decodeURIComponent(source.uri.slice(source.uri.lastIndexOf('/') + 1));
  return {
    id: `${kind} ${namespace}/${name}`,
    label: workload?.name ?? name,
    description: `${pods.length > 1 ? `${pods.length} pods ` : ''}${state} · ${namespace}`,
    tooltip: `${kind} ${namespace}/${name}: ${state}\n\n${cause}`,
    icon: ICONS[kind] ?? 'layers',
    tone: isNote ? 'info' : 'warning',
    children: [
      ...wrapped(cause, 'question'),
      // The end of a title may say what the command deletes.
      ...commands.flatMap(({ title, command }) =>
        wrapped(title, 'terminal').map((row): Row => ({
          ...row,
          kind: 'cure',
          tooltip: `${title}. Click to copy:\n${command}`,
          copyText: command,
          onClick: { command: 'leadline.copyCommand', arguments: [command] },
        })),
      ),
      ...(source
        ? [
            {
              label: `${fileName}:${source.line}`,
              icon: 'go-to-file',
              onClick: { command: 'leadline.openSource', arguments: [source.uri, String(source.line)] },
            },
          ]
        : []),
    ],
  };
}

function unreadRow(unread: string[], isDump: boolean): Row {
  const kinds = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(unread);
  const [lack, nextStep, title, section] = isDump
    ? [`The dump has no ${kinds}.`, 'Save one that has them all.', 'Show how to save a dump', 'clusters']
    : [
        `Your role may not list ${kinds}.`,
        'Ask an administrator for more, or switch context.',
        'Show the role to ask for',
        'access',
      ];
  return {
    id: 'unknown',
    label: 'Not everything could be read',
    tooltip: `${lack} ${nextStep}`,
    icon: 'question',
    children: [
      ...wrapped(`${lack} ${nextStep}`, 'info'),
      { label: title, icon: 'book', onClick: { command: 'leadline.showClusterManual', arguments: [section] } },
    ],
  };
}

export function stuckRows({ stuck, unread = [] }: StuckList, isDump: boolean): Row[] {
  const lacks = unread.length > 0 ? [unreadRow(unread, isDump)] : [];
  if (stuck.length > 0) return [...stuck.map(stuckRow), ...lacks];
  if (lacks.length > 0) return [{ label: 'Nothing stuck was seen', icon: 'circle-large' }, ...lacks];
  return [{ label: 'Nothing is stuck', icon: 'pass', tone: 'good' }];
}
