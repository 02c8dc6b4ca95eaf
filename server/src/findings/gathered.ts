// Reports on many objects that one setting of their Flux or Argo CD declaration cures, as one finding there.
import { describe } from '../model/object';
import type { Provenance } from '../model/provenance';
import { listed } from '../model/wording';
import { set } from '../syntax/edit';
import { placeReport } from './place-report';
import type { Projected } from './projected';
import { defineMessages, joined, messageKey } from '../model/message';

const MOST_RELATED = 50;

const say = defineMessages({
  alsoFor: 'This applies to {objects}.',
});

export function gathered(all: Projected[], { declared }: Provenance): Projected[] {
  const rules = new Set(all.flatMap(({ report, finding }) => (report.setting ? finding.rule : [])));
  if (!declared || rules.size === 0) return all;
  const isGathered = ({ report }: Projected): boolean => report.setting !== undefined;
  const groups = [...rules].map((rule) => all.filter((each) => isGathered(each) && each.finding.rule === rule));
  return [...all.filter((each) => !isGathered(each)), ...groups.map((group) => asOne(group, declared))];
}

function asOne(group: Projected[], declared: NonNullable<Provenance['declared']>): Projected {
  const first = group[0]!;
  const { rule } = first.finding;
  const { path: setting, value } = first.report.setting!;
  const { object, path } = declared(setting);
  const report = {
    path,
    key: true,
    severity: first.report.severity,
    ...joined(first.report, say.alsoFor({ objects: listed(group.map((each) => describe(each.object))) })),
    fixes: value
      ? [
          {
            id: 'set-in-declaration',
            title: `Set ${setting.slice(1).join('.')} to ${value}`,
            edits: [set(path, value)],
          },
        ]
      : [],
  };
  const related = group
    .slice(0, MOST_RELATED)
    .map(({ uri, finding: { start, end }, object }) => ({ uri, start, end, message: describe(object) }));
  const finding = { ...placeReport(object, { rule, report }), related };
  return {
    ...first,
    uri: object.origin.uri,
    finding,
    place: `${rule.id} ${finding.start}`,
    fault: messageKey(report),
    sides: [],
  };
}
