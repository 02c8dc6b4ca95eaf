import { at } from '../../data';
import { GO_DURATION, inGroup } from '../constraint';
import { defineProduct } from '../product';

/** The artifact that holds Flux's own controllers. */
export const FLUX_MANIFESTS = 'oci://ghcr.io/fluxcd/flux-manifests';

const api = (controller: string, version: string): string => `${controller}.toolkit.fluxcd.io/${version}`;

const SOURCES = 'source.toolkit.fluxcd.io';
const RELEASE = 'HelmRelease.helm.toolkit.fluxcd.io';
const REFUSED = 'the API server refuses the object';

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
  installedAs: {
    fields: [
      { kind: 'FluxInstance.fluxcd.controlplane.io', at: 'spec.distribution.version' },
      { kind: RELEASE, at: 'spec.values.instance.distribution.version' },
    ],
  },
  essentials: [
    { kind: RELEASE, keys: [['chart', 'chartRef'], ['interval']] },
    { kind: 'Kustomization.kustomize.toolkit.fluxcd.io', keys: [['sourceRef'], ['interval'], ['prune']] },
  ],
  nameFields: [
    { at: ['spec', 'resources'], in: ['Receiver'] },
    { at: ['spec', 'healthChecks'], in: ['Kustomization'], isAwaited: true },
    { at: ['spec', 'providerRef'], names: 'Provider', in: ['Alert'] },
    { at: ['spec', 'imageRepositoryRef'], names: 'ImageRepository', in: ['ImagePolicy'] },
    { at: ['spec', 'sourceRef'], in: ['ImageUpdateAutomation'] },
  ],
  services: ['source-controller', 'notification-controller', 'webhook-receiver'],
  writtenKinds: ['Kustomization', 'HelmRelease', 'Provider', 'ImageRepository'],
  passiveKinds: /\.(notification|image)\.toolkit\.fluxcd\.io$/,
  deployer: {
    charts: ['flux2'],
    objects: ['Deployment kustomize-controller', 'GitRepository flux-system', 'OCIRepository flux-manifests'],
  },
  annotations: ['prune', 'force', 'reconcile', 'ssa', 'substitute'].map(
    (name) => `kustomize.toolkit.fluxcd.io/${name}`,
  ),
  constraints: [
    {
      kinds: [
        ...inGroup(SOURCES, 'GitRepository', 'OCIRepository', 'HelmRepository', 'HelmChart', 'Bucket'),
        'Kustomization.kustomize.toolkit.fluxcd.io',
        RELEASE,
      ],
      at: ['spec.interval', 'spec.retryInterval', 'spec.timeout', 'spec.chart.spec.interval'],
      form: GO_DURATION,
      outcome: REFUSED,
    },
    { kinds: [RELEASE], at: ['spec'], excludes: ['chartRef', 'chart'], outcome: REFUSED },
    {
      kinds: inGroup(SOURCES, 'OCIRepository'),
      at: ['spec.url'],
      form: { pattern: /^oci:\/\/[^/]+(\/[^:@]*)?$/, name: 'an oci:// address with no tag, which belongs under ref' },
      outcome: 'Flux cannot fetch it',
    },
    {
      kinds: inGroup(SOURCES, 'GitRepository'),
      at: ['spec.url'],
      form: { pattern: /^(https?|ssh):\/\//, name: 'an address that starts with https:// or ssh://' },
      outcome: REFUSED,
    },
    {
      kinds: inGroup(SOURCES, 'HelmRepository'),
      at: ['spec'],
      when: (spec) => String(at(spec, 'url')).startsWith('oci://'),
      requires: 'type',
      outcome: 'Flux does not take the oci:// address. Add "type: oci"',
    },
  ],
});
