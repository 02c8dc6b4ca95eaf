import { mapAt } from '../../data';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { writtenAt } from '../../model/as-typed';

const SUBSTITUTE = ['spec', 'postBuild', 'substitute'];

export default defineRule({
  id: 'gitops/invalid-variable',
  severity: 'error',
  summary: 'A variable of a Flux Kustomization has a name that Flux refuses, or a value that is no string.',
  explanation: `
A name takes letters, digits and \`_\`, and starts with no digit. One other name stops the whole build, even if nothing uses it.
That holds for every key of a ConfigMap or Secret in \`substituteFrom\` too. The API server takes only strings under
\`substitute\`, so a number or a boolean needs quotes.`,
  kinds: ['Kustomization.kustomize.toolkit.fluxcd.io'],
  reads: 'object',
  *check(object) {
    for (const [name, value] of Object.entries(mapAt(object.data, ...SUBSTITUTE) ?? {})) {
      if (typeof value !== 'number' && typeof value !== 'boolean') continue;
      const path = [...SUBSTITUTE, name];
      yield {
        path,
        message: `The value of ${name} must be a string, but YAML reads this as a ${typeof value}, so the API server refuses the Kustomization.`,
        fixes: [{ title: 'Put it in quotes', edits: [set(path, writtenAt(object, path) ?? String(value))] }],
      };
    }
  },
});
