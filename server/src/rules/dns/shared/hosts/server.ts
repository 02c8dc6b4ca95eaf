import { stringAt, type Span } from '../../../../data';
import { parseIP } from '../../../../kubernetes/addresses';
import { replaceText, type Edit } from '../../../../syntax/edit';
import { parseIni, wordsOf, type Setting } from '../../../../syntax/ini';
import type { KubeObject } from '../../../../model/object';
import type { Spot } from '../../../../model/rule';
import { dropItem } from '../../../../model/as-typed';
import { commentLine } from '../resolv-file';

/** One mention of a server that reaches the node's resolv.conf. */
export interface HostServer {
  /** In its standard form. */
  address: string;
  object: KubeObject;
  spot: Spot;
  /** The interface that it belongs to, if not the whole machine. */
  link?: string;
  setting?: Setting;
}

/** The address in `192.0.2.1:53%eth0#name` and its shorter forms. resolv.conf cannot name another port. */
export function addressIn(word: string): string | undefined {
  const bare = word.split(/[%#]/)[0]!.replace(/^\[(.*)\](:53)?$|^([\d.]+):53$/, '$1$3');
  return parseIP(bare)?.toString();
}

export const textOf = ({ data }: KubeObject): string => stringAt(data, 'text') ?? '';

export function settingsIn(object: KubeObject, section: string): Setting[] {
  return parseIni(textOf(object)).settings.filter((setting) => setting.section === section);
}

/** What the last of a key's settings says. */
export function lastValue(settings: Setting[], key: string): string | undefined {
  return settings.findLast((setting) => setting.key === key)?.values[0]?.text.trim();
}

export function serversIn(object: KubeObject, setting: Setting, item?: RegExp): HostServer[] {
  return wordsOf(setting, item).flatMap((span) => {
    const address = addressIn(span.text);
    return address ? { address, object, spot: { span }, setting } : [];
  });
}

/** Edits that take the unwanted ones out of one file's servers. */
export function removeServers(servers: HostServer[], isUnwanted: (server: HostServer) => boolean): Edit[] {
  const lastFirst = servers.toSorted((a, b) => (a.spot.span?.start ?? 0) - (b.spot.span?.start ?? 0)).reverse();
  return lastFirst.filter(isUnwanted).flatMap((server) => {
    const { object, spot, setting } = server;
    if (!setting) return dropItem(object, spot.path!);
    const neighbours = servers.filter((other) => other.setting === setting);
    const firstKept = neighbours.find((other) => !isUnwanted(other));
    // Left empty, the setting would clear those before it.
    if (!firstKept) return server === neighbours[0] ? setting.lines.toReversed().map(commentLine) : [];
    return replaceText(withSeparator(textOf(object), spot.span!, firstKept.spot.span!), '');
  });
}

/** A word and the separator on the side of one that stays. */
function withSeparator(text: string, { start, end }: Span, staying: Span): Span {
  if (staying.start < start) while (/[ \t,;]/.test(text[start - 1]!)) start--;
  else while (/[ \t,;]/.test(text[end]!)) end++;
  return { start, end };
}
