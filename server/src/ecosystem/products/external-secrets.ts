import { at, mapAt, select, stringAt, type Value } from '../../data';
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

export default defineProduct({
  name: 'External Secrets Operator',
  retiredApis: [{ apiVersion: 'external-secrets.io/v1beta1', release: '0.17' }],
  secretMakers: [
    {
      kind: 'ExternalSecret.external-secrets.io',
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
});
