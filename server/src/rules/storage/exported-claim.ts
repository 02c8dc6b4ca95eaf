import { at, isUnknown } from '../../data';
import { BIND_COMPLETED, type Claim } from '../../kubernetes/storage/volumes';
import { remove } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_KINDS, nameHolder, nameVolume, VOLUME, type WrittenVolume } from '../../predictions/storage/claims';
import { clusterKnows } from '../../predictions/storage/classes';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';

const say = defineMessages({
  goesLost: 'This annotation marks the claim as bound already, so it goes Lost{colon} {cause}.',
  isLost: `This claim is Lost: {itsVolume} {cause}. No pod can use it. Restore the volume, or recreate the claim without the annotation ${BIND_COMPLETED}.`,
});

export default defineRule({
  id: 'storage/exported-claim',
  severity: 'error',
  summary: 'A claim exported from a cluster goes Lost when it is applied.',
  explanation: `
The annotation \`pv.kubernetes.io/bind-completed\` tells the controller that the claim is bound already. It then goes
Lost, and not Pending, if it has no \`volumeName\`, if that volume does not exist, or if the volume's \`claimRef\` lacks
the claim's uid. Remove the annotation so that it binds again. An untouched export with no volume beside it is an info.

In kubectl's output, this reports a claim that is Lost already.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    const { scope } = context;
    for (const { fate, written, claim } of forecastsFor(object, context)) {
      if (fate.type !== 'lost') continue;
      const { volume } = fate;
      if (object.printed) {
        yield lostInCluster(claim, volume);
        continue;
      }
      const isCertain = !claim.volumeName || volume !== undefined || clusterKnows(scope, VOLUME);
      const isUntouched = at(written.data, 'status', 'phase') === 'Bound';
      const absence =
        scope.cluster() && isCertain
          ? `${scope.cluster()!.context} has no volume ${quote(claim.volumeName)}`
          : `if the cluster has no volume ${quote(claim.volumeName)}`;
      const cause = volume
        ? `the claimRef of ${nameVolume(volume, scope)} does not hold its uid (ClaimMisbound)`
        : `${claim.volumeName ? absence : 'it has no volumeName'} (ClaimLost)`;
      const path = [...written.base, 'metadata', 'annotations', BIND_COMPLETED];
      yield {
        path,
        key: true,
        severity: isCertain ? 'error' : isUntouched ? 'info' : 'warning',
        ...say.goesLost({ colon: isCertain ? ':' : '', cause }),
        related: volume && [{ object: volume.object, path: ['spec', 'claimRef'], message: "The volume's claimRef" }],
        fixes: [{ id: 'remove', title: 'Remove the annotation, so that the claim binds again', edits: [remove(path)] }],
      };
    }
  },
});

function lostInCluster({ name, volumeName }: Claim, volume: WrittenVolume | undefined): Report {
  const itsVolume = volumeName && !isUnknown(volumeName) ? `its volume ${quote(volumeName)}` : 'its volume';
  const cause =
    volume?.claimRef && volume.claimRef.name !== name
      ? `now names ${nameHolder(volume)}`
      : 'was deleted, or no longer names this exact claim';
  return {
    path: ['status', 'phase'],
    ...say.isLost({ itsVolume, cause }),
    related: volume && [{ object: volume.object, path: ['spec', 'claimRef'], message: "The volume's claimRef" }],
  };
}
