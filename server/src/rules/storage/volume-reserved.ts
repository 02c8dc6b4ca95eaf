import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo } from '../../model/rule';
import { allocationIn } from '../../predictions/storage/allocation';
import { CLAIM_KINDS, nameHolder, nameVolume, phaseOf } from '../../predictions/storage/claims';
import { consequence, missSeverity } from './shared/misses';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';
import { CLAIM_REF, deletionCaveat, withoutUid } from '../../commands/release';

const SHARING =
  ' A volume binds to one claim. Give this claim a volume of its own, or, to share the data, mount the other claim in its namespace.';

const say = defineMessages({
  reserved: 'This claim will not bind: {volume} {reason}. {consequence}{event}.{sharing}',
});

export default defineRule({
  id: 'storage/volume-reserved',
  severity: 'error',
  summary: 'The volume that a claim needs is reserved for another claim.',
  explanation: `
A volume with a \`claimRef\` binds only to the claim of that name and namespace. A \`claimRef\` with no namespace matches
no claim, not even one in \`default\`, and \`claimRef: {}\` makes the volume unavailable to all claims.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written, claim } = forecast;
      if (fate.type !== 'misses' || fate.held !== 'other') continue;
      const { volume } = fate;
      const { name, namespace, uid } = volume.claimRef!;
      const ownNamespace = claim.namespace ?? namespace ?? 'default';
      const isReleased = phaseOf(volume.object) === 'Released';
      const isBound = volume.object.printed && phaseOf(volume.object) === 'Bound';
      const holder = `${isReleased ? 'is Released and still names' : isBound ? 'is bound to' : 'is reserved for'} ${nameHolder(volume)}`;
      const reason =
        name === claim.name && !namespace
          ? 'has a claimRef with no namespace, which matches no claim'
          : name
            ? holder
            : 'has a claimRef that names no claim';
      // Taking it from a claim that binds to it would only move the fault.
      const isTaken = allocationIn(object.origin.folder, context).claimants.has(volume.name);
      const edits = [
        set([...CLAIM_REF, 'name'], claim.name),
        set([...CLAIM_REF, 'namespace'], ownNamespace),
        ...withoutUid(volume.object),
      ];
      yield {
        path: [...written.base, ...(claim.volumeName ? ['spec', 'volumeName'] : ['metadata', 'name'])],
        severity: missSeverity(forecast),
        ...say.reserved({
          volume: nameVolume(volume, context.scope),
          reason,
          consequence: consequence(forecast, context),
          event: claim.volumeName ? ' with "already bound to a different claim"' : '',
          sharing: isTaken || isBound ? SHARING : '',
        }),
        related: [{ object: volume.object, path: CLAIM_REF, message: 'The reservation' }],
        cures: pastedCures(forecast, context, 'held'),
        fixes: isTaken
          ? []
          : [
              {
                id: 'reserve',
                title: `Reserve the volume for ${ownNamespace}/${claim.name}${name === claim.name || !name ? '' : ` instead of ${name}`}${uid ? deletionCaveat(volume.object) : ''}`,
                edits: editsTo(volume.object, ...edits),
              },
            ],
      };
    }
  },
});
