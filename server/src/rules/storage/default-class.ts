import { isUnknown, mapAt } from '../../data';
import { DEFAULT_ANNOTATIONS, isDefaultClass } from '../../kubernetes/storage/classes';
import { remove, renameKey, set } from '../../syntax/edit';
import { isNearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { mayBeSameCluster, type KubeObject } from '../../model/object';
import { defineRule, type Context, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { CLASS } from '../../predictions/storage/claims';

const [ANNOTATION] = DEFAULT_ANNOTATIONS;
const ANNOTATIONS = ['metadata', 'annotations'];
const NEWEST_WINS_SINCE = 26;

const say = defineMessages({
  misspeltAnnotation: `Kubernetes does not read this annotation, so this class is not the default. It reads ${ANNOTATION}.`,
  notString: 'An annotation must be a string. The API server refuses this class: "cannot unmarshal bool".',
  notTrue: 'Only "true" makes a class the default. {value} does nothing.',
  asLabel: 'As a label this does nothing. Only the annotation makes a class the default.',
  ambiguous:
    '{classes} {are} the default class too. Before 1.26 a claim that omits its class is then refused: "{count} default StorageClasses were found".',
  newestWins: '{classes} {are} the default class too. A claim that omits its class gets whichever was created last.',
});

export default defineRule({
  id: 'storage/default-class',
  severity: 'error',
  summary: 'Several classes are the default, or a default annotation does nothing.',
  explanation: `
A class is the default only if the annotation \`${ANNOTATION}\` (or its beta version) is exactly
\`"true"\`. \`"True"\` does nothing, an unquoted \`true\` is refused, and a label of that name is never read.

With several defaults the newest wins, so the result depends on the order in which they were created. Before 1.26 a claim
that omits its class is refused. Defaults are counted within one folder or render, and the connected cluster.`,
  kinds: [CLASS],
  reads: 'scope',
  live: [CLASS],
  checksPartial: true,
  *check(object, context) {
    yield* idleAnnotations(object);
    if (!object.partial && isDefaultClass(object.data)) yield* rivals(object, context);
  },
});

function* idleAnnotations({ data }: KubeObject): Generator<Report> {
  for (const [key, value] of Object.entries(mapAt(data, ...ANNOTATIONS) ?? {})) {
    const path = [...ANNOTATIONS, key];
    if (!(DEFAULT_ANNOTATIONS as readonly string[]).includes(key)) {
      const isMeant =
        isNearMiss(key, ANNOTATION) || /^(storage[\w.-]*(kubernetes|k8s)\.io\/)?is-?default(-?class)?$/i.test(key);
      if (!isMeant || value !== 'true' || isDefaultClass(data)) continue;
      const fixes = [{ id: 'rename', title: `Rename to ${ANNOTATION}`, edits: [renameKey(path, ANNOTATION)] }];
      yield {
        path,
        key: true,
        severity: 'warning',
        ...say.misspeltAnnotation(),
        fixes,
      };
    } else if (typeof value === 'boolean') {
      const fixes = [
        { id: 'quote', title: `Write "${value}" in quotes`, safe: true, edits: [set(path, String(value))] },
      ];
      yield {
        path,
        ...say.notString(),
        tags: ['refused'],
        fixes,
      };
    } else if (value !== 'true' && !isUnknown(value) && /^\s*(true|yes|on|1)\s*$/i.test(String(value))) {
      const fixes = [{ id: 'use:true', title: 'Change to "true"', edits: [set(path, 'true')] }];
      yield {
        path,
        severity: 'warning',
        ...say.notTrue({ value: quote(value) }),
        fixes,
      };
    }
  }
  const label = ['metadata', 'labels', ANNOTATION];
  if (mapAt(data, 'metadata', 'labels')?.[ANNOTATION] === 'true' && !isDefaultClass(data)) {
    const fixes = [
      {
        id: 'move',
        title: 'Move it to the annotations',
        edits: [set([...ANNOTATIONS, ANNOTATION], 'true'), remove(label)],
      },
    ];
    yield {
      path: label,
      key: true,
      severity: 'warning',
      ...say.asLabel(),
      fixes,
    };
  }
}

function* rivals(object: KubeObject, { scope, version }: Context): Generator<Report> {
  const around = scope.cluster() ? scope.all(CLASS).filter(({ origin }) => origin.type === 'live') : [];
  const others = [...scope.inFolder(CLASS, object.origin.folder), ...around].filter(
    (other) => other.name !== object.name && isDefaultClass(other.data) && mayBeSameCluster(object, other),
  );
  if (others.length === 0) return;
  const paths = DEFAULT_ANNOTATIONS.filter((key) => mapAt(object.data, ...ANNOTATIONS)![key] === 'true').map((key) => [
    ...ANNOTATIONS,
    key,
  ]);
  const names = [
    ...new Set(
      others.map(({ name, origin }) => quote(name) + (origin.type === 'live' ? ` in ${scope.cluster()?.context}` : '')),
    ),
  ];
  const rivalry = { classes: listed(names), are: names.length > 1 ? 'are' : 'is' };
  yield {
    path: paths[0],
    severity: version < NEWEST_WINS_SINCE ? 'error' : 'warning',
    ...(version < NEWEST_WINS_SINCE ? say.ambiguous({ ...rivalry, count: names.length + 1 }) : say.newestWins(rivalry)),
    related: others
      .slice(0, 5)
      .map((other) => ({ object: other, path: ['metadata', 'name'], message: 'Another default class' })),
    fixes: [
      {
        id: 'unset-default',
        title: 'Make this class no longer the default',
        edits: paths.map((path) => set(path, 'false')),
      },
    ],
  };
}
