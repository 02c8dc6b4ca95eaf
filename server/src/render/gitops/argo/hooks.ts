// Objects of a source that Argo CD never applies.
import { stringAt } from '../../../data';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import type { Part } from '../declared-build';

const MAY_BE_UNAPPLIED = /\/hook["']?: *["']?(Skip|(pre|post)-rollback|test)/;
/** The Helm hooks that have no phase in a sync. */
const NO_PHASE = /^((pre|post)-rollback|test(-success|-failure)?)$/;
const NOTE = '# Not applied by Argo CD';

export function withoutUnapplied(part: Part): Part {
  return {
    ...part,
    async render(request) {
      const rendering = await part.render(request);
      return 'text' in rendering && MAY_BE_UNAPPLIED.test(rendering.text)
        ? { ...rendering, text: blanked(rendering.text) }
        : rendering;
    },
  };
}

/** Provenance finds an object by its offset, so the others stay where they are. */
function blanked(output: string): string {
  return splitDocuments(output)
    .filter(({ text }) => MAY_BE_UNAPPLIED.test(text) && isUnapplied(text))
    .reduce((all, { offset, text }) => {
      const [marker] = /^(---.*\n)?/.exec(text)!;
      return `${all.slice(0, offset)}${(marker + NOTE).padEnd(text.length - 1)}\n${all.slice(offset + text.length)}`;
    }, output);
}

function isUnapplied(text: string): boolean {
  const { value } = readDocument(text);
  const [own, ofHelm] = ['argocd.argoproj.io/hook', 'helm.sh/hook'].map((key) =>
    stringAt(value, 'metadata', 'annotations', key),
  );
  if (own !== undefined) return own.trim() === 'Skip';
  return ofHelm !== undefined && ofHelm.split(',').every((hook) => NO_PHASE.test(hook.trim()));
}
