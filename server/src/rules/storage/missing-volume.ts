import { remove, set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { mayBeSameCluster } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_KINDS, recreating, VOLUME } from '../../predictions/storage/claims';
import { clusterKnows } from '../../predictions/storage/classes';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';

const EFFECT = 'claim stays Pending with no event, and nothing is provisioned for it.';

const say = defineMessages({
  notInCluster: `There is no volume {volume} in these files or in {cluster}. The ${EFFECT}{hint}`,
  notInFiles: `There is no volume {volume} in {where}. Unless the cluster has one, the ${EFFECT}{hint}`,
});

export default defineRule({
  id: 'storage/missing-volume',
  severity: 'error',
  summary: "A claim's `volumeName` names no volume.",
  explanation: `
\`volumeName\` does not name a new volume. It makes the claim wait for an existing one, with no event and no
provisioning. It is an info when the volume is only absent from the files, a warning when the name looks like a typo of one
that is there, and an error when the connected cluster has no such volume either.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    const { scope } = context;
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written, claim } = forecast;
      if (fate.type !== 'missing-volume') continue;
      const path = [...written.base, 'spec', 'volumeName'];
      const meant = nearMiss(
        claim.volumeName!,
        scope
          .all(VOLUME)
          .filter((volume) => mayBeSameCluster(object, volume))
          .flatMap(({ name }) => name ?? []),
      );
      const isCertain = !object.printed && clusterKnows(scope, VOLUME);
      const missing = { volume: quote(claim.volumeName), hint: meant ? ` Did you mean ${quote(meant)}?` : '' };
      yield {
        path,
        severity: isCertain ? 'error' : meant ? 'warning' : 'info',
        ...(isCertain
          ? say.notInCluster({ ...missing, cluster: scope.cluster()!.context })
          : say.notInFiles({ ...missing, where: object.printed ? 'this text' : 'these files' })),
        related: scope
          .named(VOLUME, meant ?? '')
          .slice(0, 1)
          .map((volume) => ({ object: volume, path: ['metadata', 'name'], message: 'A volume with a similar name' })),
        cures: pastedCures(forecast, context),
        fixes: [
          ...(meant
            ? [
                {
                  id: `use:${meant}`,
                  title: `Change to ${quote(meant)} ${recreating(written)}`,
                  edits: [set(path, meant)],
                },
              ]
            : []),
          {
            id: 'remove',
            title: `Remove volumeName, so that the claim takes or provisions any volume ${recreating(written)}`,
            edits: [remove(path)],
          },
        ],
      };
    }
  },
});
