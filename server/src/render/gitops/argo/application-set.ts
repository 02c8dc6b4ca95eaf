import type { SourceFault } from '../../../model/build';
import { childOf } from '../../../provenance/traced';
import { elsewhere, type DeclaredBuild, type Follower } from '../declared-build';
import type { Declaration } from '../declaration';
import { entriesAt, filesIn, isSet, itemsAt, mergeMaps, textAt } from '../fields';
import { declaredBuildOf } from './application';
import { nameFaults, type Generated } from './generated-names';
import { MOST_APPLICATIONS, parametersOf, type Generating } from './generators';
import { placeholderFaults } from './placeholders';
import { filledIn } from './templates';
import { unfollowed } from '../unfollowed';

export const followApplicationSet: Follower = (declaration, surroundings) => {
  const spec = childOf(declaration.fields, 'spec');
  const shared = childOf(spec, 'template');
  if (!shared) return [];
  const isGoTemplate = isSet(spec, 'goTemplate');
  const isStrict = itemsAt(spec, 'goTemplateOptions').some((option) => textAt(option) === 'missingkey=error');
  const isPatched = childOf(spec, 'templatePatch') !== undefined;
  const declaredIn = declaration.written.object.origin.uri;
  const generating: Generating = { ...surroundings, isGoTemplate, declaredIn, faults: [] };
  const made: Generated[] = [];

  const declaredBuilds: DeclaredBuild[] = itemsAt(spec, 'generators').flatMap((generator) => {
    const own = entriesAt(generator).flatMap(([, settings]) => childOf(settings, 'template') ?? []);
    const template = own.reduce(mergeMaps, shared);
    const siblings = parametersOf(generator, generating);
    return siblings.flatMap((parameters) => {
      const generated = { application: filledIn(template, parameters, isGoTemplate), parameters };
      const unfilled = placeholderFaults(template, { parameters, siblings, isGoTemplate, isStrict });
      const misnamed = isPatched || unfilled.length > 0 ? [] : nameFaults(generated, template, made);
      made.push(generated);
      return declaredBuildOf(generated.application, declaration, surroundings).map((declaredBuild) => ({
        ...declaredBuild,
        inputs: filesIn(parameters),
        isPartial: isPatched,
        faults: [...(declaredBuild.faults ?? []), ...unfilled, ...misnamed],
        // Whatever else is wrong with it may only follow from that.
        ...(unfilled.length > 0 && { obstacle: 'a placeholder in it is not filled in', application: undefined }),
      }));
    });
  });
  if (generating.isCutShort)
    declaredBuilds.push(
      unfollowed(
        declaration,
        `only the first ${MOST_APPLICATIONS} Applications of a generator are checked, so split it`,
      ),
    );
  return withFaults(declaredBuilds, generating.faults, declaration);
};

/** A generator's faults belong to no one Application, and there may be none. */
function withFaults(
  declaredBuilds: DeclaredBuild[],
  faults: SourceFault[],
  { identity, cluster }: Declaration,
): DeclaredBuild[] {
  if (faults.length === 0) return declaredBuilds;
  const { kind, name } = identity;
  const parts = [elsewhere('it makes no Application')];
  const [first = { kind, name, parts, destination: cluster, delivery: { by: 'Argo CD' } }, ...rest] = declaredBuilds;
  return [{ ...first, faults: [...(first.faults ?? []), ...faults] }, ...rest];
}
