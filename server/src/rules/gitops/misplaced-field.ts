import { at, isMap, samePath, select, startsWithPath, type Path, type Value } from '../../data';
import { formatPath } from '../../kubernetes/api/refusal';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport } from '../../model/rule';
import { nearMiss } from '../../near-miss';
import { certainDefinition } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';
import { plain } from '../../provenance/traced';
import type { GeneratedApplication } from '../../render/gitops/facts';
import { entriesAt } from '../../render/gitops/fields';
import { remove, renameKey, set } from '../../syntax/edit';
import { judged } from '../helm/shared/chart-values';
import { ownFieldsIn, USUAL_VALUES } from './shared/fields-in-values';
import { OUTLINES } from './shared/outlines';

/** So many maps have these that finding one a level away says nothing. */
const COMMON_KEYS = new Set(['name', 'namespace', 'enabled', 'metadata', 'spec']);

const isInLine = (a: Path, b: Path): boolean => startsWithPath(a, b) || startsWithPath(b, a);

/** Under Argo CD's `helm`, `values` is a string, and `version` is Helm's own and not the chart's. */
function placeIn(home: Path, key: string, value: Value): Path {
  if (home.at(-1) !== 'helm') return [...home, key];
  if (key === 'version' && !/^v\d$/.test(String(value))) return [...home.slice(0, -1), 'targetRevision'];
  return [...home, key === 'values' && isMap(value) ? 'valuesObject' : key];
}

const say = defineMessages({
  misplaced: '{key} is an unknown field here, so it is dropped or refused. It belongs at {meant}.',
  misspelt: '{key} is an unknown field here, so it is dropped or refused. Did you mean {meant}?',
  inValues:
    '{key} is a field of the {kind}. Here it is given to the chart as a value, so it has no effect. Indent it less.',
});

export default defineRule({
  id: 'gitops/misplaced-field',
  severity: 'warning',
  summary: 'A field of a Flux or Argo CD object is at the wrong level, or is misspelled.',
  explanation: `
The API server drops or refuses such a field, so its setting never takes effect: \`helm\` beside \`source\`, \`syncOptions\` under
\`automated\`, \`values\` under \`chart\`, \`valuesFrom\` under \`values\`, or a chart's \`persistence\` beside \`values\`.
This rule needs no CRD, and reports only a key that it can place. Where the CRD is known,
\`api/unknown-field\` checks every field instead. A misspelled field in an ApplicationSet's \`templatePatch\` is always reported here.`,
  kinds: Object.keys(OUTLINES),
  reads: 'definition',
  // Otherwise api/unknown-field would report the same key in the file, and this rule in its render.
  checksPartial: true,
  checkBuild: {
    generatedApplication: misspeltInPatch,
    chartValues(given) {
      const { declaredBy = '' } = given;
      const kind = declaredBy.split('.')[0]!;
      return judged(given, (values) =>
        ownFieldsIn(values, declaredBy).map((key) => ({ path: [key], key: true, ...say.inValues({ key, kind }) })),
      );
    },
  },
  *check(object, context) {
    const { data, kind, document } = object;
    if (object.partial && document?.isTemplate) return;
    const { root, outline } = OUTLINES[kind]!;
    const maps = [...outline].flatMap(([pattern, keys]) =>
      select(data, pattern, root).flatMap(({ path, value }) => (isMap(value) ? { path, value, keys } : [])),
    );
    // A map that is not written yet is a home too, if the one above it is.
    const homes = [...outline].flatMap(([pattern, keys]) => {
      const [, above = '', last = ''] = /^(?:(.*)\.)?([^.]+)$/.exec(pattern)!;
      const holders = last === '*' || !above ? [] : select(data, above, root).filter(({ value }) => isMap(value));
      return holders
        .filter(({ value }) => at(value, last) == null)
        .map(({ path }) => ({ path: [...path, last], keys }));
    });
    for (const { path: parent, value, keys } of maps)
      for (const key of Object.keys(value).filter((each) => !keys.includes(each) && !COMMON_KEYS.has(each))) {
        const path = [...parent, key];
        const home = [...maps, ...homes].find((other) => other.keys.includes(key) && isInLine(other.path, parent));
        const isValue = keys.includes('valuesFrom') && (USUAL_VALUES.has(key) || value.values === null);
        const meant = home
          ? placeIn(home.path, key, value[key]!)
          : [...parent, ...(isValue ? ['values', key] : [nearMiss(key, keys) ?? ''])];
        const name = String(meant.at(-1));
        if (!name || certainDefinition(...typeOf(object), context)) continue;
        const isMoved = !samePath(meant.slice(0, -1), parent);
        const fix = isMoved
          ? { id: 'move', title: `Move it to ${formatPath(meant)}`, edits: [set(meant, value[key]!), remove(path)] }
          : { id: 'rename', title: `Rename to ${name}`, edits: [renameKey(path, name)] };
        yield {
          path,
          key: true,
          ...(isMoved ? say.misplaced({ key, meant: formatPath(meant) }) : say.misspelt({ key, meant: name })),
          fixes: at(data, ...meant) === undefined ? [fix] : [],
        };
      }
  },
});

/** To the API server a templatePatch is only a string, so no definition covers its fields. */
function* misspeltInPatch({ application }: GeneratedApplication): Generator<BuildReport> {
  const data = plain(application)!;
  for (const [pattern, keys] of OUTLINES['Application.argoproj.io']!.outline)
    for (const { path } of select(data, pattern))
      for (const [key, { from }] of entriesAt(application, ...path)) {
        const meant = keys.includes(key) ? undefined : nearMiss(key, keys);
        if (!meant || (from.object.host ?? from).path.at(-1) !== 'templatePatch') continue;
        const isKey = from.path.at(-1) === key;
        const fix = { id: 'rename', title: `Rename to ${meant}`, edits: [renameKey(from.path, meant)] };
        yield reportAt(from, { key: true, ...say.misspelt({ key, meant }), fixes: isKey ? [fix] : [] });
      }
}
