import { at, isUnknown, listAt, mapAt, type Path } from '../../data';
import { isDnsSubdomain } from '../../kubernetes/names';
import { ACCESS_MODES, CAPACITY, REQUEST, sourcesOf, VOLUME_MODES } from '../../kubernetes/storage/volumes';
import { remove, renameKey, set } from '../../syntax/edit';
import { isOutside, respell } from '../choices';
import { isNearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { writtenAt } from '../../model/as-typed';
import { CLAIM_SPEC_KINDS, claimSpecsIn, CLASS, VOLUME } from '../../predictions/storage/claims';

const SHORT_MODES = ['RWO', 'ROX', 'RWX', 'RWOP'];
const REFUSED = 'The API server refuses this';

const say = defineMessages({
  noSize: `${REFUSED}: {field} is required.`,
  misspeltSize: `${REFUSED}: {field} is required. Is {key} meant to be storage?`,
  unsupportedValue: `${REFUSED}: Unsupported value {value}. The values are {allowed}.`,
  noAccessMode: `${REFUSED}: "at least 1 access mode is required".`,
  modesNotList: `${REFUSED}: accessModes must be a list.`,
  onePodWithOthers: `${REFUSED}: "may not use ReadWriteOncePod with other access modes".`,
  badClassName: `${REFUSED}: the class name {name} is not {rule}.`,
  noSource: `${REFUSED}: "must specify a volume type", such as csi, nfs or local.`,
  attributesWithoutCsi: `${REFUSED} from 1.34: only a csi volume may have an attributes class.`,
  noNodeAffinity: `${REFUSED}: "Local volume requires node affinity". Add nodeAffinity for the node that has the disk.`,
});

export default defineRule({
  id: 'storage/invalid',
  severity: 'error',
  summary: 'The API server refuses a claim, a volume or a class.',
  explanation: `
A claim or volume needs a size and at least one access mode, written in full. ReadWriteOncePod cannot be combined with
another mode. Modes and policies are case-sensitive, and a class name must be a lower-case DNS name. A volume needs
a source, a \`local\` one needs \`nodeAffinity\`, and only a \`csi\` one may have an attributes class. In a StatefulSet's template the error may show only when
the controller tries to create the claim.`,
  kinds: [VOLUME, CLASS, ...CLAIM_SPEC_KINDS],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    if (object.printed) return;
    if (object.kind === CLASS) {
      yield* checkChoice(object, ['reclaimPolicy'], ['Delete', 'Retain']);
      yield* checkChoice(object, ['volumeBindingMode'], ['Immediate', 'WaitForFirstConsumer']);
      return;
    }
    if (object.kind === VOLUME) yield* checkVolume(object);
    for (const base of object.kind === VOLUME ? [[]] : claimSpecsIn(object)) {
      const spec = [...base, 'spec'];
      const size = [...base, ...(object.kind === VOLUME ? CAPACITY : REQUEST)];
      yield* checkModes(object, [...spec, 'accessModes']);
      yield* checkChoice(object, [...spec, 'volumeMode'], VOLUME_MODES);
      yield* checkClassName(object, [...spec, 'storageClassName']);
      if (isAbsent(object, size)) yield missingSize(object, size, size.slice(base.length).join('.'));
    }
  },
});

/** The API server takes any key beside `storage`, so a misspelt one shows only as this. */
function missingSize({ data }: KubeObject, size: Path, field: string): Report {
  const keys = Object.keys(mapAt(data, ...size.slice(0, -1)) ?? {});
  const stray = keys.find((key) => key === 'size' || isNearMiss(key, 'storage'));
  if (stray === undefined) return { path: size, ...say.noSize({ field }), tags: ['refused', 'incomplete'] };
  const fixes = [
    { id: 'rename', title: `Rename ${quote(stray)} to storage`, edits: [renameKey(size.with(-1, stray), 'storage')] },
  ];
  return { path: size, ...say.misspeltSize({ field, key: quote(stray) }), tags: ['refused', 'incomplete'], fixes };
}

/** A parent that a template fills in may hold it. */
function isAbsent({ data, partial }: KubeObject, path: Path): boolean {
  return (
    !partial && at(data, ...path) == null && path.every((_, depth) => !isUnknown(at(data, ...path.slice(0, depth))))
  );
}

function* checkChoice({ data }: KubeObject, path: Path, allowed: string[]): Generator<Report> {
  const value = at(data, ...path);
  if (!isOutside(value, allowed)) return;
  yield {
    path,
    ...say.unsupportedValue({ value: quote(value), allowed: listed(allowed) }),
    tags: ['refused'],
    supported: allowed,
    fixes: respell(path, value, allowed),
  };
}

function modeMeantBy(word: string): string | undefined {
  const upper = word.toUpperCase();
  return ACCESS_MODES.find((mode, index) => mode.toUpperCase() === upper || SHORT_MODES[index] === upper);
}

function* checkModes(object: KubeObject, path: Path): Generator<Report> {
  const written = at(object.data, ...path);
  const modes = listAt(written);
  if (isAbsent(object, path) || (Array.isArray(written) && modes.length === 0)) {
    yield {
      path,
      ...say.noAccessMode(),
      tags: ['refused', 'incomplete'],
      fixes: [{ id: 'set-mode', title: 'Set accessModes to ReadWriteOnce', edits: [set(path, ['ReadWriteOnce'])] }],
    };
  } else if (typeof written === 'string' && !isUnknown(written)) {
    const meant = written
      .trim()
      .split(/[,\s]+/)
      .map(modeMeantBy);
    const fixes = meant.every((mode) => mode !== undefined)
      ? [{ id: 'wrap-in-list', title: 'Wrap it in a list', safe: true, edits: [set(path, meant)] }]
      : [];
    yield { path, ...say.modesNotList(), tags: ['refused'], fixes };
  }
  for (const [index, mode] of modes.entries()) {
    const item = [...path, index];
    const full = ACCESS_MODES[SHORT_MODES.indexOf(String(mode).toUpperCase())];
    for (const report of checkChoice(object, item, ACCESS_MODES)) {
      yield full
        ? {
            ...report,
            fixes: [{ id: `use:${full}`, title: `Change to ${full}`, safe: true, edits: [set(item, full)] }],
          }
        : report;
    }
    if (
      mode === 'ReadWriteOncePod' &&
      modes.some((other) => other !== mode && ACCESS_MODES.includes(other as string))
    ) {
      const fixes = [
        { id: 'keep-only', title: 'Keep only ReadWriteOncePod', edits: [set(path, [mode])] },
        { id: 'remove', title: 'Remove ReadWriteOncePod', edits: [remove(item)] },
      ];
      yield { path: item, ...say.onePodWithOthers(), tags: ['refused'], fixes };
    }
  }
}

function* checkClassName(object: KubeObject, path: Path): Generator<Report> {
  const name = at(object.data, ...path);
  if (name == null || name === '' || isUnknown(name) || (typeof name === 'string' && isDnsSubdomain(name))) return;
  const written = writtenAt(object, path);
  const tidied = (written ?? '').trim().toLowerCase().replace(/[_ ]/g, '-');
  const fixes = isDnsSubdomain(tidied)
    ? [{ id: `use:${tidied}`, title: `Change to ${quote(tidied)}`, edits: [set(path, tidied)] }]
    : [];
  const rule = typeof name === 'string' ? 'a lowercase RFC 1123 subdomain' : 'a string';
  yield {
    path,
    ...say.badClassName({ name: typeof name === 'string' ? quote(name) : (written ?? quote(name)), rule }),
    tags: ['refused'],
    fixes,
  };
}

function* checkVolume(volume: KubeObject): Generator<Report> {
  yield* checkChoice(volume, ['spec', 'persistentVolumeReclaimPolicy'], ['Retain', 'Delete', 'Recycle']);
  if (volume.partial || !mapAt(volume.data, 'spec')) return;
  const sources = sourcesOf(volume.data).filter(
    (key) => mapAt(volume.data, 'spec', key) || isUnknown(at(volume.data, 'spec', key)),
  );
  if (sources.length === 0) yield { path: ['spec'], ...say.noSource(), tags: ['refused', 'incomplete'] };
  const attributesClass = ['spec', 'volumeAttributesClassName'];
  if (sources.length > 0 && !sources.includes('csi') && at(volume.data, ...attributesClass)) {
    const fixes = [{ id: 'remove', title: 'Remove volumeAttributesClassName', edits: [remove(attributesClass)] }];
    yield {
      path: attributesClass,
      ...say.attributesWithoutCsi(),
      tags: ['refused'],
      fixes,
    };
  }
  if (sources.includes('local') && isAbsent(volume, ['spec', 'nodeAffinity'])) {
    yield {
      path: ['spec', 'local'],
      key: true,
      ...say.noNodeAffinity(),
      tags: ['refused'],
    };
  }
}
