import { remove, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_KINDS, recreating } from '../../predictions/storage/claims';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';

const say = defineMessages({
  noClass:
    '{subject} no class, not the default class {defaultClass}. Nothing is provisioned and Leadline sees no volume without a class, so the claim stays Pending with "no persistent volumes available for this claim and no storage class is set".',
});

export default defineRule({
  id: 'storage/empty-class',
  severity: 'warning',
  summary: 'A claim says `storageClassName: ""` where the default class was meant.',
  explanation: `
\`""\` does not mean the default. It means no class: the claim is never provisioned and binds only to a volume with no
class. Omit the field to get the default. This is reported when Leadline can see a default class and the claim has no
\`volumeName\`, no selector and no volume without a class to bind to.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written, claim } = forecast;
      if (fate.type !== 'meant-default') continue;
      const path = [...written.base, ...claim.classPath];
      const { name = '' } = fate.storageClass;
      yield {
        path,
        ...say.noClass({ subject: object.printed ? 'This claim has' : '"" means', defaultClass: quote(name) }),
        related: [{ object: fate.storageClass, path: ['metadata', 'name'], message: 'The default class' }],
        cures: pastedCures(forecast, context),
        fixes: [
          { id: 'use-default', title: `Use the class ${quote(name)} ${recreating(written)}`, edits: [set(path, name)] },
          {
            id: 'remove',
            title: `Remove it, so that the default class applies ${recreating(written)}`,
            edits: [remove(path)],
          },
        ],
      };
    }
  },
});
