// The values of a HelmRelease, in the order in which Flux merges them.
// Follows github.com/fluxcd/pkg/chartutil: ChartValuesFromReferences in values.go.
import type { Path } from '../../../data';
import type { Place } from '../../../model/place';
import type { Provenance } from '../../../model/provenance';
import { folderOf } from '../../../model/uris';
import { ofTargetPath } from '../../../provenance/retyping';
import { childOf, type Traced } from '../../../provenance/traced';
import { placeOf, valueOf, type Written } from '../../../provenance/written';
import { uriIn } from '../../helm/chart';
import type { Declaration, Surroundings } from '../declaration';
import type { Part } from '../declared-build';
import { isSet, itemsAt, textAt, UNKNOWN_VALUE } from '../fields';
import { stepsOf } from '../../helm/parameters';
import { Values } from '../values';
import { objectNamed } from './lookup';

const OVERRULING =
  "Flux's manual says that the targetPath in valuesFrom replaces this value, but its code keeps it. Remove it from values.";

/**
 * A Secret's values are never read, so that none can show in a message.
 * Returns the inline values that win over a targetPath.
 */
export function addReleaseValues(values: Values, declaration: Declaration, surroundings: Surroundings): Written[] {
  const overruling: Written[] = [];
  const { fields, identity } = declaration;
  const [own, inline] = [new Values(fields.from), new Values(fields.from)];
  inline.add(childOf(fields, 'spec', 'values'));
  for (const reference of itemsAt(fields, 'spec', 'valuesFrom')) {
    const [kind, name, targetPath] = [
      textAt(reference, 'kind'),
      textAt(reference, 'name'),
      textAt(reference, 'targetPath'),
    ];
    const source =
      kind === 'ConfigMap' ? objectNamed(kind, name, identity.namespace, declaration, surroundings) : undefined;
    const text = childOf(source?.fields(), 'data', textAt(reference, 'valuesKey') || 'values.yaml');
    if (source && !text && isSet(reference, 'optional')) continue;
    if (targetPath) {
      const steps = stepsOf(targetPath);
      const isLasting = reachesInline(own.tree, inline.tree, steps);
      const rival = childOf(inline.tree, ...steps);
      const isContested = rival !== undefined || hasListAbove(inline.tree, steps);
      // Flux's manual lets a targetPath win over inline values, and its code does so only at times.
      values.hasHidden ||= isContested && !isLasting;
      for (const each of [values, own]) each.add(inline.tree);
      for (const each of [values, own]) setTarget(each, reference, text);
      if (isLasting) inline.copyFrom(values, steps);
      else if (rival) overruling.push(rival.from);
    } else if (text) for (const each of [values, own]) each.addText(text, surroundings.files, generatorFile(text));
    else values.hasHidden = true;
  }
  values.add(inline.tree);
  return overruling;
}

/** What is found in such a value rests on a fault of Flux's, which a later release may mend. */
export function doubting(part: Part, overruling: readonly Written[]): Part {
  if (overruling.length === 0) return part;
  const places = overruling.map((each) => placeOf(each));
  const isOverruling = ({ uri, start }: Place): boolean =>
    places.some((place) => place.uri === uri && place.start === start);
  const render: Part['render'] = async (request) => {
    const rendering = await part.render(request);
    if (!('text' in rendering)) return rendering;
    const doubt: Provenance['doubt'] = (rendered, { path = [] }) => {
      const landing = rendering.provenance.land(rendered, path);
      return landing && isOverruling(placeOf(landing)) ? OVERRULING : undefined;
    };
    return { ...rendering, provenance: { ...rendering.provenance, doubt } };
  };
  return { ...part, render };
}

/** Flux merges the inline values once more at the end. By then a targetPath has changed the maps that only they have. */
function reachesInline(merged: Traced | undefined, inline: Traced | undefined, [step, ...rest]: Path): boolean {
  const [under, over] = [childOf(merged, step!), childOf(inline, step!)];
  if (rest.length === 0 || !over) return false;
  if (Array.isArray(over.content)) return childOf(over, rest[0]!) !== undefined;
  return over.content instanceof Map && (!(under?.content instanceof Map) || reachesInline(under, over, rest));
}

/** Or any other value that is no map, and so replaces all that is under it. */
function hasListAbove(inline: Traced, steps: Path): boolean {
  return steps.some((_, depth) => {
    const above = childOf(inline, ...steps.slice(0, depth));
    return above !== undefined && !(above.content instanceof Map);
  });
}

function setTarget(values: Values, reference: Traced, text: Traced | undefined): void {
  const targetPath = textAt(reference, 'targetPath');
  if (!text) return values.set(targetPath, { from: reference.from, content: UNKNOWN_VALUE }, true);
  if (isSet(reference, 'literal')) return values.set(targetPath, text, true);
  const isQuoted = /^(["']).*\1$/s.test(textAt(text));
  const content = isQuoted ? textAt(text).replace(/^["']+|["']+$/g, '') : textAt(text);
  const substitution = {
    source: `valuesFrom, which sets ${targetPath}`,
    definedAt: [],
    ...ofTargetPath(text),
    namedAt: childOf(reference, 'targetPath')?.from,
  };
  // As with --set, a comma starts another setting.
  const [, first = '', rest = ''] = /^(\{(?:\\.|[^\\}])*\}|(?:\\.?|[^\\,])*),?(.*)$/s.exec(content) ?? [];
  const others = rest.split(/(?<!\\),/).filter(Boolean);
  if (content.startsWith('{') && !first.endsWith('}')) values.hasHidden = true;
  else if (others.some((other) => !other.includes('=')))
    values.failure ??= {
      failure: `Flux reads the value for ${targetPath} as helm's --set does, where a comma starts another setting, so the release fails. Write each comma as \\,`,
      place: placeOf(text.from),
    };
  else if (others.length > 0) values.hasHidden = true;
  values.setAsFlag(targetPath, { from: text.from, content: first }, isQuoted, isQuoted ? undefined : substitution);
}

/** The file of a generator's `files` entry. */
function generatorFile({ from }: Traced): string | undefined {
  if (from.path.at(-2) !== 'files') return undefined;
  return uriIn(
    folderOf(from.object.origin.uri),
    String(valueOf(from))
      .replace(/^[^=/]*=/, '')
      .replace(/^\.\//, ''),
  );
}
