import { resolve } from 'node:path';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import { documentsInString, documentsOf } from '../sources';
import type { Resource } from './resource';
import { textOf, type Written } from '../../provenance/written';

/** Something that kustomize would stop at. It only tells where to show a failure that kustomize has reported. */
export interface BuildError {
  type: 'no target' | 'operation' | 'duplicate' | 'generator' | 'replicas' | 'replacement' | 'cycle';
  at: Written;
  /** The entry that lists the patch which has no target. */
  entry?: Written;
}

/** A patch's target that selects nothing, which kustomize passes over. */
export interface MissedTarget {
  entry: Written;
  deletes: boolean;
  /** For each field of the target, the values that would select something if only that field were changed. */
  alternatives: Map<TargetField, string[]>;
}

export type TargetField = 'version' | 'group' | 'namespace' | 'kind' | 'name';

/** An entry of `images`, and the images that it is tried on. They are worked out as they are read. */
export interface ImageChange {
  entry: Written;
  images(): Iterable<string>;
}

/** An empty resource, which stands for a part of an overlay that is missing. */
export const GAP_FILE = '(missing).yaml';
export const HELM_GENERATED = 'internal.config.kubernetes.io/helm-generated';

/** A kustomization in the declared build of being built. */
export interface Accumulation {
  files: Files;
  /** The kustomization's, from which its paths lead. */
  folder: string;
  resources: Resource[];
  buildErrors: BuildError[];
  missedTargets: MissedTarget[];
  imageChanges: ImageChange[];
}

export const uriNamed = ({ folder }: Pick<Accumulation, 'folder'>, name: string): string =>
  fileUri(resolve(folder, name));

export const wholeOf = (object: Written['object']): Written => ({ object, path: [] });

export function documentsInline(text: Written): Written[] {
  return documentsInString(text.object, text.path)
    .filter(({ data }) => data)
    .map(wholeOf);
}

/** The documents of an entry that is a file's name, or else their very text. */
export function documentsNamed(build: Pick<Accumulation, 'files' | 'folder'>, entry: Written): Written[] {
  const name = textOf(entry);
  if (isInline(name)) return documentsInline(entry);
  return name
    ? documentsOf(build.files, uriNamed(build, name))
        .filter(({ data }) => data)
        .map(wholeOf)
    : [];
}

export const isInline = (entry: string): boolean => /\n|^\s*(\[|\{(?!\{))/.test(entry);
