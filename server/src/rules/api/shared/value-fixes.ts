import { at, type Path, type Value } from '../../../data';
import type { Refusal } from '../../../kubernetes/api/refusal';
import { isSecretValue } from '../../../kubernetes/api/validation/root-field';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { renameKey, set } from '../../../syntax/edit';
import { quote } from '../../../model/wording';
import { spellings } from './spelling';
import { fieldName } from './wording';

const MOST_CHOICES = 5;
/** The server lists choices by the alphabet. These are the ones that most people want. */
const USUAL_CHOICES: Value[] = ['TCP', 'UDP', 'Prefix', 'IfNotPresent', 'ClusterIP', 'RollingUpdate', 'NoSchedule'];

/** What people write for a value that the server's message does not suggest. */
function usuallyMeant(path: Path, written: Value | undefined): Value[] {
  const [field, text] = [String(path.at(-1)), String(written)];
  if (field === 'clusterIP' && /^none$/i.test(text)) return ['None'];
  if (field === 'protocol' && /^(dns|quic|http\/?3)$/i.test(text)) return ['UDP'];
  const isQuotedNumber = typeof written === 'string' && /^[1-9]\d{0,4}$/.test(text) && Number(text) < 2 ** 16;
  return isQuotedNumber && /^(port|targetPort|max(Surge|Unavailable)|minAvailable)$/.test(field) ? [Number(text)] : [];
}

function usualFirst(choices: readonly Value[]): Value[] {
  return [...USUAL_CHOICES.filter((usual) => choices.includes(usual)), ...choices];
}

/** Offers what a refusal lists. A value that differs only in case is the one right answer. */
export function valueFixes(
  { kind, data }: KubeObject,
  { path, key, supported = [], suggestions = [] }: Refusal,
): Fix[] {
  if (!key && isSecretValue(kind, path)) return [];
  const written = key ? path.at(-1) : at(data, ...path);
  const words = supported.filter((value) => typeof value === 'string');
  const near = typeof written === 'string' ? spellings(written, words) : [];
  const all = supported.length <= MOST_CHOICES ? usualFirst(supported).filter((value) => value !== '') : [];
  const isFree = (value: Value): boolean => !key || at(data, ...path.slice(0, -1), String(value)) === undefined;
  const meant = key ? [] : usuallyMeant(path, written);
  // Only the person knows what belongs in place of `<node-name>`.
  const tidied = /<[\w -]+>/.test(String(written)) ? [] : suggestions;
  const choices = new Set([...meant, ...tidied, ...(near.length > 0 ? near : all)]);
  return [...choices].filter(isFree).map((value) => ({
    id: `use:${quote(value)}`,
    title: written == null ? `Set ${fieldName(path)} to ${quote(value)}` : `Change to ${quote(value)}`,
    safe: near.length === 1 && value === near[0] && near[0]!.toLowerCase() === String(written).toLowerCase(),
    edits: [key ? renameKey(path, String(value)) : set(path, value)],
  }));
}
