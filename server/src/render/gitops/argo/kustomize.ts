// A Kustomize source. Argo CD puts its settings into the folder's kustomization with `kustomize edit`.
import { join } from 'node:path';
import { isUnknown } from '../../../data';
import type { Fact } from '../../../model/build';
import { fileUri } from '../../../model/uris';
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { kustomizationAt, kustomizationIn } from '../../kustomize/kustomization';
import type { Part } from '../declared-build';
import { changed, entriesAt, isSet, itemsAt, mapOf, mergeMaps, textAt } from '../fields';
import { overlayPart, type Overlay } from '../parts/overlay';
import { isLoadRestricted } from './build-options';
import { refusal } from './refusals';
import { withEnvironment, type Setting } from './source-setting';

type Addition = Overlay['additions'][number];

interface Editing {
  /** The source's `kustomize`. */
  options: Traced;
  /** The folder's kustomization. */
  own: Traced | undefined;
  expand(field: Traced): Traced;
  /** Takes the edits that fail. */
  facts: Fact[];
}

export function kustomizePart(source: Traced, folder: string, setting: Setting): Part {
  const { files } = setting;
  const [options, facts] = [childOf(source, 'kustomize'), [] as Fact[]];
  const written = options && kustomizationAt(files, kustomizationIn(files, folder)!);
  const expand = (field: Traced): Traced => withEnvironment(field, source, setting);
  const exists = (name: string): boolean => files.exists(fileUri(join(folder, name)));
  const additions = options ? additionsOf({ options, own: written && traced(written), expand, facts }, exists) : [];
  if (textAt(options, 'version'))
    setting.gaps.push('it asks for a version of kustomize that Argo CD must be set up with');

  const part = overlayPart(files, { folder, origin: childOf(source, 'path')!.from, additions });
  const isRestricted = isLoadRestricted(setting);
  const restricted = (fact: Fact): Fact[] =>
    isRestricted && fact.name === 'overlay' ? [fact, { ...fact, name: 'restrictedOverlay' }] : [fact];
  return {
    ...part,
    recipe: [part.recipe, isRestricted],
    facts: [...(part.facts ?? []), ...facts],
    async render(request) {
      const rendering = await part.render(request);
      return { ...rendering, facts: rendering.facts?.flatMap(restricted) };
    },
  };
}

function additionsOf(editing: Editing, exists: (name: string) => boolean): Addition[] {
  const { options, own } = editing;
  const list = (key: string, items: Traced[]): Traced => ({
    from: (childOf(options, key) ?? options).from,
    content: items,
  });
  const components = itemsAt(options, 'components')
    .filter((each) => !itemsAt(own, 'components').some((other) => textAt(other) === textAt(each)))
    .filter((each) => !isSet(options, 'ignoreMissingComponents') || exists(textAt(each)));
  return [
    ...['namePrefix', 'nameSuffix', 'namespace', 'patches'].map((key): Addition => [key, childOf(options, key)]),
    ['components', list('components', components)],
    ['images', list('images', imagesOf(editing)), true],
    ['replicas', list('replicas', replicasOf(editing))],
    ['commonAnnotations', annotationsOf(editing)],
    labelsOf(editing),
  ];
}

const IMAGE = /^(?:([^=]+)=)?(.+?)(?::([^:/@]+))?(?:@(.+))?$/;

/** An entry replaces the kustomization's own of that name, but for the parts that are `*`. They end up sorted. */
function imagesOf({ options, own, expand, facts }: Editing): Traced[] {
  const given = itemsAt(options, 'images').map(expand);
  if (given.length === 0) return [];
  const images = new Map(itemsAt(own, 'images').map((image) => [textAt(image, 'name'), image]));
  for (const field of given) {
    const [, old, image = '', newTag, digest] = IMAGE.exec(textAt(field)) ?? [];
    if (!old && !newTag && !digest && !isUnknown(image)) facts.push(refusal('badImage', field));
    const name = old ?? image;
    const part = ([key, content]: [string, string | undefined]): [string, Traced | undefined] => [
      key,
      content === '*' ? childOf(images.get(name), key) : content ? { from: field.from, content } : undefined,
    ];
    images.set(name, mapOf(field.from, Object.entries({ name, newName: old && image, newTag, digest }).map(part)));
  }
  return [...images].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, image]) => image);
}

function replicasOf({ options, facts }: Editing): Traced[] {
  return itemsAt(options, 'replicas').flatMap((entry) => {
    const count = childOf(entry, 'count') ?? { from: entry.from, content: 0 };
    if (/^[-+]?\d+$/.test(textAt(count)))
      return mergeMaps(entry, mapOf(entry.from, [['count', { from: count.from, content: Number(count.content) }]]));
    if (!isUnknown(textAt(count))) facts.push(refusal('badCount', count));
    return [];
  });
}

/** Undefined if there is nothing to add. Unless it is forced, kustomize refuses a key that is there already. */
function added(
  old: Traced | undefined,
  kind: 'Labels' | 'Annotations',
  expands: boolean,
  editing: Editing,
): Traced | undefined {
  const { options, expand, facts } = editing;
  const given = childOf(options, `common${kind}`);
  if (!given || entriesAt(given).length === 0) return undefined;
  for (const [key, field] of entriesAt(given))
    if (childOf(old, key) && !isSet(options, `forceCommon${kind}`))
      facts.push(refusal(kind === 'Labels' ? 'labelTwice' : 'annotationTwice', field, key));
  return mergeMaps(old, expands ? changed(given, expand) : given);
}

const annotationsOf = (editing: Editing): Traced | undefined =>
  added(
    childOf(editing.own, 'commonAnnotations'),
    'Annotations',
    isSet(editing.options, 'commonAnnotationsEnvsubst'),
    editing,
  );

function labelsOf(editing: Editing): Addition {
  const { options, own, facts } = editing;
  const inTemplates = isSet(options, 'labelIncludeTemplates');
  if (!isSet(options, 'labelWithoutSelector')) {
    const labels = added(childOf(own, 'commonLabels'), 'Labels', true, editing);
    if (labels && inTemplates) facts.push(refusal('templatesWithSelector', childOf(options, 'labelIncludeTemplates')!));
    return ['commonLabels', labels];
  }
  const entries = itemsAt(own, 'labels');
  const old = entries.find(
    (each) => !isSet(each, 'includeSelectors') && isSet(each, 'includeTemplates') === inTemplates,
  );
  const pairs = added(childOf(old, 'pairs'), 'Labels', true, editing);
  if (!pairs) return ['labels', undefined];
  const entry = mapOf(pairs.from, [
    ...entriesAt(old),
    ['pairs', pairs],
    ['includeTemplates', { from: pairs.from, content: inTemplates }],
  ]);
  return [
    'labels',
    { from: pairs.from, content: old ? entries.with(entries.indexOf(old), entry) : [...entries, entry] },
    true,
  ];
}
