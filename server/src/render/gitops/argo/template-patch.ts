// What changes an ApplicationSet's template: a generator's own, and the templatePatch.
import { isMap, isUnknown, type Path } from '../../../data';
import { childOf, put, traced, type Traced } from '../../../provenance/traced';
import { readDocument } from '../../../syntax/document';
import { documentsInString } from '../../sources';
import { changed, entriesAt, mapOf, nodesIn, UNKNOWN_VALUE } from '../fields';
import { untold } from './go-functions';
import { setRefusal } from './refusals';
import { filledText, type Templating } from './templates';
import { valueOf } from '../../../provenance/written';

/** The shared template fills in what a generator's own leaves empty. */
export function withOwnTemplate(shared: Traced | undefined, own: Traced, key = ''): Traced {
  const { content } = own;
  if (!shared) return own;
  if (!(content instanceof Map)) return (Array.isArray(content) ? content.length > 0 : content) ? own : shared;
  if (key === 'valuesObject') return own;
  const entries = entriesAt(own).map(([name, child]): [string, Traced] => [
    name,
    withOwnTemplate(childOf(shared, name), child, name),
  ]);
  return mapOf(shared.from, [...entriesAt(shared), ...entries]);
}

const ONE_VALUE = /^\{\{\s*[\w.$[\]/-]+(\s*\|\s*(s?quote|lower|upper|normalize))*\s*\}\}$/;

/** Undefined if the patch fails or cannot be told. */
export function patched(
  application: Traced,
  field: Traced,
  parameters: Traced,
  templating: Templating,
): Traced | undefined {
  // Any other action may write several lines.
  const text = filledText(field, parameters, templating, (action) =>
    ONE_VALUE.test(action) ? UNKNOWN_VALUE : untold(),
  );
  if (text === undefined) return undefined;
  const { value = null, problems, isTemplate } = readDocument(text);
  if (problems.length > 0 || isTemplate || !(isMap(value) || value === null)) {
    if (!isUnknown(text)) templating.facts.push(setRefusal('patchNotYaml', field));
    return undefined;
  }
  if (value === null) return application;
  const [inPlace] = text === valueOf(field.from) ? documentsInString(field.from.object, field.from.path) : [];
  const patch = inPlace
    ? traced({ object: inPlace, path: [] })
    : fromParameters(traced(field.from, value), parameters, field);
  const mistyped = mistypedIn(patch, []);
  if (mistyped) {
    const node = childOf(patch, ...mistyped)!;
    const isParameter = [...nodesIn(parameters)].some(({ from }) => from === node.from);
    templating.facts.push(
      setRefusal(isParameter ? 'parameterType' : 'patchType', isParameter ? node : field, mistyped.join('.')),
    );
  }
  const result = mergePatch(application, patch);
  const project = childOf(application, 'spec', 'project');
  if (project) put(result, ['spec', 'project'], project);
  return result;
}

/** A value that the patch does not spell out, and one parameter has, is shown where that is written. */
function fromParameters(patch: Traced, parameters: Traced, field: Traced): Traced {
  const given = [...nodesIn(parameters)].filter(({ content }) => typeof content !== 'object');
  return changed(patch, (node) => {
    const [source, other] = given.filter(({ content }) => content === node.content);
    return source && !other && !String(field.content).includes(String(node.content)) ? source : node;
  });
}

const BOOLEANS = /^(prune|selfHeal|allowEmpty|enabled|recurse|forceString|ignoreMissing\w+|skip[A-Z]\w+)$/;
const STRINGS = /^(name|namespace|value|path|chart|targetRevision|releaseName|server|values)$/;

/** The first field that does not decode. */
function mistypedIn({ content }: Traced, path: Path): Path | undefined {
  const [key, parent] = [String(path.at(-1)), String(path.at(-2))];
  if (content === null || key === 'valuesObject' || (typeof content === 'string' && isUnknown(content)))
    return undefined;
  if (typeof content === 'object')
    return [...content.entries()].map(([step, child]) => mistypedIn(child, [...path, step])).find(Boolean);
  const isText = /^(labels|annotations|map|common\w+|syncOptions|valueFiles)$/.test(parent) || STRINGS.test(key);
  const wanted = isText ? 'string' : BOOLEANS.test(key) ? 'boolean' : typeof content;
  return typeof content === wanted ? undefined : path;
}

/** Maps merge key by key, null deletes, and anything else replaces. */
export function mergePatch(node: Traced | undefined, patch: Traced): Traced {
  if (!(patch.content instanceof Map)) return patch;
  const fields = new Map(entriesAt(node));
  for (const [key, child] of patch.content) {
    if (child.content === null) fields.delete(key);
    else fields.set(key, mergePatch(fields.get(key), child));
  }
  return { from: (node ?? patch).from, content: fields };
}
