import { isUnknown } from '../../data';
import { isDnsSubdomain } from '../../kubernetes/names';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { childOf, type Traced } from '../../provenance/traced';
import { valueOf } from '../../provenance/written';
import { isOpenSet } from '../../render/gitops/argo/templates';
import { textAt } from '../../render/gitops/fields';
import { set } from '../../syntax/edit';
import { relatedTo } from './shared/related';

const NAME = ['metadata', 'name'];

const say = defineMessages({
  invalid:
    'This makes an Application named {name}, which the API server refuses. A name takes only lower-case letters, digits, "-" and ".".',
  duplicate:
    'This makes two Applications named {name}, and Argo CD reports "contains applications with duplicate name". Put a parameter that tells them apart into the name.',
});

export default defineRule({
  id: 'gitops/application-name',
  severity: 'error',
  summary: 'An ApplicationSet makes an Application whose name is invalid, or two of one name.',
  explanation: `
That Application is not made, and the ApplicationSet gets an error condition. A folder's name may have capitals or
underscores, so use \`path.basenameNormalized\`. With a matrix, the name needs a parameter of each generator.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *generatedApplication({ application, parameters, template, earlier, unfilled, isPatched }) {
      const [field, name] = [childOf(template, ...NAME), textAt(application, ...NAME)];
      // An open set may stand for no Application at all.
      if (!field || isPatched || unfilled.length > 0 || isUnknown(name) || isOpenSet(parameters)) return;
      if (!isDnsSubdomain(name)) {
        yield reportAt(field.from, {
          ...say.invalid({ name: quote(name) }),
          tags: ['refused'],
          related: [relatedTo(parameters.from, 'Its parameters')],
          fixes: normalising(field),
        });
        return;
      }
      const twin = earlier.find((other) => !isOpenSet(other.parameters) && textAt(other.application, ...NAME) === name);
      if (!twin) return;
      yield reportAt(field.from, {
        ...say.duplicate({ name: quote(name) }),
        related: [relatedTo(twin.parameters.from, 'The first'), relatedTo(parameters.from, 'The second')],
      });
    },
  },
});

function normalising({ from }: Traced): Fix[] {
  const written = String(valueOf(from));
  const meant = written.replace(/(path\.(?:base|file)name)\b/g, '$1Normalized');
  return meant === written
    ? []
    : [{ id: 'normalize', title: 'Use the normalized name', edits: [set(from.path, meant)] }];
}
