import { defineProduct } from '../product';

/** The artifact that holds Flux's own controllers. */
export const FLUX_MANIFESTS = 'oci://ghcr.io/fluxcd/flux-manifests';

const api = (controller: string, version: string): string => `${controller}.toolkit.fluxcd.io/${version}`;

export default defineProduct({
  name: 'Flux',
  source: 'https://github.com/fluxcd/flux2/releases',
  retiredApis: [
    { apiVersion: api('source', 'v1beta1'), release: '2.7' },
    { apiVersion: api('kustomize', 'v1beta1'), release: '2.7' },
    { apiVersion: api('helm', 'v2beta1'), release: '2.7' },
    { apiVersion: api('notification', 'v1beta1'), release: '2.7' },
    { apiVersion: api('image', 'v1beta1'), release: '2.7' },
    { apiVersion: api('source', 'v1beta2'), release: '2.8' },
    { apiVersion: api('kustomize', 'v1beta2'), release: '2.8' },
    { apiVersion: api('helm', 'v2beta2'), release: '2.8' },
    { apiVersion: api('notification', 'v1beta2'), release: '2.9' },
    { apiVersion: api('image', 'v1beta2'), release: '2.9' },
  ],
  nameFields: [
    { at: ['spec', 'resources'], in: ['Receiver'] },
    { at: ['spec', 'healthChecks'], in: ['Kustomization'] },
    { at: ['spec', 'providerRef'], names: 'Provider', in: ['Alert'] },
    { at: ['spec', 'imageRepositoryRef'], names: 'ImageRepository', in: ['ImagePolicy'] },
    { at: ['spec', 'sourceRef'], in: ['ImageUpdateAutomation'] },
  ],
  writtenKinds: ['Kustomization', 'HelmRelease', 'Provider', 'ImageRepository'],
  passiveKinds: /\.(notification|image)\.toolkit\.fluxcd\.io$/,
  deployer: {
    charts: ['flux2'],
    objects: ['Deployment kustomize-controller', 'GitRepository flux-system', 'OCIRepository flux-manifests'],
  },
});
