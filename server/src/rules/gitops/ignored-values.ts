import { isMap } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo, reportAt, type Fix } from '../../model/rule';
import { childOf, plain, traced, type Traced } from '../../provenance/traced';
import { valueOf } from '../../provenance/written';
import { mergeMaps, textAt } from '../../render/gitops/fields';
import { readDocument } from '../../syntax/document';
import { remove, set } from '../../syntax/edit';

const say = defineMessages({
  ignored: 'Argo CD ignores all of these values, because the source also has a valuesObject.',
});

export default defineRule({
  id: 'gitops/ignored-values',
  severity: 'warning',
  summary: "An Application's Helm source has both `values` and `valuesObject`.",
  explanation: `
Argo CD does not merge the two. It takes \`valuesObject\` and ignores all of \`values\`.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *argoSource(source) {
      const [text, object] = [childOf(source, 'helm', 'values'), childOf(source, 'helm', 'valuesObject')];
      if (!text || !textAt(text).trim() || !(object?.content instanceof Map)) return;
      yield reportAt(text.from, { key: true, tags: ['unnecessary'], ...say.ignored(), fixes: merging(text, object) });
    },
  },
});

function merging({ from }: Traced, object: Traced): Fix[] {
  const { value, problems, isTemplate } = readDocument(String(valueOf(from)));
  if (!isMap(value) || problems.length > 0 || isTemplate) return [];
  const merged = plain(mergeMaps(traced(from, value), traced(object.from)))!;
  const edits = [...editsTo(object.from.object, set(object.from.path, merged)), remove(from.path)];
  return [{ id: 'merge', title: 'Move them into valuesObject', edits }];
}
