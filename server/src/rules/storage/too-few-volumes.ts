import { defineMessages, type Message } from '../../model/message';
import { defineRule, type Context } from '../../model/rule';
import { counted, quote } from '../../model/wording';
import { allocationIn, identityOf } from '../../predictions/storage/allocation';
import { CLAIM, CLAIM_KINDS, CLASS } from '../../predictions/storage/claims';
import { FORECAST_KINDS, forecastsFor, type Forecast } from '../../predictions/storage/forecast';

const NONE_LEFT = 'No volume is left for the claim {claim}';
const PENDING = 'It stays Pending{unless}.';

const say = defineMessages({
  noneFits: 'The claim {claim} stays Pending: no free volume in {cluster} fits it, and {why}.',
  tooManyReplicas: `${NONE_LEFT}: {replicas} replicas need a volume each, and get {volumes}. ${PENDING}`,
  takenFirst: `${NONE_LEFT}: {rival} comes first and takes {volume}. volumeName does not reserve a volume; a claimRef on the volume does. ${PENDING}`,
  takenByRival: `${NONE_LEFT}: a volume binds to one claim, and {rival} takes the one that fits. ${PENDING}`,
  allTaken: `${NONE_LEFT}: the volumes deployed with it are reserved or taken. ${PENDING}`,
});

export default defineRule({
  id: 'storage/too-few-volumes',
  severity: 'warning',
  summary: 'There are more claims than static volumes.',
  explanation: `
A volume binds to one claim, whatever its access modes, and a StatefulSet makes a claim for each replica. Claims are
counted within one application's folders or one render, in the order in which they are written. The controller gives each the fitting volume
with the fewest access modes, and the smallest of those. \`volumeName\` does not reserve a volume; \`claimRef\` does.

Add volumes, or use a class that provisions them. It is an info where a class that Leadline cannot see may do so.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    const { scope } = context;
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written, claim } = forecast;
      const name = [...written.base, 'metadata', 'name'];
      // A class that does not exist has a finding of its own.
      if (fate.type === 'no-volume' && (!claim.className || scope.named(CLASS, claim.className).length > 0)) {
        const why = claim.className
          ? `class ${quote(claim.className)} provisions none`
          : claim.omitsClass
            ? 'there is no default class'
            : 'a claim with no class is never provisioned';
        yield {
          path: name,
          ...say.noneFits({ claim: quote(claim.name), cluster: scope.cluster()!.context, why }),
        };
      }
      if (fate.type !== 'outnumbered') continue;
      const { rival, mayBeProvisioned } = fate;
      const isOwnReplica = rival?.written === written;
      yield {
        path: isOwnReplica ? ['spec', 'replicas'] : claim.volumeName ? [...written.base, 'spec', 'volumeName'] : name,
        severity: mayBeProvisioned && !(isOwnReplica && claim.className) ? 'info' : 'warning',
        ...shortage(forecast, mayBeProvisioned, context),
        related: rival && [
          {
            object: rival.written.object,
            path: [...rival.written.base, 'metadata', 'name'],
            message: `The claim ${quote(rival.claim.name)} takes a fitting volume`,
          },
        ],
      };
    }
  },
});

function shortage({ written, claim, fate }: Forecast, mayBeProvisioned: boolean, context: Context): Message {
  const { served } = allocationIn(written.object.origin.folder, context);
  const count = written.instances.filter((instance) => served.has(identityOf(instance))).length;
  const left = { claim: quote(claim.name), unless: mayBeProvisioned ? ', unless its class can provision one' : '' };
  if (written.object.kind !== CLAIM && count > 0)
    return say.tooManyReplicas({ ...left, replicas: written.instances.length, volumes: counted(count, 'volume') });
  const rival = fate.type === 'outnumbered' && fate.rival;
  if (rival && claim.volumeName && !rival.claim.volumeName)
    return say.takenFirst({ ...left, rival: quote(rival.claim.name), volume: quote(claim.volumeName) });
  return rival ? say.takenByRival({ ...left, rival: quote(rival.claim.name) }) : say.allTaken(left);
}
