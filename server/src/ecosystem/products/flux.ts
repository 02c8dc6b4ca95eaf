import { defineProduct } from '../product';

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
});
