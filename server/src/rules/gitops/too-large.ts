import { stringAt } from '../../data';
import { appliedBytes, MOST_ANNOTATION_BYTES } from '../../kubernetes/api/update/merge';
import { identityOf } from '../../model/identity';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { itemsAt, textAt, writtenAt } from '../../render/gitops/fields';
import { readDocument } from '../../syntax/document';
import { insert, set } from '../../syntax/edit';
import { splitDocuments } from '../../syntax/split';

const OPTIONS = ['spec', 'syncPolicy', 'syncOptions'];
const OPTION = 'ServerSideApply=true';

const say = defineMessages({
  tooLarge:
    'Argo CD applies client-side, which fails for {objects}: "metadata.annotations: Too long: may not be more than {limit} bytes".',
});

export default defineRule({
  id: 'gitops/too-large',
  severity: 'error',
  summary: 'An Application has an object that is too large for client-side apply.',
  explanation: `
Client-side apply keeps a copy of each object in an annotation, and annotations may hold 256 KiB in all. Large CRDs and
dashboards pass that. The sync option \`ServerSideApply=true\` keeps no copy.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaredOutput({ declaredBuild: { application }, text }) {
      const options = itemsAt(application, ...OPTIONS).map((option) => textAt(option));
      if (!application || options.includes(OPTION) || options.includes('Replace=true')) return;
      const large = largeObjectsIn(text);
      if (large.length === 0) return;
      const { object, path } = writtenAt(application, OPTIONS);
      const edit = options.length > 0 ? insert([...path, options.length], OPTION) : set(path, [OPTION]);
      yield reportAt(writtenAt(application, ['metadata', 'name']), {
        ...say.tooLarge({ objects: listed(large, 3), limit: MOST_ANNOTATION_BYTES }),
        fixes: [{ id: 'server-side', title: 'Apply server-side', edits: [{ ...edit, object }] }],
      });
    },
  },
});

function largeObjectsIn(output: string): string[] {
  return splitDocuments(output).flatMap(({ text }) => {
    // JSON's escapes seldom double a text.
    const value = text.length * 2 > MOST_ANNOTATION_BYTES ? readDocument(text).value : null;
    const own = stringAt(value, 'metadata', 'annotations', 'argocd.argoproj.io/sync-options') ?? '';
    const [bytes, { kind, name }] = [appliedBytes(value), identityOf(value)];
    const fails = bytes > MOST_ANNOTATION_BYTES && !/(ServerSideApply|Replace)=true/.test(own);
    return fails ? `${kind} ${quote(name)} (${Math.ceil(bytes / 1024)} KiB)` : [];
  });
}
