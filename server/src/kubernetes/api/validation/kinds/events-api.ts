// The Event of events.k8s.io, which is held to more than the core group's.
// Follows pkg/apis/core/validation/events.go: ValidateEventCreate, validateV1EventSeries, legacyValidateEvent.
import type { Field } from '../field';
import { qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const TYPES = ['Normal', 'Warning'];

const atMost =
  (most: number): Format =>
  (text) =>
    Buffer.byteLength(text) > most ? `can have at most ${most} characters` : undefined;

function checkSeries(series: Field): void {
  series.get('count').atLeast(2, 'should be at least 2');
  series.get('lastObservedTime').require();
}

function checkEvent(event: Field): void {
  if (event.get('apiVersion').text !== 'events.k8s.io/v1') return;
  event.get('eventTime').require();
  if (event.get('reportingController').require()) event.get('reportingController').must(qualifiedName);
  for (const key of ['reportingInstance', 'action', 'reason']) {
    if (event.get(key).require()) event.get(key).must(atMost(128));
  }
  event.get('note').must(atMost(1024));
  if (event.get('series').isSet) checkSeries(event.get('series'));
  const deprecated = [
    ...event.setAmong(['deprecatedFirstTimestamp', 'deprecatedLastTimestamp', 'deprecatedCount']),
    ...event.get('deprecatedSource').setAmong(['component', 'host']),
  ];
  for (const field of deprecated) if (!field.isEmpty) field.invalid('needs to be unset');
  const type = event.get('type');
  if (!TYPES.includes(type.text)) type.invalid(`has invalid value: ${type.text}`, { supported: TYPES });
  // An event about something outside any namespace belongs in one of these. With none written, it may be either.
  const regarded = event.get('regarding', 'namespace');
  if (regarded.isEmpty && !['', 'default', 'kube-system'].includes(event.get('metadata', 'namespace').text)) {
    regarded.invalid('does not match event.namespace');
  }
}

export default defineKinds({ 'Event.events.k8s.io': { check: checkEvent } });
