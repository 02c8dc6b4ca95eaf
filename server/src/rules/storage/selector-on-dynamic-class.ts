import { remove } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_KINDS, recreating } from '../../predictions/storage/claims';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';

const say = defineMessages({
  selectorRefused:
    'No free volume matches this selector, and the provisioner of class {className} refuses a claim that has one: "claim Selector is not supported". The claim stays Pending.',
});

export default defineRule({
  id: 'storage/selector-on-dynamic-class',
  severity: 'warning',
  summary: 'A claim has a selector that no volume matches, and provisioners refuse such claims.',
  explanation: `
A selector picks among existing volumes. It does not label a new one. When none matches, the claim goes to its class's
provisioner, which refuses it. Remove the selector, or create a volume with those labels.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written } = forecast;
      if (fate.type !== 'selector-refused') continue;
      const path = [...written.base, 'spec', 'selector'];
      yield {
        path,
        ...say.selectorRefused({ className: quote(fate.storageClass.name) }),
        related: [{ object: fate.storageClass, path: ['provisioner'], message: 'The provisioner' }],
        cures: pastedCures(forecast, context),
        fixes: [{ id: 'remove', title: `Remove the selector ${recreating(written)}`, edits: [remove(path)] }],
      };
    }
  },
});
