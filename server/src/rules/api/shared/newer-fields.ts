// Whether a key that no schema here has may be a field of a later Kubernetes.
import { at, type Path } from '../../../data';
import { builtInDefinition, SCHEMA_VERSIONS, typeSchema } from '../../../kubernetes/api/built-in';
import type { Schema } from '../../../kubernetes/api/schema';
import type { KubeObject } from '../../../model/object';
import type { ObjectContext } from '../../../model/rule';
import { typeOf } from '../../../predictions/api/type-of';
import { keyAsName, regrouping } from './regrouping';
import { longerOrShorter, spellings } from './spelling';
import { fits, homesOf, schemaAt } from './stray-keys';

/** The API's conventions allow no other name for a field. */
const FIELD_NAME = /^[a-z][A-Za-z\d]*$/;
/** Types whose fields people mistake for each other's, as with `replicas` in a DaemonSet. */
const LOOK_ALIKES = [
  [
    'apps.v1.DeploymentSpec',
    'apps.v1.StatefulSetSpec',
    'apps.v1.DaemonSetSpec',
    'batch.v1.JobSpec',
    'batch.v1.CronJobSpec',
    'core.v1.PodSpec',
  ],
  ['core.v1.ServicePort', 'core.v1.ContainerPort'],
  ['core.v1.PersistentVolumeSpec', 'core.v1.PersistentVolumeClaimSpec'],
  ['core.v1.Volume', 'core.v1.VolumeMount'],
  ['core.v1.SecurityContext', 'core.v1.PodSecurityContext'],
];

/** Whether the object is of a built-in kind, and meant for a later Kubernetes than any that has a schema here. */
export function isPastSchemas(object: KubeObject, { version }: ObjectContext): boolean {
  return version > SCHEMA_VERSIONS.newest && builtInDefinition(...typeOf(object)) !== undefined;
}

/** It may, unless the target version is one that has a schema, or the key can be told for a slip. */
export function mayBeNewerField(object: KubeObject, path: Path, { version, versionAssumed }: ObjectContext): boolean {
  const root = builtInDefinition(...typeOf(object))?.schema;
  if (!root || !(versionAssumed || version > SCHEMA_VERSIONS.newest)) return false;
  const key = String(path.at(-1));
  const holder = schemaAt(root, path.slice(0, -1)) ?? {};
  // What all kinds share, their metadata and selectors, does not grow.
  if (!FIELD_NAME.test(key) || path.length === 1 || holder.name?.startsWith('meta.')) return false;
  const around = [
    ...path.map((_, depth) => schemaAt(root, path.slice(0, depth))),
    ...(LOOK_ALIKES.find((types) => types.includes(holder.name ?? '')) ?? []).map(typeSchema),
  ];
  const hasIt = (schema: Schema | undefined): boolean => schema?.properties?.[key] !== undefined;
  return !(
    around.some(hasIt) ||
    spellings(key, Object.keys(holder.properties ?? {})).length > 0 ||
    longerOrShorter(key, holder).some((name) => fits(at(object.data, ...path), holder.properties![name])) ||
    homesOf(object.data, root, path).length > 0 ||
    keyAsName(object, holder, path) ||
    regrouping(object.data, root, path)
  );
}
