// Follows the declarations from the roots that nothing deploys, as their controllers would, without running a tool.
import { posix } from 'node:path';
import { isUnknown } from '../../data';
import type { Build } from '../../model/build';
import { folderOf } from '../../model/uris';
import { childOf } from '../../provenance/traced';
import { resourcesIn } from '../kustomize/simulated-build';
import { projectsOf } from './argo/project';
import { FLUX_KUSTOMIZATION, HELM_RELEASE } from './declaration';
import type { Followed } from './declared-build';
import { asDeployed, fileOf, kindOf, withNamespace, type Deployed } from './deployed';
import { filesIn, textAt } from './fields';
import { compareVariables } from './flux/all-variables';
import { declaredBuildsOf, isDeclaration } from './followers';
import { onlyInstalls } from './flux/installs';
import { stringsIn } from './flux/variables';
import { Roots, type PlanInput, type Step } from './roots';
import { Trees } from './trees';
import { unfollowed } from './unfollowed';
import { isAmong, isOnlyDefaults, limitReached, sourcesOf, stepsFromOutput, stepsFromRoot } from './writers';

const MOST_DECLARATIONS = 20_000;
const TOO_MANY = `only the first ${MOST_DECLARATIONS.toLocaleString('en')} Flux and Argo CD objects are followed`;

const placeKey = (object: Deployed): string => `${fileOf(object)} ${object.written.object.piece.offset}`;

/** A Flux Kustomization with variables, which deploys the very overlay that it is applied with. */
function fillsOwnOverlay({ object, hasParent }: Step): boolean {
  if (hasParent || kindOf(object) !== FLUX_KUSTOMIZATION) return false;
  const spec = childOf(object.fields(), 'spec');
  const path = posix.join('/', textAt(spec, 'path'), '.');
  return childOf(spec, 'postBuild') !== undefined && (object.inputs ?? []).some((uri) => folderOf(uri).endsWith(path));
}

export class Plan {
  followed: Followed[] = [];
  /** The overlays and releases that write declarations and that nothing else deploys, by their ids. */
  readonly writingRoots = new Set<string>();
  private readonly trees: Trees;
  private readonly taken = new Set<string>();
  private readonly reached = new Set<string>();
  private readonly releases: Step[] = [];
  private declarations = 0;

  /** @param covered The files that a declaration deploys which only a render has shown. */
  private constructor(
    private readonly input: PlanInput,
    covered: ReadonlySet<string> = new Set(),
  ) {
    const { files, declaring } = input;
    const written = declaring.flatMap((uri) => resourcesIn(files, uri).map(asDeployed));
    this.trees = new Trees(files, written, input.chartFolders, declaring);

    const roots = new Roots(input, written.filter(isDeclaration), this.trees);
    const synced = roots.synced(written);
    const outermost = roots.outermost(new Set([...covered, ...synced.flatMap(({ reach }) => reach)]));
    this.walk([...synced.map(({ step }) => step), ...outermost]);
    if (input.writings.size > 0) {
      this.followReleases();
      this.followWriters(input.found);
    }
    for (const steps of roots.remaining((object) => this.reached.has(placeKey(object)))) this.walk(steps);
    this.followReleases();
    compareVariables(this.followed);
    for (const followed of this.followed) {
      const { declaredBuild } = followed;
      const projects = (declaredBuild.projects = projectsOf(followed, input.isPartial));
      declaredBuild.inputs = [...(declaredBuild.inputs ?? []), ...projects.flatMap(filesIn)];
      const data = { ...followed, all: this.followed };
      declaredBuild.facts = [...(declaredBuild.facts ?? []), { name: 'declaration', data }];
    }
  }

  /** What has passed for a root may turn out to be deployed by something that a chart writes. */
  static of(input: PlanInput): Plan {
    const plan = new Plan(input);
    const roots = plan.followed.filter(({ declaration, writer }) => !declaration.hasParent && !writer);
    const written = plan.followed.filter(({ writer }) => writer);
    // One that leads back to itself is still the root.
    const isDeployedBy = ({ declaration }: Followed, { declaredBuild, start }: Followed): boolean =>
      start !== fileOf(declaration) &&
      declaredBuild.parts.some(({ deployed, sources }) => deployed && sources.includes(fileOf(declaration)));
    const covered = roots.filter((root) => written.some((each) => isDeployedBy(root, each)));
    return covered.length > 0 ? new Plan(input, new Set(covered.map(({ declaration }) => fileOf(declaration)))) : plan;
  }

  /** Their values may come from any ConfigMap of their cluster, so they are followed last. */
  private followReleases(): void {
    for (let step; (step = this.releases.shift());) this.walk(this.follow(step));
  }

  /** An overlay or a release that writes declarations is applied by hand, unless another declaration deploys it. */
  private followWriters(found: readonly Build[]): void {
    const declared = new Set(this.followed.flatMap(sourcesOf));
    const trees = new Map<Build, Followed[]>();
    for (const build of found) {
      const writing = this.input.writings.get(build.id);
      if (!writing || isAmong(declared, build) || isOnlyDefaults(build, found)) continue;
      const start = this.followed.length;
      this.walk(stepsFromRoot(build, writing));
      this.followReleases();
      trees.set(build, this.followed.splice(start));
    }
    const reach = new Map([...trees].map(([build, tree]) => [build, new Set(tree.flatMap(sourcesOf))]));
    for (const build of trees.keys())
      if ([...reach].some(([other, sources]) => other.entry !== build.entry && isAmong(sources, build)))
        reach.delete(build);
    for (const build of reach.keys()) {
      this.writingRoots.add(build.id);
      this.followed.push(...trees.get(build)!);
    }
  }

  /** A root that fills in variables gives its own copy of each sibling that has some, and that copy counts. */
  private walk(steps: Step[]): void {
    const filled = new Set(steps.filter(fillsOwnOverlay).map(({ cluster }) => cluster));
    const isLate = (step: Step): boolean =>
      filled.has(step.cluster) && !fillsOwnOverlay(step) && stringsIn(step.object).length > 0;
    this.walkLevels(steps.filter((step) => !isLate(step)));
    this.walkLevels(steps.filter(isLate));
  }

  /** Level by level, so that a ConfigMap of variables is known before the children of its siblings need it. */
  private walkLevels(steps: Step[]): void {
    const waited = new Set<Step>();
    for (const step of steps) {
      const { object, cluster } = step;
      // The Secrets of its clusters may come from a sibling.
      if (object.identity.kind === 'ApplicationSet' && !waited.has(step)) {
        waited.add(step);
        steps.push(step);
        continue;
      }
      const { kind, namespace, name } = object.identity;
      const key = `${cluster.key} ${kind} ${namespace}/${name}`;
      this.reached.add(placeKey(object));
      if (this.taken.has(key)) continue;
      this.taken.add(key);
      if (kindOf(object) === HELM_RELEASE) this.releases.push(step);
      else steps.push(...this.follow(step));
    }
  }

  /** Returns the declarations that it deploys. */
  private follow({ object, cluster, hasParent, root, writer, start = fileOf(object) }: Step): Step[] {
    const fields = object.fields();
    const inputs = [...(object.inputs ?? []), ...filesIn(fields)];
    const declaration = { ...object, fields, cluster, hasParent, inputs };
    const surroundings = this.trees.around(object);
    const limit = ++this.declarations > MOST_DECLARATIONS ? TOO_MANY : limitReached(fields, writer);
    const declaredBuilds = limit ? [unfollowed(declaration, limit)] : declaredBuildsOf(declaration, surroundings);
    return declaredBuilds.flatMap((declaredBuild) => {
      const followed = { declaration, declaredBuild, surroundings, root, writer, start };
      this.followed.push(followed);
      const { destination, parts, delivery } = declaredBuild;
      if (kindOf(object) === FLUX_KUSTOMIZATION && parts.some(({ deployed, hasUnseen }) => !deployed || hasUnseen)) {
        const target = textAt(fields, 'spec', 'targetNamespace');
        destination.isOpen = true;
        if (!onlyInstalls(declaration, surroundings))
          destination.unseenIn.add(target && !isUnknown(target) ? target : undefined);
      }
      const objects = parts
        .flatMap(({ deployed = [] }) => deployed)
        .map((each) => withNamespace(each, delivery.namespace));
      for (const each of objects) destination.add(each);
      const foreseen = objects
        .filter(isDeclaration)
        .map((each) => ({ object: each, cluster: destination, hasParent: true, root, writer, start }));
      return [...foreseen, ...stepsFromOutput(followed, this.input.writings)];
    });
  }
}
