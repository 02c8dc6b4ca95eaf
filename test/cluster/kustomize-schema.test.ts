// Kustomize is spared its schema only where the real one, with its schema, gives the same.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments, stringify } from 'yaml';
import { FileView } from '../../server/src/files/file-view';
import { fileUri } from '../../server/src/model/uris';
import { reachedFrom, readLayers, renderOverlay } from '../../server/src/render/kustomize/overlays';
import { withoutSchema } from '../../server/src/render/kustomize/without-schema';
import { project, run } from '../support/project';

const RBAC = 'rbac.authorization.k8s.io/v1';
const named = (name) => [{ name }];

/** Each with the fields of a resource or of its patch, which differ in one name. */
test.each([
  [true, 'helm.toolkit.fluxcd.io/v2', 'HelmRelease', (name) => ({ spec: { dependsOn: named(name), [name]: 1 } })],
  [true, 'gateway.networking.k8s.io/v1', 'HTTPRoute', (name) => ({ spec: { parentRefs: named(name) } })],
  [true, 'v1', 'ConfigMap', (name) => ({ data: { [name]: '1' } })],
  [true, 'v1', 'Secret', (name) => ({ stringData: { [name]: '1' } })],
  [true, 'v1', 'Namespace', (name) => ({ metadata: { labels: { [name]: 'on' } } })],
  [true, 'v1', 'PersistentVolumeClaim', (name) => ({ spec: { accessModes: [name] } })],
  [true, 'storage.k8s.io/v1', 'StorageClass', (name) => ({ mountOptions: [name] })],
  [true, 'networking.k8s.io/v1', 'Ingress', (host) => ({ spec: { rules: [{ host }], tls: [{ hosts: [host] }] } })],
  [true, 'networking.k8s.io/v1', 'NetworkPolicy', (port) => ({ spec: { ingress: [{ ports: [{ port }] }] } })],
  ...['Role', 'ClusterRole'].map((kind) => [true, RBAC, kind, (name) => ({ rules: [{ verbs: [name] }] })]),
  ...['RoleBinding', 'ClusterRoleBinding'].map((kind) => [true, RBAC, kind, (name) => ({ subjects: named(name) })]),
  [false, 'v1', 'ConfigMap', (name) => ({ metadata: { finalizers: [name] } })],
  [false, 'v1', 'ServiceAccount', (name) => ({ secrets: named(name) })],
  [false, 'v1', 'Pod', (name) => ({ spec: { containers: named(name) } })],
])('%s: %s %s', async (isSpared, apiVersion, kind, fieldsWith) => {
  const objectWith = (fields) =>
    stringify({ apiVersion, kind, ...fields, metadata: { name: 'a', ...fields.metadata } });
  const patches = [{ patch: objectWith(fieldsWith('patched')) }];
  const text = JSON.stringify({ namespace: 'shop', resources: ['a.yaml'], patches }, undefined, 1);
  const folder = project({ 'kustomization.yaml': Buffer.from(text), 'a.yaml': objectWith(fieldsWith('written')) });
  const path = join(folder, 'kustomization.yaml');
  const files = Object.assign(new FileView(), { roots: [fileUri(folder)] }).snapshot(new Map([[fileUri(path), text]]));
  const layers = reachedFrom(path, readLayers(files, [fileUri(path)]));
  expect(withoutSchema(files, layers) !== undefined).toBe(isSpared);

  const rendering = await renderOverlay(layers, { files, release: '1.34.0', signal: new AbortController().signal });
  const { stdout } = await run('kustomize', ['build', folder]);
  expect(parseAllDocuments(stdout)).toHaveLength(1);
  expect(rendering.text).toBe(stdout);
});
