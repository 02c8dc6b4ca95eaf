import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, select, stringAt } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { containersOf } from '../../predictions/pods';
import { remove } from '../../syntax/edit';

const say = defineMessages({
  hidden: '{name} is set again further down, so the container never gets this value. Remove one of the two.',
});

export default defineRule({
  id: 'container/duplicate-variable',
  severity: 'warning',
  summary: "A container's `env` gives one variable two values.",
  explanation: `
The last entry wins, and the API server warns that it "hides previous definition". A patch that later removes one of the entries may remove
both. Nothing is reported if a later entry uses the earlier value, as in \`$(PATH):/opt/bin\`, or in the output of a chart, where a second
entry is the usual way to override a default.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    if (workload.origin.delivery?.release !== undefined) return;
    for (const container of containersOf(workload)) {
      const entries = select(workload.data, 'env.*', container.path);
      const names = entries.map(({ value }) => stringAt(value, 'name'));
      for (const [index, name] of names.entries()) {
        const next = names.indexOf(name, index + 1);
        if (!name || next < 0 || isUnknown(name)) continue;
        const [own, later] = [entries[index]!, entries[next]!];
        const isRead = entries
          .slice(index + 1, next + 1)
          .some(({ value }) => String(at(value, 'value')).includes(`$(${name})`));
        if (isRead || isDeepStrictEqual(own.value, later.value)) continue;
        yield {
          path: [...own.path, 'name'],
          ...say.hidden({ name }),
          related: [{ object: workload, path: [...later.path, 'name'], message: 'The one that counts' }],
          fixes: [{ id: 'remove', title: 'Remove this entry', edits: [remove(own.path)] }],
        };
      }
    }
  },
});
