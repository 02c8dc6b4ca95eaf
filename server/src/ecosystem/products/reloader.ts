import { defineProduct } from '../product';

export default defineProduct({
  name: 'Reloader',
  source: 'https://github.com/stakater/Reloader',
  nameFields: ['Secret', 'ConfigMap'].map((names) => ({
    at: [`${names.toLowerCase()}.reloader.stakater.com/reload`],
    names,
    form: 'path',
    isHarmless: true,
  })),
  annotations: [
    ...['auto', 'search', 'match'].map((name) => `reloader.stakater.com/${name}`),
    ...['secret', 'configmap'].flatMap((kind) =>
      ['reload', 'auto'].map((name) => `${kind}.reloader.stakater.com/${name}`),
    ),
  ],
});
