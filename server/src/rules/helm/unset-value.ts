import { at, isMap } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule, type BuildReport } from '../../model/rule';
import { nearMiss } from '../../near-miss';
import type { ReleaseValues } from '../../render/helm/facts';
import { sourcesIn } from '../../render/helm/values/chart-source';
import { readsAt } from '../../render/helm/values/reads';
import { linesOf } from '../../render/sources';
import { replaceText } from '../../syntax/edit';

/** An action that prints a value, with no default and no test of its own. */
const PRINTED =
  /(?<=\{\{-?\s{0,9}\$?\.Values\.)((?:\w+\.)*)(\w+)(?=\s*(?:\|\s*(?:quote|squote|b64enc|toString)\s*)*-?\}\})/g;

const say = defineMessages({
  misspelt: 'No values file sets {path}, so this prints nothing. Did you mean {meant}?',
});

export default defineRule({
  id: 'helm/unset-value',
  severity: 'warning',
  summary: 'A template prints a value that nothing sets, and a value with a similar name is set.',
  explanation: `
Helm prints nothing for a value that is not set, so a typo in a template leaves a field empty without an error.

Many values are optional, so one is reported only if the template prints it with no default, nothing else in the chart mentions
its key, and the values have a similar key beside it. If no template reads that other key, \`helm/unread-value\` reports it instead.`,
  kinds: [],
  reads: 'build',
  checkBuild: { releaseValues: misspeltReads },
});

function* misspeltReads(values: ReleaseValues): Generator<BuildReport> {
  const { view, tree, reads } = values;
  // The templates of a downloaded chart are not the user's to mend.
  if (view.release.controlled?.archive) return;
  for (const { uri, text } of tree.source.templates) {
    for (const { 1: steps = '', 2: key = '', index } of text.matchAll(PRINTED)) {
      const parent = steps.split('.').slice(0, -1);
      const path = [...parent, key];
      const isRun = readsAt([reads.certain], path, []).some(({ actions }) => actions.has(uri!));
      if (!isRun || view.entriesAt(view.root, path).length > 0) continue;
      const siblings = view
        .entriesAt(view.root, parent)
        .map((entry) => at(entry.object.data, ...entry.path))
        .filter(isMap)
        .flatMap((map) => Object.keys(map).filter((other) => typeof map[other] !== 'object'))
        .filter((other) => /^\w+$/.test(other) && readsAt([reads.certain], [...parent, other], []).length > 0);
      const meant = nearMiss(key, siblings);
      if (!meant || isMentionedTwice(key, values)) continue;
      const offset = index + steps.length;
      const object = linesOf(view.files, uri!).findLast(({ piece }) => piece.offset <= offset)!;
      const start = offset - object.piece.offset;
      const span = { start, end: start + key.length };
      const fixes = [{ id: `use:${meant}`, title: `Change to ${meant}`, edits: [replaceText(span, meant)] }];
      yield { object, report: { span, ...say.misspelt({ path: steps + key, meant: steps + meant }), fixes } };
    }
  }
}

/** A condition, a schema or a comment that names it shows that it is meant. */
function isMentionedTwice(key: string, { tree }: ReleaseValues): boolean {
  const texts = sourcesIn(tree.source).flatMap((source) => [
    ...source.templates.map(({ text }) => text),
    ...['values.yaml', 'values.schema.json', 'README.md'].map((name) => source.read(name) ?? ''),
  ]);
  return texts.join('\n').split(new RegExp(`\\b${key}\\b`)).length > 2;
}
