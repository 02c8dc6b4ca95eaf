import { at, isUnknown, mapAt, select, stringAt, type Value } from '../../data';
import { GO_DURATION, type Constraint } from '../constraint';
import { defineProduct } from '../product';

function keys(data: Value): string[] | undefined {
  const target = at(data, 'spec', 'target');
  if (at(target, 'template', 'templateFrom') || at(target, 'creationPolicy') === 'Merge') return undefined;
  const templated = Object.keys(mapAt(target, 'template', 'data') ?? {});
  if (templated.length > 0 && at(target, 'template', 'mergePolicy') !== 'Merge') return templated;
  return at(data, 'spec', 'dataFrom')
    ? undefined
    : [...templated, ...select(data, 'spec.data.*.secretKey').map(({ value }) => String(value))];
}

const EXTERNAL_SECRET = 'ExternalSecret.external-secrets.io';
const REFUSED = 'the ExternalSecret is refused';

/** Unless it is merged, a template gives the Secret all its keys. Any of `needed` will do. */
const typed = (type: string, ...needed: string[]): Constraint => ({
  kinds: [EXTERNAL_SECRET],
  at: ['spec.target.template.data'],
  when: (data, template) =>
    at(template, 'type') === `kubernetes.io/${type}` &&
    at(template, 'mergePolicy') !== 'Merge' &&
    !at(template, 'templateFrom') &&
    Object.keys(data ?? {}).length > 0 &&
    !Object.keys(data ?? {}).some((key) => needed.includes(key) || isUnknown(key)),
  requires: needed[0]!,
  outcome: `the API server refuses a Secret of the type kubernetes.io/${type}`,
});

export default defineProduct({
  name: 'External Secrets Operator',
  retiredApis: [{ apiVersion: 'external-secrets.io/v1beta1', release: '0.17' }],
  installedAs: { chart: 'external-secrets' },
  secretMakers: [
    {
      kind: EXTERNAL_SECRET,
      nameAt: ['spec', 'target', 'name'],
      metadataAt: ['spec', 'target', 'template', 'metadata'],
      keys,
    },
  ],
  spreaders: [
    {
      kind: 'ClusterExternalSecret.external-secrets.io',
      makes: (data) => [
        `Secret ${stringAt(data, 'spec', 'externalSecretSpec', 'target', 'name') ?? stringAt(data, 'spec', 'externalSecretName') ?? stringAt(data, 'metadata', 'name')}`,
      ],
    },
  ],
  passiveKinds: /\.external-secrets\.io$/,
  nameFields: [
    { at: ['secretStoreRef'], names: 'SecretStore' },
    { at: ['secretStoreRefs'], names: 'SecretStore' },
    { at: ['sourceRef', 'storeRef'], names: 'SecretStore' },
    { at: ['sourceRef', 'generatorRef'] },
    { at: ['selector', 'secret'], names: 'Secret', in: ['PushSecret'] },
    { at: ['templateFrom', 'configMap'], names: 'ConfigMap', in: ['ExternalSecret'] },
  ],
  writtenKinds: ['SecretStore', 'ClusterSecretStore'],
  constraints: [
    typed('basic-auth', 'password', 'username'),
    typed('dockerconfigjson', '.dockerconfigjson'),
    typed('tls', 'tls.crt'),
    typed('tls', 'tls.key'),
    {
      kinds: ['ClusterSecretStore.external-secrets.io'],
      at: ['spec.provider.kubernetes.server.caProvider'],
      requires: 'namespace',
      outcome: 'the store never becomes ready',
    },
    { kinds: [EXTERNAL_SECRET], at: ['spec.refreshInterval'], form: GO_DURATION, outcome: REFUSED },
    { kinds: [EXTERNAL_SECRET], at: ['spec.data.*'], requires: 'remoteRef', outcome: REFUSED },
    { kinds: [EXTERNAL_SECRET], at: ['spec.data.*'], requires: 'secretKey', outcome: REFUSED },
    {
      kinds: [EXTERNAL_SECRET],
      at: ['spec.data.*.remoteRef', 'spec.dataFrom.*.extract'],
      requires: 'key',
      outcome: REFUSED,
    },
  ],
});
