import { at } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule, type BuildReport } from '../../model/rule';
import type { ReleaseValues } from '../../render/helm/facts';
import { readsAt } from '../../render/helm/values/reads';
import { linesOf } from '../../render/sources';

const VALUE = String.raw`\$?\.Values\.([\w.]+)`;
const FALLBACK = String.raw`(true|"true"|[1-9]\d*)`;
const DEFAULTED = new RegExp(
  String.raw`(?<=\{\{-?\s{0,9})(?:${VALUE}\s*\|\s*default\s+${FALLBACK}|default\s+${FALLBACK}\s+${VALUE})(?=\s*(?:\|\s*\w+\s*)*-?\}\})`,
  'g',
);

const say = defineMessages({
  swallowed:
    'The values set {path} to {value}, but "default" takes that for unset, so the template writes {fallback}. Remove "default", and keep the default in values.yaml.',
});

export default defineRule({
  id: 'helm/swallowed-value',
  severity: 'warning',
  summary: "A template's `default` replaces a 0 or a false that the values set.",
  explanation: `
To Helm's \`default\`, 0 and false are as empty as a missing value. So \`{{ .Values.replicas | default 1 }}\` writes 1 where the
values say 0, and \`default true\` can never give false. Remove \`default\` and keep the default in values.yaml.`,
  kinds: [],
  reads: 'build',
  checkBuild: { releaseValues: swallowedValues },
});

function* swallowedValues({ view, tree, reads }: ReleaseValues): Generator<BuildReport> {
  // The templates of a downloaded chart are not the user's to mend.
  if (view.release.controlled?.archive) return;
  for (const { uri, text } of tree.source.templates)
    for (const match of text.matchAll(DEFAULTED)) {
      const [name, fallback] = [(match[1] ?? match[4])!, (match[2] ?? match[3])!];
      const path = name.split('.');
      const [entry] = view.entriesAt(view.root, path);
      const value = entry && at(entry.object.data, ...entry.path);
      if (!entry || value !== (fallback.includes('true') ? false : 0)) continue;
      if (!readsAt([reads.certain], path, []).some(({ actions }) => actions.has(uri!))) continue;
      const object = linesOf(view.files, uri!).findLast(({ piece }) => piece.offset <= match.index)!;
      const start = match.index - object.piece.offset;
      yield {
        object,
        report: {
          span: { start, end: start + match[0].length },
          ...say.swallowed({ path: name, value: String(value), fallback }),
          related: [{ object: entry.object, path: entry.path, message: 'The value that is lost' }],
        },
      };
    }
}
