import { identityOf, type Identity } from '../../model/identity';
import { documentsNamed, type Accumulation } from './accumulation';
import type { Resource } from './resource';
import { aimAt, selectedBy } from './targets';
import { childOf, copyOf, plain, put, traced, type Traced } from '../../provenance/traced';
import { itemsOf, setting, textOf, valueOf, type Written } from '../../provenance/written';

const NAME = 'metadata.name';
const everyName = ({ earlier }: Resource): Identity[] => earlier;

export function replacementsIn(build: Pick<Accumulation, 'files' | 'folder'>, holder: Written): Written[] {
  return itemsOf(holder, 'replacements')
    .flatMap((entry) => (textOf(entry, 'path') ? documentsNamed(build, setting(entry, 'path')) : entry))
    .flatMap((written) => (Array.isArray(valueOf(written)) ? itemsOf(written) : written));
}

export function applyReplacements(build: Accumulation, holder: Written): void {
  for (const replacement of replacementsIn(build, holder)) {
    const value = sourceValue(build, replacement);
    if (!value) build.buildErrors.push({ type: 'replacement', at: setting(replacement, 'source') });
    else for (const target of itemsOf(replacement, 'targets')) replaceIn(build, target, value);
  }
}

function sourceValue(build: Accumulation, replacement: Written): Traced | undefined {
  if (textOf(replacement, 'sourceValue')) return traced(setting(replacement, 'sourceValue'));
  const source = setting(replacement, 'source');
  const [resource, ...others] = selectedBy(source, build.resources, everyName);
  if (!resource || others.length > 0) return undefined;
  aimAt(source, [resource]);
  const [field] = fieldsAt(resource.fields, stepsOf(textOf(source, 'fieldPath') || NAME));
  const { delimiter, index } = optionsOf(source);
  return field && (delimiter ? { from: field.from, content: partsOf(field, delimiter)[index] ?? '' } : copyOf(field));
}

function replaceIn(build: Accumulation, target: Written, value: Traced): void {
  const matching = (selector: Written): Resource[] => {
    const resources = selectedBy(selector, build.resources, everyName);
    aimAt(selector, resources);
    return resources;
  };
  const rejected = new Set(itemsOf(target, 'reject').flatMap(matching));
  const { delimiter, index, create } = optionsOf(target);
  const paths = itemsOf(target, 'fieldPaths');
  for (const resource of matching(setting(target, 'select')).filter((other) => !rejected.has(other))) {
    resource.patches.push(target);
    for (const written of paths.length > 0 ? paths : [target]) {
      const path = textOf(written) || NAME;
      resource.edit((root) => {
        const fields = fieldsAt(root, stepsOf(path), create ? written : undefined);
        if (fields.length === 0) build.buildErrors.push({ type: 'replacement', at: written });
        for (const field of fields) {
          const parts = delimiter
            ? partsOf(field, delimiter).toSpliced(Math.max(index, 0), index < 0 ? 0 : 1, String(plain(value)))
            : undefined;
          Object.assign(field, copyOf(value), parts && { content: parts.join(delimiter) });
        }
      });
      if (/^metadata\.name(space)?$/.test(path)) resource.becomes(identityOf(plain(resource.fields)!));
    }
  }
}

function optionsOf(holder: Written): { delimiter: string; index: number; create: boolean } {
  const options = setting(holder, 'options');
  return {
    delimiter: textOf(options, 'delimiter'),
    index: Number(valueOf(setting(options, 'index')) ?? 0),
    create: valueOf(setting(options, 'create')) === true,
  };
}

const partsOf = (field: Traced, delimiter: string): string[] => String(plain(field) ?? '').split(delimiter);

/** Dots part the steps, except in brackets and after a backslash. */
const stepsOf = (path: string): string[] =>
  (path.match(/\[[^[\]]*\]|(?:\\\.|[^.])+/g) ?? []).map((step) => step.replaceAll('\\.', '.'));

/** @param creator What makes the fields that are missing, if anything does. */
function fieldsAt(node: Traced, [step, ...rest]: string[], creator?: Written): Traced[] {
  if (step === undefined) return [node];
  const key = step.replace(/^\[(.*)\]$/, '$1');
  const isFilter = key !== step && key.includes('=');
  if (step !== '*' && !isFilter) {
    if (creator && !childOf(node, key)) put(node, [key], traced(creator, null));
    const child = childOf(node, key);
    return child ? fieldsAt(child, rest, creator) : [];
  }
  if (creator) node.content ??= [];
  const items = Array.isArray(node.content) ? node.content : [];
  const [field = '', wanted = ''] = key.split('=');
  const isWanted = (item: Traced): boolean =>
    !isFilter || String(plain(field ? childOf(item, field) : item)) === wanted;
  if (creator && isFilter && !items.some(isWanted)) items.push(traced(creator, { [field]: wanted }));
  return items.filter(isWanted).flatMap((item) => fieldsAt(item, rest, creator));
}
