import QuickLRU from 'quick-lru';
import { at, mapAt } from '../../data';
import { PRODUCTS } from '../../ecosystem/all';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { renameKey } from '../../syntax/edit';

const READERS = new Map(PRODUCTS.flatMap(({ name, annotations = [] }) => annotations.map((key) => [key, name])));
const PLACES = [
  ['metadata', 'annotations'],
  ['spec', 'template', 'metadata', 'annotations'],
];

/** The objects of a repository repeat a few keys. */
const meanings = new QuickLRU<string, string | undefined>({ maxSize: 1000 });

function meantBy(key: string): string | undefined {
  if (!meanings.has(key)) meanings.set(key, nearMiss(key, READERS.keys()));
  return meanings.get(key);
}

const say = defineMessages({
  misspelt: '{product} does not read the annotation {key}, so it has no effect. Did you mean {meant}?',
});

export default defineRule({
  id: 'api/misspelt-annotation',
  severity: 'warning',
  summary: "An annotation's key is a near miss of one that an add-on reads.",
  explanation: `
The API server takes any annotation, and an add-on passes over those that it does not know. Leadline knows the common ones of
Argo CD, cert-manager, ExternalDNS, Flux, ingress-nginx and Reloader.`,
  kinds: '*',
  reads: 'object',
  checksPartial: true,
  *check({ data }) {
    for (const place of PLACES)
      for (const key of Object.keys(mapAt(data, ...place) ?? {})) {
        const meant = !READERS.has(key) && key.includes('/') && meantBy(key);
        if (!meant || at(data, ...place, meant) !== undefined) continue;
        const path = [...place, key];
        yield {
          path,
          key: true,
          ...say.misspelt({ product: READERS.get(meant)!, key: quote(key), meant }),
          fixes: [{ id: `rename:${meant}`, title: `Rename to ${meant}`, edits: [renameKey(path, meant)] }],
        };
      }
  },
});
