import type { Check } from '../../../kubernetes/storage/binding';
import type { Context, Severity } from '../../../model/rule';
import { supplyFor } from '../../../predictions/storage/classes';
import type { Forecast } from '../../../predictions/storage/forecast';

const EVENT_TEXT: Partial<Record<Check, string>> = {
  deletion: 'the volume is marked for deletion',
  capacity: 'requested PV is too small',
  class: 'storageClassName does not match',
  attributesClass: 'volumeAttributesClassName does not match',
  volumeMode: 'incompatible volumeMode',
  accessModes: 'incompatible accessMode',
};

/** What happens to a claim that does not get its volume. */
export function consequence({ claim, written }: Forecast, context: Context): string {
  const supply = claim.volumeName || claim.selector ? 'none' : supplyFor(claim, context).type;
  if (supply === 'none') return 'It stays Pending';
  return supply === 'provisioner' && !written.object.printed
    ? 'It gets a new, empty volume instead'
    : 'It stays Pending, or gets a new, empty volume if its class can provision one';
}

/** The same, with the event that gives the reason. Only a claim that names its volume gets one. */
export function consequenceOfMiss(forecast: Forecast, check: Check, context: Context): string {
  const event = forecast.claim.volumeName && EVENT_TEXT[check] ? ` with "${EVENT_TEXT[check]}"` : '';
  return consequence(forecast, context) + event;
}

/** A claim that names its volume has no other way out, unless the cluster's default class is not the one in scope. */
export function missSeverity({ claim }: Forecast): Severity {
  return claim.volumeName && !claim.defaultClass ? 'error' : 'warning';
}
