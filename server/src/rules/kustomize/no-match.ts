import { isUnknown, select } from '../../data';
import { splitImage } from '../../kubernetes/image-reference';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type BuildReport, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { itemsOf, setting, textOf, type Written } from '../../provenance/written';
import type { ImageChange, MissedTarget, TargetField } from '../../render/kustomize/accumulation';
import type { BuiltOverlay } from '../../render/kustomize/facts';
import { kustomizationAt, type Layer } from '../../render/kustomize/kustomization';
import { remove, set } from '../../syntax/edit';
import { asBuilt, hasBlankFile, isFollowed, simulationOf } from './shared/whole-build';

const NO_TARGET = 'This target matches no object, so kustomize skips the patch.';
const NO_IMAGE = 'No container has the image {name} here, so this entry changes nothing.';

const DECLARED_PATHS: Record<string, string[]> = {
  'Kustomization.kustomize.toolkit.fluxcd.io': ['spec.path'],
  'Application.argoproj.io': ['spec.source.path', 'spec.sources.*.path'],
};

const say = defineMessages({
  target: `${NO_TARGET} Correct the target, or remove the patch.`,
  targetField: `${NO_TARGET} It would match with the {field} {meant}.`,
  image: `${NO_IMAGE} Correct the name, or remove the entry.`,
  imageName: `${NO_IMAGE} Did you mean {meant}?`,
});

export default defineRule({
  id: 'kustomize/no-match',
  severity: 'warning',
  summary: "A patch's target or an `images` entry matches nothing.",
  explanation: `
Kustomize silently skips a patch whose \`target\` selects no object, and an \`images\` entry that no container uses. The build
succeeds without the change. An image's name must be written in full, with its registry, and as the bases leave it.

It is a warning if a small change would make the entry match, or if a kustomization's own patch names an object that is not there.
So it is for the own patch of a Flux Kustomization or an Application.
Other entries are an info. A target with no name may be meant for objects that come later, so it is reported only for a likely slip.
Nothing is reported in a Component, which several overlays may share, or in an overlay with a resource file that is still
empty, or with a remote resource or a chart that is not fetched.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *overlay(overlay) {
      const built = asBuilt(overlay);
      const { layers, output } = built;
      if (!output || layers.some(({ obstacle }) => obstacle)) return;
      const own = overlay.layers.filter((layer) => !layer.isComponent && hasEntries(layer));
      if (own.length === 0) return;
      /** The copy that is built has these entries in the same places. */
      const ifOwn = <T extends { entry: Written }>(found: T): T[] => {
        const { path } = layers.find(({ written }) => written?.object === found.entry.object) ?? {};
        const { object } = own.find((layer) => layer.path === path)?.written ?? {};
        return object ? [{ ...found, entry: { ...found.entry, object } }] : [];
      };
      const { missedTargets, imageChanges } = simulationOf(built);
      // A configuration can make any field an image.
      const isConfigured = layers.some(({ written }) => written && itemsOf(written, 'configurations').length > 0);
      const reports = [
        ...missedTargets.flatMap(ifOwn).flatMap((missed) => targetReport(missed, overlay) ?? []),
        ...(isConfigured ? [] : imageChanges).flatMap(ifOwn).flatMap((change) => imageReport(change, overlay) ?? []),
      ];
      if (reports.length > 0 && !hasBlankFile(built) && isFollowed(built)) yield* reports;
    },
  },
});

const hasEntries = ({ written }: Layer): boolean =>
  written !== undefined &&
  (itemsOf(written, 'images').length > 0 ||
    ['patches', 'patchesJson6902'].some((key) =>
      itemsOf(written, key).some((one) => itemsOf(one, 'target').length > 0),
    ));

function changeTo({ path }: Written, value: string): Fix {
  return value
    ? { id: `use:${value}`, title: `Change to ${value}`, edits: [set(path, value)] }
    : { id: 'remove', title: `Remove ${path.at(-1)}`, edits: [remove(path)] };
}

/** Flux or Argo CD adds it, perhaps to many builds alike. */
function isAdded({ object, path: [key, index] }: Written, { layers, asWritten }: BuiltOverlay): boolean {
  if (object !== layers[0]!.written?.object) return false;
  const written = kustomizationAt(asWritten, layers[0]!.path);
  return !written || Number(index) >= itemsOf(written, String(key)).length;
}

/** It stands in a declaration with a name and a path of its own, and so is for this build alone. */
function isDeclared(target: Written, { sourceOf }: BuiltOverlay): boolean {
  const { object } = sourceOf?.(setting(target, 'name')) ?? target;
  const pattern = DECLARED_PATHS[object.kind];
  const hasPath = pattern?.some((each) => select(object.data, each).length > 0);
  return hasPath === true && !object.host && !!object.name && !isUnknown(object.name);
}

function likelyValue(target: Written, field: TargetField, values: string[]): string | undefined {
  const written = textOf(target, field);
  if (field === 'kind' || field === 'name') return nearMiss(written, values);
  // With no name, another namespace or an add-on's group picks other objects on purpose.
  const isOfKind = textOf(target, 'kind') && (field === 'version' || (field === 'group' && !written.includes('.')));
  return values.length === 1 && (textOf(target, 'name') || isOfKind) ? values[0] : undefined;
}

function targetReport({ entry, deletes, alternatives }: MissedTarget, overlay: BuiltOverlay): BuildReport | undefined {
  const target = setting(entry, 'target');
  for (const [field, values] of alternatives) {
    const meant = likelyValue(target, field, values);
    if (meant === undefined) continue;
    const slot = setting(target, field);
    return reportAt(slot, { ...say.targetField({ field, meant: quote(meant) }), fixes: [changeTo(slot, meant)] });
  }
  if (!textOf(target, 'name')) return undefined;
  const isSelective =
    textOf(target, 'labelSelector') || textOf(target, 'annotationSelector') || /[*+]/.test(textOf(target, 'name'));
  const severity =
    deletes || isSelective || (isAdded(entry, overlay) && !isDeclared(target, overlay)) ? 'info' : undefined;
  return reportAt(setting(target, 'name'), { severity, ...say.target() });
}

const lastStep = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

function imageReport({ entry, images }: ImageChange, { output }: BuiltOverlay): BuildReport | undefined {
  const slot = setting(entry, 'name');
  const name = textOf(slot);
  // Kustomize takes the name as a pattern.
  if (isUnknown(name) || !/^[\w./:@-]+$/.test(name)) return undefined;
  const names = new Set<string>();
  for (const image of images()) {
    if (image === name || image.startsWith(`${name}@`) || splitImage(image).name === name) return undefined;
    names.add(splitImage(image).name);
  }
  // Newer versions also change the image of a volume.
  if (output!.text.includes(` reference: ${textOf(entry, 'newName') || name}`)) return undefined;
  const entries = itemsOf({ ...entry, path: entry.path.slice(0, -1) });
  const others = entries.filter(({ path }) => path.at(-1) !== entry.path.at(-1));
  const taken = others.flatMap((other) => [textOf(other, 'name'), textOf(other, 'newName')]);
  const free = [...names].filter((each) => each !== name && !taken.includes(each));
  const meant =
    free.find((each) => each === textOf(entry, 'newName') || lastStep(each) === lastStep(name)) ?? nearMiss(name, free);
  return reportAt(
    slot,
    meant
      ? { ...say.imageName({ name: quote(name), meant: quote(meant) }), fixes: [changeTo(slot, meant)] }
      : { severity: 'info', ...say.image({ name: quote(name) }) },
  );
}
