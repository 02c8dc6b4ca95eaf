import { at, hasUnknown, mapAt } from '../../data';
import { podPath } from '../../kubernetes/kinds';
import { matchesSelector } from '../../kubernetes/selectors';
import { set } from '../../syntax/edit';
import { looksWhole, podLabels } from '../../predictions/pods';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { arePlainLabels } from '../../graph/selectors/selection';

const SELECTOR = ['spec', 'selector'];

const say = defineMessages({
  mismatch: 'The API server refuses this {kind}: "`selector` does not match template `labels`".{detail}',
});

export default defineRule({
  id: 'reference/selector-misses-template',
  severity: 'error',
  summary: "A workload's selector does not match its own pod template.",
  explanation: `
The API server refuses the workload. A selector cannot change once the workload exists, so the first fix changes the
template's labels.`,
  kinds: ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController'],
  reads: 'object',
  *check(workload) {
    const { kind, data } = workload;
    const labelsPath = [...podPath(kind), 'metadata', 'labels'];
    const wantedPath = kind === 'ReplicationController' ? SELECTOR : [...SELECTOR, 'matchLabels'];
    const [labels, wanted] = [podLabels(workload), mapAt(data, ...wantedPath) ?? {}];
    const selector = kind === 'ReplicationController' ? { matchLabels: wanted } : mapAt(data, ...SELECTOR);
    if (
      !selector ||
      ![labels, wanted].every(arePlainLabels) ||
      matchesSelector(selector, labels) ||
      !looksWhole(workload) ||
      hasUnknown([selector, at(data, ...labelsPath) ?? null])
    )
      return;

    const keys = Object.keys(wanted).filter((key) => labels[key] !== wanted[key]);
    const [key] = keys;
    const detail =
      key === undefined
        ? ''
        : ` The selector has ${key}: ${quote(wanted[key])}, and the template ${key in labels ? quote(labels[key]) : 'lacks it'}.`;
    const relabel = {
      id: 'relabel',
      title: 'Give the template the labels that the selector asks for',
      edits: keys.map((label) => set([...labelsPath, label], wanted[label]!)),
    };
    const reselect = {
      id: 'reselect',
      title: `Select the template's labels (recreate the ${kind} if it exists)`,
      edits: keys.map((label) => set([...wantedPath, label], labels[label]!)),
    };
    yield {
      path: key === undefined ? SELECTOR : [...wantedPath, key],
      ...say.mismatch({ kind, detail }),
      tags: ['refused'],
      against: keys.map((label) => [...labelsPath, label]),
      related: [{ object: workload, path: labelsPath, message: "The template's labels" }],
      fixes: matchesSelector(selector, { ...labels, ...wanted })
        ? [relabel, ...(keys.every((label) => label in labels) ? [reselect] : [])]
        : [],
    };
  },
});
