import { at, isUnknown, listAt, startsWithPath, stringAt, type Path, type Value } from '../../../data';
import type { Check } from '../../../kubernetes/storage/binding';
import { CAPACITY, REQUEST, type Claim } from '../../../kubernetes/storage/volumes';
import type { Context } from '../../../model/rule';
import type { Index, Scope } from '../../../model/scope';
import { CLAIM, CLAIM_KINDS, liveTwins, nameVolume, VOLUME, volumeOf } from '../../../predictions/storage/claims';
import { supplyFor, waitsForPod } from '../../../predictions/storage/classes';
import { rankMisses } from '../../../predictions/storage/nearest';
import { FORECAST_KINDS, forecastsFor, type Forecast } from '../../../predictions/storage/forecast';
import { quote } from '../../../model/wording';
import { defineAssist, type Block } from '../assist';
import { clusterNote } from './shared/cluster-note';

const NEAREST = 3;

const eventsByClaim: Index = {
  kinds: ['Event'],
  keys: ({ data }) =>
    at(data, 'involvedObject', 'kind') === CLAIM ? [String(at(data, 'involvedObject', 'name'))] : [],
};

export default defineAssist({
  kinds: CLAIM_KINDS,
  live: [...FORECAST_KINDS, { kind: 'Event', fields: { 'involvedObject.kind': CLAIM, type: 'Warning' } }],
  hover(object, { path }, context) {
    const forecast =
      object.partial || object.printed
        ? undefined
        : forecastsFor(object, context).find(({ written }) => startsWithPath(path, written.base));
    const { scope } = context;
    return (
      forecast && [
        ...liveState(forecast.claim, scope),
        ...describeForecast(forecast, context),
        ...clusterNote(scope.cluster()),
      ]
    );
  },
});

function liveState(claim: Claim, scope: Scope): Block[] {
  return liveTwins(claim, CLAIM, scope)
    .slice(0, NEAREST)
    .flatMap(({ data, namespace }) => {
      const volume = stringAt(data, 'spec', 'volumeName');
      const time = (event: Value): string => stringAt(event, 'lastTimestamp') ?? stringAt(event, 'eventTime') ?? '';
      const [event] = scope
        .find(eventsByClaim, claim.name)
        .filter((found) => found.namespace === namespace && at(found.data, 'type') === 'Warning')
        .map((found) => found.data)
        .sort((a, b) => time(b).localeCompare(time(a)));
      return [
        {
          paragraph: `In namespace ${namespace} of ${scope.cluster()?.context} it is ${at(data, 'status', 'phase')}${volume ? `, with volume ${quote(volume)}` : ''}.`,
        },
        ...(event ? [{ paragraph: `Latest warning: ${event.reason}: ${event.message}` }] : []),
      ];
    });
}

function describeForecast(forecast: Forecast, context: Context): Block[] {
  const { claim, fate } = forecast;
  const { scope } = context;
  const subject = `The claim ${quote(claim.name)}`;
  const when = !claim.volumeName && waitsForPod(claim, scope) ? ' once a pod uses it' : '';
  if (fate.type === 'already-bound') return [];
  if (fate.type === 'binds')
    return [{ paragraph: `${subject} binds to ${nameVolume(fate.volume, scope)}${fate.volume.claimRef ? '' : when}.` }];
  if (fate.type === 'provisioned') {
    const { name, data } = fate.storageClass;
    return [
      {
        paragraph: `${subject} gets a new volume from the ${claim.defaultClass ? 'default ' : ''}class ${quote(name)}${isUnknown(data.provisioner) ? '' : ` (${data.provisioner})`}${when}.`,
      },
    ];
  }
  const mayBeProvisioned = !claim.volumeName && supplyFor(claim, context).type === 'unknown';
  const hope = claim.className ? `class ${quote(claim.className)}` : 'a default class';
  return [
    {
      paragraph: `${subject} gets none of the volumes that Leadline can see.${mayBeProvisioned ? ` The cluster may have ${hope} that provisions one.` : ''}`,
    },
    ...comparison(forecast, context),
  ];
}

function comparison({ claim, written }: Forecast, context: Context): Block[] {
  const { scope } = context;
  const misses = rankMisses(
    claim,
    scope.all(VOLUME).map((object) => volumeOf(object, scope)),
    context,
  ).slice(0, NEAREST);
  if (misses.length === 0) return [];
  const field = (data: Value, path: Path): string => {
    const value = at(data, ...path);
    if (isUnknown(value)) return '?';
    return value == null
      ? 'none'
      : Array.isArray(value)
        ? listAt(value).join(', ')
        : typeof value === 'object'
          ? quote(value)
          : String(value);
  };
  const row = (
    title: string,
    check: Check,
    own: string,
    theirs: (volume: (typeof misses)[0]['volume']) => string,
  ): string[] => [
    title,
    own,
    ...misses.map(({ volume, failed }) => theirs(volume) + (failed.includes(check) ? ' ✗' : '')),
  ];
  const modes = ['spec', 'accessModes'];
  const table = [
    ['', 'This claim', ...misses.map(({ volume }) => volume.name)],
    row('Class', 'class', claim.className || 'none', ({ className = '?' }) => className || 'none'),
    row('Size', 'capacity', field(written.data, REQUEST), ({ object }) => field(object.data, CAPACITY)),
    row('Access modes', 'accessModes', field(written.data, modes), ({ object }) => field(object.data, modes)),
    row('Volume mode', 'volumeMode', claim.volumeMode ?? '?', ({ volumeMode }) => volumeMode ?? '?'),
    row(
      'Attributes class',
      'attributesClass',
      claim.attributesClass || 'none',
      ({ attributesClass }) => attributesClass || 'none',
    ),
    row('Selector and labels', 'selector', field(written.data, ['spec', 'selector']), ({ object }) =>
      field(object.data, ['metadata', 'labels']),
    ),
    [
      'Reserved for',
      'none',
      ...misses.map(({ volume: { claimRef } }) =>
        claimRef ? [claimRef.namespace, claimRef.name].map((part) => (isUnknown(part) ? '?' : part)).join('/') : 'none',
      ),
    ],
  ];
  return [{ table: table.filter((cells) => cells.slice(1).some((cell) => cell !== 'none')) }];
}
