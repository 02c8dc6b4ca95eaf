import { at, isUnknown, mapAt, stringAt } from '../../data';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Context, type Fix, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import {
  CLAIM,
  CLAIM_KINDS,
  claimsByName,
  liveTwins,
  nameHolder,
  nameVolume,
  phaseOf,
  VOLUME,
  volumeOf,
} from '../../predictions/storage/claims';
import { consequence } from './shared/misses';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';
import { CLAIM_REF, deletesOnRelease, deletionCaveat, withoutUid } from '../../commands/release';

const UID = [...CLAIM_REF, 'uid'];
const EARLIER = 'belongs to an earlier claim {claim}, and a new claim of that name cannot bind to it.{risk}';

const say = defineMessages({
  released: `This volume is Released: its uid ${EARLIER}`,
  goesReleased: `This volume goes Released unless the cluster still has the claim with this uid. It ${EARLIER}`,
  claimDeleted:
    'This volume is {phase}: {holder} was deleted, and no claim can bind to it, even one of the same name. Removing spec.claimRef frees it, with its data, for any claim.{risk}',
  willNotBind:
    'This claim will not bind: {volume} is Released, because its claimRef has the uid of an earlier claim. {consequence}{event}.{risk}{cure}',
});

export default defineRule({
  id: 'storage/volume-released',
  severity: 'warning',
  summary: "A volume's `claimRef.uid` is that of a claim that no longer exists.",
  explanation: `
A new claim gets a new uid, so a volume that remembers the old one goes Released and binds to nothing. This happens when
a claim is deleted and recreated, and when an exported volume is applied to another cluster. Remove \`claimRef.uid\` and
keep the name and namespace: the volume then binds to the claim of that name.

Going Released triggers the reclaim policy. Under \`Delete\` that deletes the data, so set \`Retain\` first.
An export of a bound volume, with no claim beside it, is an info.`,
  kinds: [VOLUME, ...CLAIM_KINDS],
  reads: 'scope',
  live: FORECAST_KINDS,
  check: (object, context) => {
    if (object.kind !== VOLUME) return checkClaims(object, context);
    return object.printed ? checkPrintedVolume(object, context) : checkVolume(object, context);
  },
});

function risk(volume: KubeObject): string {
  const policy = at(volume.data, 'spec', 'persistentVolumeReclaimPolicy');
  return deletesOnRelease(volume)
    ? ` Its reclaim policy is ${policy}, so being Released can delete its data: set Retain first.`
    : '';
}

function fixes(volume: KubeObject): Fix[] {
  const retain = set(['spec', 'persistentVolumeReclaimPolicy'], 'Retain');
  return [
    ...(deletesOnRelease(volume)
      ? [
          {
            id: 'remove-uid-and-retain',
            title: "Remove the volume's claimRef.uid, and set its reclaim policy to Retain",
            edits: editsTo(volume, ...withoutUid(volume), retain),
          },
        ]
      : []),
    {
      id: 'remove-uid',
      title: `Remove the volume's claimRef.uid${deletionCaveat(volume)}`,
      edits: editsTo(volume, ...withoutUid(volume)),
    },
  ];
}

function* checkVolume(volume: KubeObject, context: Context): Generator<Report> {
  const { scope } = context;
  const claimRef = mapAt(volume.data, ...CLAIM_REF);
  const [uid, name = '', namespace] = ['uid', 'name', 'namespace'].map((key) => stringAt(claimRef, key));
  if (!uid || isUnknown(uid)) return;
  const claims = scope.find(claimsByName, name).filter((claim) => mayShareNamespace(claim.namespace, namespace));
  if (
    [...claims, ...liveTwins({ name, namespace }, CLAIM, scope)].some(({ data }) => at(data, 'metadata', 'uid') === uid)
  )
    return;
  const phase = at(volume.data, 'status', 'phase');
  const stale = { claim: quote(name), risk: risk(volume) };
  const waiting = claims
    .filter(({ origin }) => origin.uri === volume.origin.uri)
    .flatMap((claim) => forecastsFor(claim, context))
    .find(({ fate }) => fate.type === 'misses' && fate.volume.object === volume);
  yield {
    cures: waiting && pastedCures(waiting, context, 'held'),
    path: UID,
    severity: phase === 'Bound' && claims.length === 0 ? 'info' : 'warning',
    ...(phase === 'Released' ? say.released(stale) : say.goesReleased(stale)),
    related: claims
      .slice(0, 1)
      .map((object) => ({ object, path: ['metadata', 'name'], message: 'The claim that gets a new uid' })),
    fixes: fixes(volume),
  };
}

/** A Released volume is often kept on purpose, so it is a warning only on a claim that waits for it. */
function* checkPrintedVolume(object: KubeObject, { scope }: Context): Generator<Report> {
  const volume = volumeOf(object, scope);
  if (!volume.claimRef?.isReleased) return;
  const holder = isUnknown(volume.claimRef.name) ? 'its claim' : nameHolder(volume);
  yield {
    path: ['status', 'phase'],
    severity: 'info',
    ...say.claimDeleted({ phase: phaseOf(object)!, holder, risk: risk(object) }),
  };
}

function* checkClaims(object: KubeObject, context: Context): Generator<Report> {
  for (const forecast of forecastsFor(object, context)) {
    const { fate, written, claim } = forecast;
    if (fate.type !== 'misses' || fate.held !== 'stale') continue;
    const volume = fate.volume.object;
    // In one file, the finding on the volume says it all.
    if (volume.origin.uri === object.origin.uri && !volume.printed) continue;
    const cure =
      volume.origin.type === 'live' || volume.printed
        ? ' Remove spec.claimRef.uid from the volume in the cluster.'
        : '';
    yield {
      path: [...written.base, ...(claim.volumeName ? ['spec', 'volumeName'] : ['metadata', 'name'])],
      ...say.willNotBind({
        volume: nameVolume(fate.volume, context.scope),
        consequence: consequence(forecast, context),
        event: claim.volumeName ? ' with "already bound to a different claim"' : '',
        risk: risk(volume),
        cure,
      }),
      related: [{ object: volume, path: UID, message: 'The uid of the earlier claim' }],
      cures: pastedCures(forecast, context, 'held'),
      fixes: fixes(volume),
    };
  }
}
