import { at, listAt, mapAt, type Path } from '../../data';
import type { Check } from '../../kubernetes/storage/binding';
import { matchesSelector } from '../../kubernetes/selectors';
import { CAPACITY, REQUEST } from '../../kubernetes/storage/volumes';
import { insert, remove, set, type Edit } from '../../syntax/edit';
import { defineMessages, type Message } from '../../model/message';
import { defineRule, editsTo } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { CLAIM_KINDS, nameVolume, recreating, type WrittenVolume } from '../../predictions/storage/claims';
import { consequenceOfMiss, missSeverity } from './shared/misses';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor, type Forecast } from '../../predictions/storage/forecast';

interface Difference {
  said: Message;
  /** In the claim, and in the volume. */
  paths: [Path, Path];
  /** Paths count from the claim. */
  inClaim?: [title: string, ...edits: Edit[]];
  inVolume?: [title: string, ...edits: Edit[]];
}

/** The arguments that all the messages share. */
type Miss = Record<'volume' | 'consequence', string>;

const WILL_NOT_BIND = 'This claim will not bind to {volume}';

const say = defineMessages({
  beingDeleted: `${WILL_NOT_BIND}: the volume is being deleted. {consequence}.`,
  tooSmall: `${WILL_NOT_BIND}: the claim asks for {request}, and the volume has {capacity}{hint}. {consequence}.`,
  otherAccessModes: `${WILL_NOT_BIND}: the claim asks for {missing}, and the volume lists only {offered}. {consequence}.`,
  otherVolumeMode: `${WILL_NOT_BIND}: the claim's volumeMode is {wanted}, and the volume's is {offered}. {consequence}.`,
  otherAttributesClass: `${WILL_NOT_BIND}: the claim's volumeAttributesClassName is {wanted}, and the volume's is {offered} (compared from 1.34). {consequence}.`,
  notSelected: `${WILL_NOT_BIND}: its selector {selector} does not match the volume's labels {labels}. {consequence}.`,
});

export default defineRule({
  id: 'storage/volume-mismatch',
  severity: 'error',
  summary:
    'The volume meant for a claim is too small, or differs in access modes, volume mode, attributes class or labels.',
  explanation: `
Every difference is reported at once, because Kubernetes names only the first, and only for a claim with \`volumeName\`.

- Sizes are compared exactly: a 10G volume is too small for a 10Gi claim.
- The volume must list every access mode that the claim asks for. ReadWriteMany does not include ReadWriteOnce.
- An omitted \`volumeMode\` is Filesystem. \`volumeAttributesClassName\` counts from 1.34.
- A selector counts only when neither object names the other. When both do, nothing is compared.

[storage/class-mismatch](#storageclass-mismatch) says which volume counts as meant for a claim.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written } = forecast;
      if (fate.type !== 'misses') continue;
      const { volume } = fate;
      const rebased = (edit: Edit): Edit => ({ ...edit, path: [...written.base, ...edit.path!] }) as Edit;
      for (const check of fate.failed) {
        if (check === 'class') continue;
        const miss = {
          volume: nameVolume(volume, context.scope),
          consequence: consequenceOfMiss(forecast, check, context),
        };
        const { said, paths, inClaim, inVolume } = DIFFERENCES[check](miss, forecast, volume);
        yield {
          path: [...written.base, ...paths[0]],
          severity: missSeverity(forecast),
          ...said,
          cures: pastedCures(forecast, context, check),
          related: [{ object: volume.object, path: paths[1], message: `Volume ${quote(volume.name)}` }],
          fixes: [
            ...(inClaim
              ? [
                  {
                    id: 'change-claim',
                    title: `${inClaim[0]} ${recreating(written)}`,
                    edits: (inClaim.slice(1) as Edit[]).map(rebased),
                  },
                ]
              : []),
            ...(inVolume
              ? [
                  {
                    id: 'change-volume',
                    title: inVolume[0],
                    edits: editsTo(volume.object, ...(inVolume.slice(1) as Edit[])),
                  },
                ]
              : []),
          ],
        };
      }
    }
  },
});

const MODES = ['spec', 'accessModes'];
const VOLUME_MODE = ['spec', 'volumeMode'];
const ATTRIBUTES = ['spec', 'volumeAttributesClassName'];
const SELECTOR = ['spec', 'selector'];
const ONE_POD = 'ReadWriteOncePod';

const DIFFERENCES: Record<
  Exclude<Check, 'class'>,
  (miss: Miss, forecast: Forecast, volume: WrittenVolume) => Difference
> = {
  deletion: (miss) => ({
    said: say.beingDeleted(miss),
    paths: [
      ['spec', 'volumeName'],
      ['metadata', 'deletionTimestamp'],
    ],
  }),

  capacity(miss, { written }, { object }) {
    const [request, capacity] = [at(written.data, ...REQUEST)!, at(object.data, ...CAPACITY)!];
    const hint = String(request) === `${capacity}i` ? ', which is less because it counts in thousands' : '';
    return {
      said: say.tooSmall({ ...miss, request: String(request), capacity: String(capacity), hint }),
      paths: [REQUEST, CAPACITY],
      inClaim: [`Request ${capacity}`, set(REQUEST, capacity)],
      inVolume: [`Declare the volume as ${request}, if the disk really is that large`, set(CAPACITY, request)],
    };
  },

  accessModes(miss, { claim }, { modes: offered = [], object }) {
    const missing = claim.modes!.filter((mode) => !offered.includes(mode));
    const shared = claim.modes!.filter((mode) => offered.includes(mode));
    const usable = shared.length > 0 ? shared : offered;
    const length = listAt(object.data, ...MODES).length;
    const mayCombine = ![...offered, ...missing].includes(ONE_POD);
    return {
      said: say.otherAccessModes({ ...miss, missing: listed(missing), offered: listed(offered) }),
      paths: [MODES, MODES],
      inClaim: [`Ask for ${listed(usable)}`, set(MODES, usable)],
      inVolume: mayCombine
        ? [
            `Add ${listed(missing)} to the volume, if its storage supports that`,
            ...missing.map((mode, index) => insert([...MODES, length + index], mode)),
          ]
        : [`List ${listed(claim.modes!)} on the volume instead`, set(MODES, claim.modes!)],
    };
  },

  volumeMode: (miss, { claim }, { volumeMode }) => ({
    said: say.otherVolumeMode({ ...miss, wanted: claim.volumeMode!, offered: volumeMode! }),
    paths: [VOLUME_MODE, VOLUME_MODE],
    inClaim: [`Set the claim's volumeMode to ${volumeMode}`, set(VOLUME_MODE, volumeMode!)],
  }),

  attributesClass: (miss, { claim }, { attributesClass }) => ({
    said: say.otherAttributesClass({ ...miss, wanted: quote(claim.attributesClass), offered: quote(attributesClass) }),
    paths: [ATTRIBUTES, ATTRIBUTES],
    inClaim: [
      "Use the volume's attributes class",
      attributesClass ? set(ATTRIBUTES, attributesClass) : remove(ATTRIBUTES),
    ],
  }),

  selector(miss, { claim: { selector } }, { labels }) {
    const wanted = mapAt(selector, 'matchLabels') ?? {};
    const edits = Object.entries(wanted).flatMap(([key, value]) =>
      labels[key] === value ? [] : set(['metadata', 'labels', key], value),
    );
    return {
      said: say.notSelected({ ...miss, selector: quote(selector), labels: quote(labels) }),
      paths: [SELECTOR, ['metadata', 'labels']],
      inClaim: ['Remove the selector', remove(SELECTOR)],
      inVolume: matchesSelector(selector, { ...labels, ...wanted })
        ? ['Give the volume the labels that the claim selects', ...edits]
        : undefined,
    };
  },
};
