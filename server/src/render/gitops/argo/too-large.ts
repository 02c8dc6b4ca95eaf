import { stringAt } from '../../../data';
import { appliedBytes, MOST_ANNOTATION_BYTES } from '../../../kubernetes/api/update/merge';
import type { SourceFault } from '../../../model/build';
import { identityOf } from '../../../model/identity';
import rule from '../../../rules/gitops/too-large';
import { listed, quote } from '../../../model/wording';
import { readDocument } from '../../../syntax/document';
import { insert, set } from '../../../syntax/edit';
import { splitDocuments } from '../../../syntax/split';
import type { Traced } from '../../../provenance/traced';
import { faultAt, itemsAt, writtenAt } from '../fields';

const OPTIONS = ['spec', 'syncPolicy', 'syncOptions'];
const OPTION = 'ServerSideApply=true';

export function tooLarge(output: string, application: Traced): SourceFault[] {
  const large = splitDocuments(output).flatMap(({ text }) => {
    // JSON's escapes seldom double a text.
    const value = text.length * 2 > MOST_ANNOTATION_BYTES ? readDocument(text).value : null;
    const own = stringAt(value, 'metadata', 'annotations', 'argocd.argoproj.io/sync-options') ?? '';
    const [bytes, { kind, name }] = [appliedBytes(value), identityOf(value)];
    const fails = bytes > MOST_ANNOTATION_BYTES && !/(ServerSideApply|Replace)=true/.test(own);
    return fails ? `${kind} ${quote(name)} (${Math.ceil(bytes / 1024)} KiB)` : [];
  });
  if (large.length === 0) return [];
  const { length } = itemsAt(application, ...OPTIONS);
  const { object, path } = writtenAt(application, OPTIONS);
  const edit = length > 0 ? insert([...path, length], OPTION) : set(path, [OPTION]);
  return [
    faultAt(rule, writtenAt(application, ['metadata', 'name']), {
      message: `Argo CD applies client-side, which fails for ${listed(large, 3)}: "metadata.annotations: Too long: may not be more than ${MOST_ANNOTATION_BYTES} bytes".`,
      fixes: [{ title: 'Apply server-side', edits: [{ ...edit, object }] }],
    }),
  ];
}
