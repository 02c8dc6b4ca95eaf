import { at, mapAt, select, stringAt, type Value } from '../../data';
import { GO_DURATION } from '../constraint';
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

export default defineProduct({
  name: 'External Secrets Operator',
  retiredApis: [{ apiVersion: 'external-secrets.io/v1beta1', release: '0.17' }],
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
