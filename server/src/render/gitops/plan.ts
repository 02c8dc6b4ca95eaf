// Follows the declarations from the roots that nothing deploys, as their controllers would, without running a tool.
import { resourcesIn } from '../kustomize/simulated-build';
import { projectsOf } from './argo/project';
import { FLUX_KUSTOMIZATION, HELM_RELEASE } from './declaration';
import type { Followed } from './declared-build';
import { asDeployed, fileOf, kindOf, type Deployed } from './deployed';
import { filesIn } from './fields';
import { compareVariables } from './flux/all-variables';
import { declaredBuildsOf, isDeclaration } from './followers';
import { Roots, type PlanInput, type Step } from './roots';
import { Trees } from './trees';
import { unfollowed } from './unfollowed';

const MOST_DECLARATIONS = 20_000;
const TOO_MANY = `only the first ${MOST_DECLARATIONS.toLocaleString('en')} Flux and Argo CD objects are followed`;

const placeKey = (object: Deployed): string => `${fileOf(object)} ${object.written.object.piece.offset}`;

export class Plan {
  readonly followed: Followed[] = [];
  private readonly trees: Trees;
  private readonly taken = new Set<string>();
  private readonly reached = new Set<string>();
  private readonly releases: Step[] = [];
  private declarations = 0;

  constructor(input: PlanInput) {
    const { files, declaring } = input;
    const written = declaring.flatMap((uri) => resourcesIn(files, uri).map(asDeployed));
    this.trees = new Trees(files, written, input.chartFolders);

    const roots = new Roots(input, written.filter(isDeclaration), this.trees);
    this.walk(roots.outermost());
    for (const steps of roots.remaining((object) => this.reached.has(placeKey(object)))) this.walk(steps);
    // Their values may come from any ConfigMap of their cluster, so they are followed last.
    for (const step of this.releases) this.follow(step);
    compareVariables(this.followed);
    for (const followed of this.followed) {
      const { declaredBuild } = followed;
      const projects = (declaredBuild.projects = projectsOf(followed, input.isPartial));
      declaredBuild.inputs = [...(declaredBuild.inputs ?? []), ...projects.flatMap(filesIn)];
      const data = { ...followed, all: this.followed };
      declaredBuild.facts = [...(declaredBuild.facts ?? []), { name: 'declaration', data }];
    }
  }

  /** Level by level, so that a ConfigMap of variables is known before the children of its siblings need it. */
  private walk(steps: Step[]): void {
    for (const step of steps) {
      const { object, cluster } = step;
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
  private follow({ object, cluster, hasParent, root }: Step): Step[] {
    const fields = object.fields();
    const inputs = [...(object.inputs ?? []), ...filesIn(fields)];
    const declaration = { ...object, fields, cluster, hasParent, inputs };
    const surroundings = this.trees.around(object);
    const declaredBuilds =
      ++this.declarations > MOST_DECLARATIONS
        ? [unfollowed(declaration, TOO_MANY)]
        : declaredBuildsOf(declaration, surroundings);
    return declaredBuilds.flatMap((declaredBuild) => {
      this.followed.push({ declaration, declaredBuild, surroundings, root });
      const { destination, parts, delivery } = declaredBuild;
      destination.isOpen ||=
        kindOf(object) === FLUX_KUSTOMIZATION && parts.some(({ deployed, hasUnseen }) => !deployed || hasUnseen);
      const objects = parts
        .flatMap(({ deployed = [] }) => deployed)
        .map((each) => withNamespace(each, delivery.namespace));
      for (const each of objects) destination.add(each);
      return objects
        .filter(isDeclaration)
        .map((each) => ({ object: each, cluster: destination, hasParent: true, root }));
    });
  }
}

function withNamespace(object: Deployed, namespace: string | undefined): Deployed {
  return namespace && !object.identity.namespace ? { ...object, identity: { ...object.identity, namespace } } : object;
}
