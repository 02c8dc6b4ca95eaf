// Names that something else is asked to create.
import { mapAt, select, stringAt } from '../../data';
import { facts } from '../../ecosystem/all';
import type { KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';

export const KUSTOMIZATION = 'Kustomization.kustomize.config.k8s.io';
const ISSUING = facts((product) => product.issuingAnnotations);
const NAMING_SECRETS = facts((product) => product.secretAnnotations);
const MOUNTED_SECRETS = facts((product) => product.mountedSecrets);

const promised: Index = {
  kinds: [KUSTOMIZATION, 'Ingress', 'Gateway', 'Service', 'StatefulSet', ...MOUNTED_SECRETS.map(({ kind }) => kind)],
  keys: ({ kind, data, name }) => {
    const named = (made: string, pattern: string): string[] =>
      select(data, pattern).map(({ value }) => `${made} ${String(value)}`);
    const annotations = Object.keys(mapAt(data, 'metadata', 'annotations') ?? {});
    const isIssued = annotations.some((key) => ISSUING.includes(key));
    if (kind === 'StatefulSet')
      return named('PersistentVolumeClaim', 'spec.volumeClaimTemplates.*.metadata.name').map((key) => `${key}-${name}`);
    return [
      ...named('ConfigMap', 'configMapGenerator.*.name'),
      ...named('Secret', 'secretGenerator.*.name'),
      ...MOUNTED_SECRETS.flatMap((each) => (each.kind === kind ? named('Secret', each.names) : [])),
      ...(isIssued
        ? [
            ...named('Secret', 'spec.tls.*.secretName'),
            ...named('Secret', 'spec.listeners.*.tls.certificateRefs.*.name'),
          ]
        : []),
      ...annotations
        .filter((key) => NAMING_SECRETS.includes(key))
        .map((key) => `Secret ${stringAt(data, 'metadata', 'annotations', key)}`),
    ];
  },
};

export function promisersOf(kind: string, name: string, scope: Scope): readonly KubeObject[] {
  return scope.inWorkspace(promised, `${kind} ${name}`);
}
