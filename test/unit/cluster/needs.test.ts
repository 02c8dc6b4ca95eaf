import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import {
  ACCESS,
  COMPARED_ACCESS,
  COMPARED_DUMP_COMMAND,
  DUMP_COMMAND,
} from '../../../server/src/cluster/session/needs';
import { CONFIG_DUMP_COMMAND } from '../../../server/src/cluster/reports/documents';
import { summarise } from '../../../server/src/cluster/reports/node-summary';
import { ASSISTS } from '../../../server/src/ide/assists/all';
import { RESOURCES } from '../../../server/src/kubernetes/cluster/resources';
import { CASES, INCIDENTS } from '../../support/cases';
import { analyse, createWorkspace } from '../../support/fixture';
import { heldToNeeds, RULES_HELD_TO_NEEDS, watchedForTrimming } from '../../support/live';
import { claim, docs, statefulSet, storageClass, volume } from '../../support/manifests';
import { snippet } from '../../support/manual';
import { CHECKOUT } from '../../support/project';

const grants = (group, resource, verbs, names = ['*']) =>
  verbs.flatMap((verb) => names.map((name) => `${verb} ${group}/${resource}/${name}`));

test('the documented role grants all that is declared, and no more', () => {
  const documented = parse(snippet('cluster.md', 'yaml')).rules.flatMap(
    ({ apiGroups: [group], resources, verbs, resourceNames }) =>
      resources.flatMap((resource) => grants(group, resource, verbs, resourceNames)),
  );
  const declared = ACCESS.flatMap(({ kind, verbs, names }) => {
    const { apiVersion, plural } = RESOURCES[kind];
    return grants(apiVersion.split('/').at(-2) ?? '', plural, verbs, names);
  });
  expect(new Set(documented)).toEqual(new Set(declared));
});

test('the documented dump saves what is declared', () => {
  expect(snippet('cluster.md', 'sh')).toBe(`${DUMP_COMMAND} > dump.json\n${CONFIG_DUMP_COMMAND} >> dump.json\n`);
});

test('so do the role and the dump for updates, and neither has Secrets', () => {
  const documented = parse(snippet('cluster.md', 'yaml', 1)).rules.flatMap(({ apiGroups: [group], resources, verbs }) =>
    resources.flatMap((resource) => grants(group, resource, verbs)),
  );
  const declared = COMPARED_ACCESS.flatMap(([group, plurals]) =>
    plurals.flatMap((plural) => grants(group, plural, ['list', 'watch'])),
  );
  expect(new Set(documented)).toEqual(new Set(declared));
  expect(snippet('cluster.md', 'sh', 1)).toBe(`${COMPARED_DUMP_COMMAND} >> dump.json\n`);
  expect(`${declared} ${COMPARED_DUMP_COMMAND}`).not.toContain('secrets');
});

const DUMP = JSON.parse(readFileSync(join(CHECKOUT, 'examples/cluster-dump.json'), 'utf8')).items;
const FOLLOWED = ACCESS.filter(({ verbs }) => verbs.includes('watch')).map(({ kind }) => kind);
const STORAGE = docs(claim('data'), volume('disk'), storageClass('fast'), statefulSet('db', 2, ''));

/** The example cluster, with the files' own objects applied to it. */
function clusterWith(files) {
  const applied = Object.values(files)
    .flatMap((text) => [...parseAllDocuments(text)])
    .flatMap((document) => (document.errors.length > 0 ? [] : [document.toJS()]));
  return [...DUMP, ...applied].filter((object) => FOLLOWED.includes(object?.kind));
}

test.each([...CASES, ...INCIDENTS].filter(({ needsTools }) => !needsTools))(
  'on $name, rules read only the kinds that they declare and the fields that are kept',
  ({ files }) => {
    for (const live of [clusterWith({}), clusterWith(files), clusterWith({ STORAGE })])
      expect(() => analyse(files, { live, rules: RULES_HELD_TO_NEEDS })).not.toThrow();
  },
);

test('so do hovers and completions', () => {
  const cursor = { path: ['spec', 'storageClassName'], onKey: false, offset: 0 };
  const asking = ASSISTS.map((assist) => ({
    id: 'test/assist',
    severity: 'info',
    kinds: assist.kinds,
    check: (object, context) =>
      [assist.hover, assist.complete]
        .filter((ask) => ask?.(object, cursor, heldToNeeds(assist, context)))
        .map(() => ({ message: 'It answered.' })),
  }));
  expect(analyse(STORAGE, { live: clusterWith({ STORAGE }), rules: asking }).length).toBeGreaterThan(1);
});

test('and the Nodes view', () => {
  const { browsed } = createWorkspace({}, { rules: RULES_HELD_TO_NEEDS });
  const nodes = DUMP.filter(({ kind }) => kind === 'Node');
  browsed.apply({ changed: nodes.map((node) => watchedForTrimming('Node', node)) });
  expect(browsed.takeJudged().flatMap((node) => summarise(node, []).findings)).not.toEqual([]);
});

test('a reader that oversteps is caught', () => {
  const run = (live, read) => {
    const rule = { id: 'test/nosy', severity: 'info', kinds: '*', reads: 'scope', live };
    const check = (_, context) => read(heldToNeeds(rule, context).scope.all('Node')[0].data) ?? [];
    return () => analyse(claim('data'), { live: DUMP, rules: [{ ...rule, check }] });
  };
  expect(run([], () => [])).toThrow('reads Node without declaring it');
  expect(run(['Node'], (node) => node.status.images)).toThrow('Node.status.images is read');
});
