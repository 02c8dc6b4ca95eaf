import { at } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { definitionFor } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';

const FLUX_KIND = /\.toolkit\.fluxcd\.io$/;

const say = defineMessages({
  noNamespace: 'No {setting} is set, so {controller} stops at an object with no namespace of its own: "{words}".',
});

export default defineRule({
  id: 'gitops/no-namespace',
  severity: 'error',
  summary: 'An object that Flux or Argo CD deploys ends up with no namespace.',
  explanation: `
Unlike kubectl, they do not fall back on \`default\`. Set \`targetNamespace\` in the Flux Kustomization,
\`destination.namespace\` in the Application, or \`namespace\` in the objects or their kustomization. \`targetNamespace\` also
moves the objects that name another, so there is a fix only where all the others agree on one.`,
  kinds: '*',
  reads: 'definition',
  *check(object, context) {
    const { by, needsNamespace, likelyNamespace } = object.origin.delivery ?? {};
    if (!needsNamespace || object.host || at(object.data, 'metadata', 'namespace')) return;
    if (!FLUX_KIND.test(object.kind) && !definitionFor(...typeOf(object), context)?.namespaced) return;
    const [setting, words] =
      by === 'Flux'
        ? ['targetNamespace', 'namespace not specified']
        : ['destination.namespace', 'Namespace for … is missing'];
    yield {
      path: ['metadata', 'name'],
      ...say.noNamespace({ setting, controller: by!, words }),
      setting: { path: ['spec', ...setting.split('.')], value: likelyNamespace },
    };
  },
});
