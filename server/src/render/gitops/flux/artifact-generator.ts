// The paths that an ArtifactGenerator copies from this repository.
import { join } from 'node:path';
import type { Fact } from '../../../model/build';
import { childOf } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { kindOf, type Deployed } from '../deployed';
import { isSet, itemsAt, textAt } from '../fields';
import { HOME, locateIn } from './lookup';

const ARTIFACT_GENERATOR = 'ArtifactGenerator.source.extensions.fluxcd.io';
/** The alias, and the path up to the first step with a glob. */
const FROM = /^@([^/]+)\/([^*?{[]+$|[^*?{[]+\/)/;

/** A fact for each path that leads nowhere, in the generators among these objects. */
export function missingCopies(objects: readonly Deployed[], by: Declaration, surroundings: Surroundings): Fact[] {
  return objects
    .filter((object) => kindOf(object) === ARTIFACT_GENERATOR)
    .flatMap((object) => missingIn({ ...object, fields: object.fields(), cluster: by.cluster }, surroundings));
}

function missingIn(generator: Declaration, surroundings: Surroundings): Fact[] {
  const copies = itemsAt(generator.fields, 'spec', 'artifacts').flatMap((artifact) => itemsAt(artifact, 'copy'));
  return itemsAt(generator.fields, 'spec', 'sources').flatMap((source) => {
    const paths = copies.flatMap((copy) => {
      const [, alias, content] = FROM.exec(textAt(copy, 'from')) ?? [];
      if (!content || alias !== textAt(source, 'alias') || isSet(copy, 'optional')) return [];
      const field = { from: childOf(copy, 'from')!.from, content };
      return { field, located: locateIn(source, field, generator, surroundings) };
    });
    // An image may be made from any folder. That most of the paths lead from one shows which.
    const roots = paths.flatMap(({ located }) => ('root' in located ? located.root : []));
    const isImage = textAt(source, 'kind') === 'OCIRepository' && textAt(source, 'name') === HOME;
    const root = isImage && roots.length > paths.length / 2 && new Set(roots).size === 1 ? roots[0] : undefined;
    return paths.flatMap(({ field, located }): Fact[] => {
      const { repositories } = surroundings;
      const isAbsent = root && 'unknown' in located && !field.content.includes('$');
      const found = isAbsent ? repositories.absent(join(root, field.content), root, field, false) : located;
      return 'missing' in found ? [{ name: 'missingPath', data: found.missing }] : [];
    });
  });
}
