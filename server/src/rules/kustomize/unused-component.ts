import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';

const say = defineMessages({
  unused:
    'Nothing in the checked files builds this Component, though they name all the others beside it. Unless another repository uses it, add its folder to the components of an overlay.',
});

export default defineRule({
  id: 'kustomize/unused-component',
  severity: 'info',
  summary: 'No overlay, Flux Kustomization or Argo CD Application uses a Component.',
  explanation: `
A Component does nothing until something lists it under \`components\`. This is an info, because another repository may do so.

A Component is reported only if it is the one unused Component among those whose folders stand side by side, so a library of
Components gets no finding. A Component that a kustomization has commented out counts as used.`,
  kinds: ['Component.kustomize.config.k8s.io'],
  reads: 'object',
  checksPartial: true,
  *check({ origin }) {
    if (origin.isUnusedComponent) yield { path: ['kind'], ...say.unused() };
  },
});
