import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, select, stringAt, type Value } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { containersOf } from '../../predictions/pods';
import { remove } from '../../syntax/edit';

const say = defineMessages({
  hidden: '{name} is set more than once, and the container gets only the last value. Remove the earlier entry.',
});

/** If its source is missing, the kubelet skips it and the earlier value stays. */
const isOptional = (entry: Value | undefined): boolean =>
  select(entry, 'valueFrom.*.optional').some(({ value }) => value === true);

export default defineRule({
  id: 'container/duplicate-variable',
  severity: 'warning',
  summary: "A container's `env` gives one variable two values.",
  explanation: `
The last entry wins, and the API server warns that it "hides previous definition". A patch that later removes one of the entries may remove
both. Nothing is reported if the later entry is an optional reference, if it uses the earlier value, as in \`$(PATH):/opt/bin\`, or in the output of a chart, where a second
entry is the usual way to override a default.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    if (workload.origin.delivery?.release !== undefined) return;
    for (const container of containersOf(workload)) {
      const entries = select(workload.data, 'env.*', container.path);
      const names = entries.map(({ value }) => stringAt(value, 'name'));
      for (const [index, name] of names.entries()) {
        const next = names.findLastIndex((other, place) => other === name && !isOptional(entries[place]!.value));
        if (!name || next <= index || isUnknown(name)) continue;
        const [own, later] = [entries[index]!, entries[next]!];
        const isRead = entries
          .slice(index + 1, next + 1)
          .some(({ value }) => String(at(value, 'value')).includes(`$(${name})`));
        if (isRead || isDeepStrictEqual(own.value, later.value)) continue;
        yield {
          path: [...own.path, 'name'],
          ...say.hidden({ name }),
          related: [{ object: workload, path: [...later.path, 'name'], message: 'The one that counts' }],
          fixes: [{ id: 'remove', title: `Remove the earlier ${name}`, edits: [remove(own.path)] }],
        };
      }
    }
  },
});
