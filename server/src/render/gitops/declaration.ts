// The words that Flux's and Argo CD's objects share.
import type { Files } from '../../model/files';
import type { Traced } from '../../provenance/traced';
import type { ChartFolders } from '../renderer';
import type { Cluster } from './cluster';
import type { Deployed } from './deployed';
import type { Repositories } from './repository';

export const FLUX_KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';
export const RESOURCE_SET = 'ResourceSet.fluxcd.controlplane.io';
export const HELM_RELEASE = 'HelmRelease.helm.toolkit.fluxcd.io';

/** An object that has a controller deploy something. */
export interface Declaration extends Omit<Deployed, 'fields'> {
  fields: Traced;
  cluster: Cluster;
  /** Something in sight deploys it, so its cluster's declarations are likely all here. */
  hasParent?: boolean;
}

export interface Surroundings {
  files: Files;
  repositories: Repositories;
  chartFolders: ChartFolders;
  /** Every object of its tree's files that declare something, as it is written. */
  loose: Cluster;
  /** The URIs of the files that declare something or configure a controller. */
  declaring: readonly string[];
}
