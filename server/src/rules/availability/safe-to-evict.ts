import { at, hasUnknown, isUnknown, listAt, mapAt, samePath, type Path, type Value } from '../../data';
import { SAFE_TO_EVICT, SAFE_VOLUMES } from '../../ecosystem/products/cluster-autoscaler';
import { DO_NOT_DISRUPT } from '../../ecosystem/products/karpenter';
import { POD_KINDS, podPath, podSpecPath } from '../../kubernetes/kinds';
import { remove, renameKey, set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { quote } from '../../model/wording';

const KEYS = [SAFE_TO_EVICT, SAFE_VOLUMES, DO_NOT_DISRUPT];

const say = defineMessages({
  misspeltKey: 'The autoscaler does not read this key. It reads {meant}.',
  misplaced: 'This does nothing here. The autoscaler reads {meant} only from the annotations of the pod{template}.',
  notString: 'An annotation must be a string. The API server refuses this: "cannot unmarshal".',
  badValue: 'The autoscaler reads only "true" and "false". {value} does nothing.',
  spaceInList: 'This list is split on commas and not trimmed, so a name with a space beside it matches no volume.',
  unknownVolume: 'This names a volume that the pod does not have. Did you mean {meant}?',
});

function meantKey(key: string): string | undefined {
  if (KEYS.includes(key)) return key;
  if (!/evict|disrupt|autoscaler/i.test(key)) return undefined;
  return (
    nearMiss(key, KEYS) ??
    (/^((cluster-?)?autoscaler[\w.-]*\/)?safe-?to-?evict$/i.test(key) ? SAFE_TO_EVICT : undefined)
  );
}

export default defineRule({
  id: 'availability/safe-to-evict',
  severity: 'error',
  summary: "An autoscaler's annotation is in the wrong place or misspelled, so it does nothing.",
  explanation: `
cluster-autoscaler reads \`${SAFE_TO_EVICT}\` from the annotations of the pod, so it belongs in the
pod template, not on the Deployment and not among the labels. Its value is exactly \`"true"\` or \`"false"\`, in quotes. The
names in \`safe-to-evict-local-volumes\` are split on commas and not trimmed. Karpenter's \`${DO_NOT_DISRUPT}\`
is checked in the same way.`,
  kinds: POD_KINDS,
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const home = [...podPath(object.kind), 'metadata', 'annotations'];
    const owners = [...podPath(object.kind).keys(), podPath(object.kind).length].map((depth) =>
      podPath(object.kind).slice(0, depth),
    );
    for (const place of owners.flatMap((owner) =>
      ['annotations', 'labels'].map((map) => [...owner, 'metadata', map]),
    )) {
      for (const [key, value] of Object.entries(mapAt(object.data, ...place) ?? {})) {
        const meant = meantKey(key);
        if (!meant) continue;
        const path = [...place, key];
        const isHome = samePath(place, home);
        if (isHome && key === meant) yield* checkValue(object, path, value);
        else if (at(object.data, ...home, meant) === undefined && (isHome || !object.partial)) {
          const move = {
            id: 'move',
            title: "Move it to the pod's annotations (the pods restart)",
            edits: [set([...home, meant], String(value)), remove(path)],
          };
          yield {
            path,
            key: true,
            severity: 'warning',
            ...(isHome
              ? say.misspeltKey({ meant })
              : say.misplaced({ meant, template: object.kind === 'Pod' ? '' : ' template' })),
            fixes: [
              isHome
                ? { id: 'rename', title: `Rename to ${meant} (the pods restart)`, edits: [renameKey(path, meant)] }
                : move,
            ],
          };
        }
      }
    }
  },
});

function* checkValue({ kind, data, partial }: KubeObject, path: Path, value: Value): Generator<Report> {
  const change = (to: string): Report['fixes'] => [
    { id: `use:${to}`, title: `Change to ${quote(to)}`, safe: true, edits: [set(path, to)] },
  ];
  if (isUnknown(value) || value === null) return;
  if (typeof value !== 'string') {
    yield {
      path,
      ...say.notString(),
      tags: ['refused'],
      fixes: typeof value === 'boolean' ? change(String(value)) : [],
    };
  } else if (path.at(-1) !== SAFE_VOLUMES) {
    const meant = /^\s*(true|yes|on)\s*$/i.test(value)
      ? 'true'
      : /^\s*(false|no|off)\s*$/i.test(value)
        ? 'false'
        : value;
    if (meant !== value)
      yield {
        path,
        severity: 'warning',
        ...say.badValue({ value: quote(value) }),
        fixes: change(meant),
      };
  } else if (/\s/.test(value)) {
    yield {
      path,
      severity: 'warning',
      ...say.spaceInList(),
      fixes: change(
        value
          .trim()
          .split(/[\s,]+/)
          .join(),
      ),
    };
  } else {
    const volumes = listAt(data, ...podSpecPath(kind), 'volumes').map((volume) => String(at(volume, 'name')));
    const names = value.split(',');
    const mended = names.map((name) => (volumes.includes(name) ? name : (nearMiss(name, volumes) ?? name))).join();
    if (mended === value || partial || hasUnknown(volumes)) return;
    yield {
      path,
      severity: 'warning',
      ...say.unknownVolume({ meant: quote(mended) }),
      fixes: [{ id: `use:${mended}`, title: `Change to ${quote(mended)}`, edits: [set(path, mended)] }],
    };
  }
}
