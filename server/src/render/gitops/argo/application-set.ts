import type { Fact } from '../../../model/build';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Declaration } from '../declaration';
import { elsewhere, type DeclaredBuild, type Follower } from '../declared-build';
import type { Generated } from '../facts';
import { entriesAt, filesIn, isSet, itemsAt, textAt } from '../fields';
import { unfollowed } from '../unfollowed';
import { declaredBuildOf } from './application';
import type { Generating } from './generating';
import { MOST_APPLICATIONS, parametersOf } from './generators';
import { unfilledIn } from './placeholders';
import { standInBuilds } from './stand-ins';
import { patched, withOwnTemplate } from './template-patch';
import { filledIn, isOpenSet, type Templating } from './templates';

const TOO_MANY = `only the first ${MOST_APPLICATIONS} Applications of a generator are checked, so split it`;

export const followApplicationSet: Follower = (declaration, surroundings) => {
  const spec = childOf(declaration.fields, 'spec');
  const shared = childOf(spec, 'template');
  if (!shared) return [];
  const isGoTemplate = isSet(spec, 'goTemplate');
  const isStrict = itemsAt(spec, 'goTemplateOptions').some((option) => textAt(option) === 'missingkey=error');
  let isCutShort = false;
  const cutShort = (): void => void (isCutShort = true);
  const generating: Generating = { ...surroundings, declaration, isGoTemplate, isStrict, facts: [], cutShort };
  const made: Generated[] = [];

  const declaredBuilds = itemsAt(spec, 'generators').flatMap((generator) => {
    const own = entriesAt(generator).flatMap(([, settings]) => childOf(settings, 'template') ?? []);
    const template = own.reduce((under, over) => withOwnTemplate(under, over), shared);
    const siblings = parametersOf(generator, generating);
    const all = siblings.map((parameters) => filledFor(template, parameters, generating));
    const buildsOf = (each: Filled): DeclaredBuild[] => generated(each, template, siblings, made, generating);
    const isStandIn = ({ parameters }: Filled): boolean => isOpenSet(parameters);
    return [
      ...all.filter((each) => !isStandIn(each)).flatMap(buildsOf),
      ...standInBuilds(all.filter(isStandIn), template, buildsOf, generating),
    ];
  });
  if (isCutShort) declaredBuilds.push(unfollowed(declaration, TOO_MANY));
  return withFacts(declaredBuilds, generating.facts, declaration);
};

interface Filled extends Generated {
  templating: Templating;
  /** Its templatePatch, if it has one, could be worked out. */
  isWhole: boolean;
}

function filledFor(template: Traced, parameters: Traced, { declaration, isGoTemplate, isStrict }: Generating): Filled {
  const templating: Templating = { isGoTemplate, isStrict, facts: [] };
  const filled = filledIn(template, parameters, templating);
  const patch = childOf(declaration.fields, 'spec', 'templatePatch');
  const whole = patch ? patched(filled, patch, parameters, templating) : filled;
  return { application: whole ?? filled, parameters, templating, isWhole: whole !== undefined };
}

/** @param made Takes the Application. */
function generated(
  { application, parameters, templating, isWhole }: Filled,
  template: Traced,
  siblings: Traced[],
  made: Generated[],
  generating: Generating,
): DeclaredBuild[] {
  const { declaration, isGoTemplate, isStrict } = generating;
  const filling = { parameters, siblings, isGoTemplate, isStrict };
  const unfilled = unfilledIn(template, filling);
  const data = { application, ...filling, template, unfilled, isPatched: !isWhole, earlier: [...made] };
  made.push({ application, parameters });
  // Whatever else is wrong with it may only follow from these.
  const refusals = unfilled.length > 0 ? [] : templating.facts;
  const obstacle = unfilled.length > 0 ? 'a placeholder in it is not filled in' : refusals[0] && 'its template fails';
  const cluster = textAt(parameters, 'name') || textAt(parameters, 'nameNormalized');
  const making = { isSure: isWhole && !obstacle, cluster, hasUntold: templating.hasUntold };
  return declaredBuildOf(application, declaration, generating, making).map((declaredBuild) => ({
    ...declaredBuild,
    inputs: [...(declaredBuild.inputs ?? []), ...filesIn(parameters)],
    isPartial: !isWhole,
    obstacle,
    facts: [...(declaredBuild.facts ?? []), ...refusals, { name: 'generatedApplication', data }],
  }));
}

/** A generator's facts belong to no one Application, and there may be none. */
function withFacts(
  declaredBuilds: DeclaredBuild[],
  facts: Fact[],
  { identity, cluster }: Declaration,
): DeclaredBuild[] {
  if (facts.length === 0) return declaredBuilds;
  const { kind, name } = identity;
  const parts = [elsewhere('it makes no Application')];
  const [first = { kind, name, parts, destination: cluster, delivery: { by: 'Argo CD' } }, ...rest] = declaredBuilds;
  return [{ ...first, facts: [...(first.facts ?? []), ...facts] }, ...rest];
}
