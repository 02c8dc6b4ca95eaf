import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { textAt } from '../../render/gitops/fields';
import { set } from '../../syntax/edit';

const say = defineMessages({
  unmatched:
    'No element of the first list has the same merge keys, so Argo CD ignores this one. That list has {known}.',
});

export default defineRule({
  id: 'gitops/unmatched-override',
  severity: 'warning',
  summary: "An element of an ApplicationSet's merge generator overrides nothing.",
  explanation: `
A merge makes one Application for each element of its first generator. An element of a later generator only changes the one
that has the same \`mergeKeys\`, and is dropped if there is none. It is reported only if both generators are lists.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *unmatchedOverride({ key, known }) {
      const meant = nearMiss(textAt(key), known);
      yield reportAt(key.from, {
        ...say.unmatched({ known: listed(known.map(quote)) }),
        fixes: meant ? [{ id: 'respell', title: `Change to ${meant}`, edits: [set(key.from.path, meant)] }] : [],
      });
    },
  },
});
