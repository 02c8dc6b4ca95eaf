import type { Fix } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { nearMiss } from '../../../near-miss';
import type { Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { set } from '../../../syntax/edit';

/** A sentence that offers the name that was likely meant, if any, with a fix if the wrong one is written out. */
export function respelling({ from, content }: Traced, known: Iterable<string>): { hint: string; fixes?: Fix[] } {
  const meant = nearMiss(String(content), known);
  if (meant === undefined) return { hint: '' };
  const written = String(valueOf(from));
  // More may be written around it: a `$ref` before a values file, or a glob after a folder.
  const whole = written.includes(String(content)) && written.replace(String(content), () => meant);
  const fixes = whole ? [{ id: 'respell', title: `Change to ${quote(whole)}`, edits: [set(from.path, whole)] }] : [];
  return { hint: ` Did you mean ${quote(meant)}?`, fixes };
}
