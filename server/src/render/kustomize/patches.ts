import { identityOf } from '../../model/identity';
import { documentsInline, documentsNamed, type Accumulation } from './accumulation';
import { applyOperation, stepsOf } from './json-patch';
import { directiveOf, merge } from './merge-patch';
import { isBuiltIn, type Resource } from './resource';
import { aimAt, alternativesTo, isUnderstood, selectedBy } from './targets';
import { childOf, plain, put } from '../../provenance/traced';
import { below, itemsOf, setting, textOf, valueOf, type Written } from '../../provenance/written';

const NAMING = /^\/(kind|metadata(\/name(space)?)?)$/;

/** An entry of `patches` or `patchesJson6902`, or a transformer of the same shape. */
export function applyPatchEntry(build: Accumulation, entry: Written): void {
  const inline = ['patch', 'jsonOp'].find((key) => textOf(entry, key));
  const patches = inline ? documentsInline(setting(entry, inline)) : documentsNamed(build, setting(entry, 'path'));
  const target = setting(entry, 'target');
  if (!valueOf(target)) return applyByName(build, patches, entry);
  const resources = selectedBy(target, build.resources);
  aimAt(target, resources);
  if (resources.length === 0 && isUnderstood(target)) {
    const deletes = patches.some((patch) => directiveOf(valueOf(patch)) === 'delete');
    build.missedTargets.push({ entry, deletes, alternatives: alternativesTo(target, build.resources) });
  }
  for (const patch of patches) {
    for (const resource of resources) {
      if (Array.isArray(valueOf(patch))) applyJsonPatch(build, resource, patch);
      else applyMergePatch(build, resource, patch, entry);
    }
  }
}

/** Patches with no target, each of which names its resource. */
export function applyByName(build: Accumulation, patches: readonly Written[], entry: Written): void {
  for (const patch of patches) {
    const value = valueOf(patch)!;
    const identity = identityOf(value);
    const [resource, ...others] = build.resources.filter((other) => other.wasEver(identity));
    if (!resource || others.length > 0) {
      build.buildErrors.push({
        type: 'no target',
        at: Array.isArray(value) ? entry : below(patch, 'metadata', 'name'),
        entry,
      });
      continue;
    }
    resource.aims.push(below(patch, 'metadata', 'name'));
    applyMergePatch(build, resource, patch, entry);
  }
}

function applyMergePatch(build: Accumulation, resource: Resource, patch: Written, entry: Written): void {
  if (directiveOf(valueOf(patch)) === 'delete') {
    build.resources = build.resources.filter((other) => other !== resource);
    return;
  }
  const allows = (option: string): boolean => valueOf(setting(setting(entry, 'options'), option)) === true;
  const { name, kind } = identityOf(valueOf(patch)!);
  const kept = [['apiVersion'], ['metadata', 'namespace']];
  if (allows('allowNameChange')) resource.becomes({ name });
  else kept.push(['metadata', 'name']);
  if (allows('allowKindChange')) resource.becomes({ kind });
  else kept.push(['kind']);
  resource.changedBy(patch, []);
  resource.edit((root) => {
    const before = kept.map((path) => childOf(root, ...path));
    Object.assign(root, merge(root, patch, isBuiltIn(resource.identity)));
    for (const [index, field] of before.entries()) if (field) put(root, kept[index]!, field);
  });
}

function applyJsonPatch({ buildErrors }: Accumulation, resource: Resource, patch: Written): void {
  resource.patches.push(patch);
  for (const operation of itemsOf(patch)) {
    const pointer = textOf(operation, 'path');
    if (valueOf(below(operation, 'value')) !== undefined)
      resource.changedBy(below(operation, 'value'), stepsOf(pointer));
    resource.edit((root) => {
      if (applyOperation(root, operation)) return;
      const from = textOf(operation, 'from');
      buildErrors.push({
        type: 'operation',
        at: below(operation, from && !childOf(root, ...stepsOf(from)) ? 'from' : 'path'),
      });
    });
    if (NAMING.test(pointer) || pointer === '/apiVersion') resource.becomes(identityOf(plain(resource.fields)!));
  }
}
