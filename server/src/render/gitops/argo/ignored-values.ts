import { isMap } from '../../../data';
import type { SourceFault } from '../../../model/build';
import { editsTo, type Fix } from '../../../model/rule';
import rule from '../../../rules/gitops/ignored-values';
import { readDocument } from '../../../syntax/document';
import { remove, set } from '../../../syntax/edit';
import { childOf, plain, traced, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { faultAt, mergeMaps, textAt } from '../fields';

export function ignoredValues(source: Traced): SourceFault[] {
  const [text, object] = [childOf(source, 'helm', 'values'), childOf(source, 'helm', 'valuesObject')];
  if (!text || !textAt(text).trim() || !(object?.content instanceof Map)) return [];
  const message = 'Argo CD ignores all of these values, because the source also has a valuesObject.';
  return [faultAt(rule, text.from, { key: true, tags: ['unnecessary'], message, fixes: merging(text, object) })];
}

function merging({ from }: Traced, object: Traced): Fix[] {
  const { value, problems, isTemplate } = readDocument(String(valueOf(from)));
  if (!isMap(value) || problems.length > 0 || isTemplate) return [];
  const merged = plain(mergeMaps(traced(from, value), traced(object.from)))!;
  const edits = [...editsTo(object.from.object, set(object.from.path, merged)), remove(from.path)];
  return [{ title: 'Move them into valuesObject', edits }];
}
