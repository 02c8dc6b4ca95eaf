// The kinds that have a controller deploy something, and how each is followed.
import { followApplication } from './argo/application';
import { followApplicationSet } from './argo/application-set';
import { FLUX_KUSTOMIZATION, HELM_RELEASE, RESOURCE_SET } from './declaration';
import type { Follower } from './declared-build';
import { kindOf, type Deployed } from './deployed';
import { followHelmRelease } from './flux/helm-release';
import { followKustomization } from './flux/kustomization';
import { followResourceSet } from './flux/resource-set';

const FOLLOWERS: Record<string, Follower> = {
  [FLUX_KUSTOMIZATION]: followKustomization,
  [HELM_RELEASE]: followHelmRelease,
  [RESOURCE_SET]: followResourceSet,
  'Application.argoproj.io': followApplication,
  'ApplicationSet.argoproj.io': followApplicationSet,
};

export const isDeclaration = (object: Deployed): boolean => kindOf(object) in FOLLOWERS;

export const declaredBuildsOf: Follower = (declaration, surroundings) =>
  FOLLOWERS[kindOf(declaration)]!(declaration, surroundings);
