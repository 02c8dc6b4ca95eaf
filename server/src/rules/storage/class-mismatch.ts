import { at, type Path } from '../../data';
import { heldAgainst } from '../../kubernetes/storage/binding';
import type { Claim } from '../../kubernetes/storage/volumes';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_KINDS, nameHolder, nameVolume, recreating, type WrittenVolume } from '../../predictions/storage/claims';
import type { AdmittedClaim } from '../../predictions/storage/classes';
import { consequenceOfMiss, missSeverity } from './shared/misses';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor, type Forecast } from '../../predictions/storage/forecast';

const FROM_ANNOTATION = ' (from its beta annotation, which overrides storageClassName)';

const say = defineMessages({
  otherClass: 'This claim will not bind to {volume}: {wish}, and the volume has {volumeClass}. {consequence}.',
  otherClassAndName:
    'This claim will not bind to {volume}: {wish}, and the volume has {volumeClass}. The claim also still names the volume {named}{held}.',
  passedOver: 'This claim gets a new volume and not {volume}, which has no class: {wish}.',
});

export default defineRule({
  id: 'storage/class-mismatch',
  severity: 'error',
  summary: 'A claim and the volume meant for it differ in storage class.',
  explanation: `
Class names are compared as strings, and the StorageClass need not exist. A claim that omits the class is given the
default class if there is one, even when it has a \`volumeName\`; \`""\` means no class. The annotation
\`volume.beta.kubernetes.io/storage-class\` overrides the field on both sides. A volume whose \`claimRef\` names the
claim binds whatever the classes are.

A volume is meant for a claim if either names the other, or if it [is deployed with it](configuration.md#what-is-compared-with-what)
and no other claim takes it. If the claim's class provisions volumes, a similar name or a matching selector must also tie the two together.
It is an error when \`volumeName\` leaves no other way, and an info when the default class only makes the claim ignore a volume.

A claim's class cannot change once it is set, so an existing claim must be recreated. A volume's class can be edited.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    for (const forecast of forecastsFor(object, context)) {
      const { claim, fate } = forecast;
      if (fate.type === 'misses' && fate.failed.includes('class')) {
        yield {
          ...pointAt(forecast, fate.volume),
          severity: missSeverity(forecast),
          ...say.otherClass({
            volume: nameVolume(fate.volume, context.scope),
            wish: claimSide(claim),
            volumeClass: classOf(fate.volume),
            consequence: consequenceOfMiss(forecast, 'class', context),
          }),
          cures: pastedCures(forecast, context, 'class'),
        };
      } else if (fate.type === 'missing-volume' && fate.instead?.failed.includes('class')) {
        const { volume } = fate.instead;
        const held = heldAgainst(claim, volume) === 'other' ? `, and the volume still names ${nameHolder(volume)}` : '';
        yield {
          ...pointAt(forecast, volume),
          severity: 'warning',
          ...say.otherClassAndName({
            volume: nameVolume(volume, context.scope),
            wish: claimSide(claim),
            volumeClass: classOf(volume),
            named: quote(claim.volumeName),
            held,
          }),
          cures: pastedCures(forecast, context, 'class'),
        };
      } else if (fate.type === 'provisioned' && fate.passedOver) {
        const said = say.passedOver({ volume: nameVolume(fate.passedOver, context.scope), wish: claimSide(claim) });
        yield { ...pointAt(forecast, fate.passedOver), severity: 'info', ...said };
      }
    }
  },
});

function classOf({ className, classPath }: Pick<Claim, 'className' | 'classPath'>): string {
  return (className ? `class ${quote(className)}` : 'no class') + (classPath[0] === 'metadata' ? FROM_ANNOTATION : '');
}

function claimSide(claim: AdmittedClaim): string {
  if (claim.defaultClass)
    return `the claim omits storageClassName, so it is given the default class ${quote(claim.className)}`;
  return claim.omitsClass ? 'the claim omits storageClassName' : `the claim asks for ${classOf(claim)}`;
}

function pointAt({ written, claim }: Forecast, volume: WrittenVolume): Pick<Report, 'path' | 'related' | 'fixes'> {
  const classPath = [...written.base, ...claim.classPath];
  const nearby: Path = at(written.data, 'spec', 'volumeName') ? ['spec', 'volumeName'] : ['metadata', 'name'];
  const changeVolume = {
    id: 'change-volume',
    title: `Change the class of volume ${quote(volume.name)} to ${quote(claim.className)}`,
    edits: editsTo(volume.object, set(volume.classPath, claim.className ?? '')),
  };
  return {
    path: claim.omitsClass ? [...written.base, ...nearby] : classPath,
    related: [
      { object: volume.object, path: volume.classPath, message: `The volume has ${classOf(volume)}` },
      ...(claim.defaultClass
        ? [{ object: claim.defaultClass, path: ['metadata', 'name'], message: 'The default class' }]
        : []),
    ],
    fixes: [
      {
        id: 'change-claim',
        title: `Set the claim's class to ${quote(volume.className)} ${recreating(written)}`,
        edits: [set(classPath, volume.className ?? '')],
      },
      // A default class that is out of sight would undo this for a claim that omits its own.
      ...(claim.omitsClass && !claim.defaultClass ? [] : [changeVolume]),
    ],
  };
}
