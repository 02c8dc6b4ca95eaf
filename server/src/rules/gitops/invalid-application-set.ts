import { defineMessages } from '../../model/message';
import { defineRule, reportAt, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import type { SetRefusal } from '../../render/gitops/argo/refusals';
import { set } from '../../syntax/edit';

const FAILS = 'so the ApplicationSet makes no Application';

const say = defineMessages({
  notString: `Without goTemplate {detail} must be a string, ${FAILS}: "error parsing value as string".`,
  badElements: `This is not a YAML list of maps, ${FAILS}.`,
  badFile: `This matches {detail}, which is neither a map nor a list of maps, ${FAILS}: "unable to parse file".`,
  noPattern: `A git generator needs directories or files, ${FAILS}.`,
  badSelector: `The operators are In and NotIn, with values, and Exists and DoesNotExist, with none. This is neither, ${FAILS}.`,
  matrixSize: `A matrix takes exactly two generators, ${FAILS}. One of them may be another matrix.`,
  matrixClash: `Both generators of the matrix give {detail}, ${FAILS}: "found duplicate key". Rename one, or give a git generator a pathParamPrefix.`,
  mergeSize: `A merge takes two generators or more, ${FAILS}.`,
  noMergeKeys: `A merge needs mergeKeys, ${FAILS}.`,
  mergeKeyTwice: `This generator gives the same {detail} twice, ${FAILS}: "not unique by the given mergeKeys".`,
  mergedValues: `With goTemplate, the controller of Argo CD 3.4 crashes when it merges these into the values of a git or cluster generator, ${FAILS}. Give them another key.`,
  template: `This template fails, ${FAILS}: {detail}.`,
  patchNotYaml: `Once it is filled in, this patch is not a YAML map, ${FAILS}.`,
  patchType: `This patch gives {detail} a value of the wrong type, ${FAILS}: "invalid templatePatch". Check its quotes.`,
  parameterType: `The templatePatch puts this in {detail}, which takes another type, ${FAILS}: "invalid templatePatch".`,
});

export default defineRule({
  id: 'gitops/invalid-application-set',
  severity: 'error',
  summary: "Argo CD stops at an ApplicationSet's generator, template or patch.",
  explanation: `
The API server takes the ApplicationSet, but it gets an error condition, and none of its Applications is made or updated.
Without \`goTemplate: true\`, every value in a list generator must be a string, and the two generators of a matrix may not give
one parameter different values.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *setRefusal(refusal) {
      const { cause, field, detail = '' } = refusal;
      yield reportAt(field.from, {
        ...say[cause]({ detail: cause === 'template' ? detail : quote(detail) }),
        key: typeof field.content === 'object' && typeof field.from.path.at(-1) === 'string',
        severity: cause === 'mergedValues' ? 'warning' : undefined,
        fixes: quoting(refusal),
      });
    },
  },
});

function quoting({ cause, field: { from, content } }: SetRefusal): Fix[] {
  if (cause !== 'notString' || typeof content === 'object') return [];
  return [{ id: 'quote', title: 'Put it in quotes', edits: [set(from.path, String(content))] }];
}
