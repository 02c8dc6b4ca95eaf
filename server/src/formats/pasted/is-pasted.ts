import { hasLostIndentation } from './flattened';
import { findFragments } from './fragments';
import { isCommand, isCut, isFence, linesOf, type Line } from './lines';
import { findStretches } from './manifests';
import { findPrintouts } from './printouts';
import { findRemarks, startsManifest } from './remarks';
import { findResolvConfs, isBareResolvConf } from './resolv-confs';
import { withoutMark } from '../../syntax/byte-order-mark';

/** The start of YAML or JSON, well or badly typed. */
const DATA = /^(---|%YAML|\{|\[\s*([{"]|$)|- |["“']?(apiVersion|kind)\b|["']?[a-z][\w./-]*["']?:(\s|$))/;

function isProse(line: Line): boolean {
  const text = line.text.split(' #')[0]!.trimEnd();
  if (/^[\w./"'-]+\s*[:=](\s|$)/.test(text) && !/^\p{Lu}\p{Ll}+:$/u.test(text)) return false;
  return /^[\p{Lu}\p{Lo}*¿¡]/u.test(text)
    ? /[\s,:.!?]|\p{Lo}/u.test(text)
    : /^\p{L}[^\s:]* (\S+ ){2}|^\p{L}+ [^:]+:$|^[\w./-]+\.ya?ml$/u.test(text);
}

/** Whether a text is anything but manifests. Half-typed ones are still manifests, and get their syntax errors. */
export function isPasted(text: string): boolean {
  const lines = linesOf(withoutMark(text));
  const first = lines.find((line) => line.text !== '' && !line.text.startsWith('#'));
  if (!first) return false;
  if (first.margin.includes('>')) return true;
  // What stands deeper may be a string in a manifest.
  const depth = DATA.test(first.text) ? first.margin.length : Infinity;
  const isOuter = (line: Line): boolean => line.margin.length <= depth && !line.text.startsWith('#');
  const isAside = (line: Line, index: number): boolean =>
    isFence(line) ||
    isCommand(line) ||
    (isCut(line) && !/^(\.\.\.|~)$/.test(line.text)) ||
    (line.margin.length <= first.margin.length && (line === first || lines[index - 1]?.text === '') && isProse(line));
  if (lines.some((line, index) => isOuter(line) && isAside(line, index))) return true;
  if (findRemarks(lines).size > 0) return true;
  if (findStretches(lines).some((stretch) => hasLostIndentation(stretch.lines))) return true;
  if (!lines.some(startsManifest) && findFragments(lines).length > 0) return true;
  const outer = lines.filter((line) => isOuter(line) && !DATA.test(line.text));
  return findPrintouts(outer).length > 0 || findResolvConfs(outer).length > 0 || isBareResolvConf(lines);
}
