// The Kustomization that the Flux operator makes for the `sync` of a FluxInstance.
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { HELM_RELEASE } from '../declaration';
import { kindOf, type Deployed } from '../deployed';
import { itemsAt, mapOf, textAt } from '../fields';
import { HOME } from './lookup';

const GROUP = 'kustomize.toolkit.fluxcd.io';

/** The chart flux-instance takes the spec of a FluxInstance under `instance`. */
function instanceIn(object: Deployed): Traced | undefined {
  if (kindOf(object) === 'FluxInstance.fluxcd.controlplane.io') return childOf(object.fields(), 'spec');
  return kindOf(object) === HELM_RELEASE ? childOf(object.fields(), 'spec', 'values', 'instance') : undefined;
}

/** Undefined unless it syncs with git, and no patch of the instance changes the Kustomization or its source. */
export function syncOf(object: Deployed): Deployed | undefined {
  const instance = instanceIn(object);
  const sync = childOf(instance, 'sync');
  const path = childOf(sync, 'path');
  if (!sync || !path || !textAt(sync, 'url') || (textAt(sync, 'kind') || 'GitRepository') !== 'GitRepository')
    return undefined;
  const isPatched = itemsAt(instance, 'kustomize', 'patches').some((patch) =>
    /^(|.*(Kustomization|GitRepository).*)$/.test(textAt(patch, 'target', 'kind')),
  );
  if (isPatched || (textAt(sync, 'name') || HOME) !== HOME) return undefined;
  const { from } = path;
  const fields = mapOf(from, [
    ['apiVersion', traced(from, `${GROUP}/v1`)],
    ['kind', traced(from, 'Kustomization')],
    [
      'metadata',
      mapOf(from, [
        ['name', traced(from, HOME)],
        ['namespace', traced(from, HOME)],
      ]),
    ],
    [
      'spec',
      mapOf(from, [
        ['path', path],
        ['sourceRef', traced(from, { kind: 'GitRepository', name: HOME })],
      ]),
    ],
  ]);
  const identity = { group: GROUP, version: 'v1', kind: 'Kustomization', name: HOME, namespace: HOME };
  return { identity, written: sync.from, fields: () => fields };
}
