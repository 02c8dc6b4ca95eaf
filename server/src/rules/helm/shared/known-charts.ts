// The mistakes in the values of a chart that the ecosystem describes.
import { isDeepStrictEqual } from 'node:util';
import { at, hasUnknown, isMap, isUnknown, select, type Path, type Value, type ValueMap } from '../../../data';
import { facts } from '../../../ecosystem/all';
import type { Identifier, KnownChart, Requirement, Switch } from '../../../ecosystem/known-chart';
import { perObject } from '../../../model/caching';
import { defineMessages, joined } from '../../../model/message';
import type { BuildReport } from '../../../model/rule';
import { listed, quote } from '../../../model/wording';
import { nearMiss } from '../../../near-miss';
import type { ChartValues } from '../../../render/helm/facts';
import { set } from '../../../syntax/edit';
import { changeTo, judged, renamings, type ValuesReport } from './chart-values';
import { strayKeys } from './stray-keys';

const KNOWN_CHARTS = facts(({ knownChart }) => knownChart);

const say = defineMessages({
  undefinedName: 'These values define no {noun} {name} for it, so {outcome}. They define {defined}.',
  noString: 'The chart {chart} takes only a string here, so helm stops.',
  noList: 'The chart {chart} takes a list here. Start each item with a dash.',
  noMap: 'The chart {chart} takes a map here, with keys such as repository and tag, so helm stops.',
  noName: '{name} becomes a name in Kubernetes, which takes only lower-case letters, digits and "-", so it is refused.',
  atTop: 'The chart {chart} ignores {key} at the top level. It reads that for each controller or container.',
  required: 'The chart {chart} needs {key} here, or the release fails.',
  switchedOff: 'The chart {chart} ignores {ignored} unless {key} is {needs}.',
  misspelt: 'The chart {chart} has no {key} here. Did you mean {meant}?',
  misplaced: 'The chart {chart} has no {key} here. It reads that key {place}.',
  unfetched: 'The chart is not downloaded, so this is what Leadline knows of it.',
});

export const knownChartReports = perObject((given: ChartValues): BuildReport[] => {
  const { chart, version, hasHidden, isAtHand, isSchemaChecked } = given;
  const major = Number(/^[v^~]?(\d+)\./.exec(version)?.[1]);
  const known = KNOWN_CHARTS.find(({ name, majors }) => name === chart && majors[0] <= major && major <= majors[1]);
  if (!known) return [];
  const { identifiers = [], switches = [], requirements = [] } = known;
  return judged(given, (values) => {
    const misshapen = isSchemaChecked ? [] : shapeReports(values, known);
    // A key that is missing is often one that is astray.
    const isWhole = !isAtHand && !hasHidden && misshapen.length === 0;
    return [
      ...misshapen,
      ...(isAtHand ? [] : invalidNames(values, known)),
      ...(isWhole ? requirements.flatMap((row) => unmetIn(values, row, chart)) : []),
      ...ignoredAtTop(values, known),
      ...identifiers
        .filter(({ isSilent }) => !hasHidden && (isSilent || !isAtHand))
        .flatMap((row) => undefinedIn(values, row)),
      ...(hasHidden ? [] : switches.flatMap((row) => switchedOffIn(values, row, chart))),
    ].map((report) => ({ ...report, ...joined(report, !isAtHand && say.unfetched()) }));
  });
});

function shapeReports(
  values: ValueMap,
  { name: chart, outline = {}, lists = [], strings = [], maps = [] }: KnownChart,
): ValuesReport[] {
  const noLists = lists
    .flatMap((pattern) => select(values, pattern))
    .filter(({ value }) => value !== null && !Array.isArray(value) && !isUnknown(value))
    .map(({ path }) => ({ path, key: true, ...say.noList({ chart }) }));
  if (noLists.length > 0) return noLists;
  const noStrings = strings
    .flatMap((pattern) => select(values, pattern))
    .filter(({ value }) => typeof value === 'number' || typeof value === 'boolean')
    .map(({ path, value }) => ({
      path,
      ...say.noString({ chart }),
      fixes: [{ id: 'quote', title: 'Put it in quotes', edits: [set(path, String(value))] }],
    }));
  const noMaps = maps
    .flatMap((pattern) => select(values, pattern))
    .filter(({ value }) => typeof value === 'string' && !isUnknown(value))
    .map(({ path }) => ({ path, key: true, ...say.noMap({ chart }) }));
  const stray = strayKeys(values, outline).map(({ path, meant, home }) => {
    const key = String(path.at(-1));
    return meant === undefined
      ? { path, key: true, ...say.misplaced({ chart, key, place: home ? `under ${home}` : 'at the top level' }) }
      : { path, key: true, ...say.misspelt({ chart, key, meant }), fixes: renamings(values, path, meant) };
  });
  return [...noStrings, ...noMaps, ...stray];
}

const isDisabled = (values: ValueMap, path: Path): boolean =>
  path.some((_, depth) => at(values, ...path.slice(0, depth), 'enabled') === false);

const enabledAt = (values: ValueMap, pattern: string): { path: Path; value: Value }[] =>
  select(values, pattern).filter(({ path, value }) => isMap(value) && !isDisabled(values, [...path, 'enabled']));

function invalidNames(values: ValueMap, { names = [] }: KnownChart): ValuesReport[] {
  return names
    .flatMap((pattern) => enabledAt(values, pattern))
    .flatMap(({ path, value }) => {
      const name = String(path.at(-1));
      if (!/^[\w-]+$/.test(name) || !/[A-Z_]/.test(name) || at(value, 'nameOverride')) return [];
      const meant = name.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, '-').toLowerCase();
      return { path, key: true, ...say.noName({ name: quote(name) }), fixes: renamings(values, path, meant) };
    });
}

function unmetIn(values: ValueMap, { at: pattern, keys, when }: Requirement, chart: string): ValuesReport[] {
  return enabledAt(values, pattern)
    .filter(({ path, value }) => keys.every((key) => at(value, key) == null) && (when?.(value, values, path) ?? true))
    .map(({ path }) => ({ path, key: true, tags: ['incomplete'], ...say.required({ chart, key: keys[0]! }) }));
}

/** The top also holds what an alias or a template takes from it. */
function ignoredAtTop(values: ValueMap, { name: chart, notAtTop = [] }: KnownChart): ValuesReport[] {
  const isTaken = (key: string, value: Value): boolean =>
    typeof value === 'string'
      ? value.includes(`.Values.${key}`)
      : select(value, '*').some(
          ({ path: [step], value: child }) =>
            (value !== values || step !== key) &&
            ((step === key && isDeepStrictEqual(child, values[key])) || isTaken(key, child)),
        );
  return notAtTop
    .filter((key) => Object.keys(values[key] ?? {}).length > 0 && !isTaken(key, values))
    .map((key) => ({ path: [key], key: true, ...say.atTop({ chart, key }) }));
}

function undefinedIn(values: ValueMap, row: Identifier): ValuesReport[] {
  return select(values, row.at).flatMap(({ path, value }) => {
    const written = row.isKey ? path.at(-1) : value;
    const [name, defined] = [String(written), row.among(values, path)];
    // The items of a list have no keys.
    const isName = typeof written === 'string' || (typeof written === 'number' && !row.isKey);
    if (!isName || !name || (defined.length === 0 && !row.isTold?.(values, path)) || defined.includes(name)) return [];
    if (hasUnknown([name, ...defined]) || isDisabled(values, path)) return [];
    const meant = nearMiss(name, defined) ?? (defined.length === 1 ? defined[0] : undefined);
    const args = {
      noun: row.noun,
      outcome: row.outcome,
      name: quote(name),
      defined: listed(defined.map(quote), 4) || 'none',
    };
    const fixes = meant === undefined ? [] : row.isKey ? renamings(values, path, meant) : [changeTo(path, meant)];
    return { path, key: row.isKey, ...say.undefinedName(args), fixes };
  });
}

function switchedOffIn(values: ValueMap, { within, ignored, key, needs, when }: Switch, chart: string): ValuesReport[] {
  return (within ? select(values, within) : [{ path: [], value: values }]).flatMap(({ path: base, value: map }) => {
    const switchPath = [...base, ...key.split('.')];
    const state = at(values, ...switchPath);
    if (!isMap(map) || !when(map) || state === needs || isUnknown(state) || isDisabled(values, base)) return [];
    const fix = { id: 'switch', title: `Set ${key} to ${needs}`, edits: [set(switchPath, needs)] };
    return ignored.flatMap((pattern) =>
      select(values, pattern, base)
        .filter(({ value }) => value)
        .map(({ path }) => ({
          path,
          key: true,
          ...say.switchedOff({ chart, ignored: pattern, key, needs: String(needs) }),
          fixes: [fix],
        })),
    );
  });
}
