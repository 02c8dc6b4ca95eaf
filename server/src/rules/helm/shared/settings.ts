// Single values that charts hand on to Kubernetes, and the keys that nearly all charts spell alike.
import { at, isMap, isUnknown, mapAt, stringAt, type Path, type Value } from '../../../data';
import { cronSchedule } from '../../../kubernetes/api/validation/job/schedule';
import { parseDuration } from '../../../kubernetes/durations';
import { malformedPart, splitImage } from '../../../kubernetes/image-reference';
import { parseQuantity } from '../../../kubernetes/quantity';
import { meantNodeLabel } from '../../../kubernetes/scheduling/well-known-labels';
import { defineMessages } from '../../../model/message';
import { quote } from '../../../model/wording';
import { nearMiss } from '../../../near-miss';
import { measureOf } from '../../units';
import { changeTo, renamings, type ValuesReport } from './chart-values';

const ACCESS_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod'];
const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];
const CHOICES = new Map([
  ['accessMode', ACCESS_MODES],
  ['accessModes', ACCESS_MODES],
  ['pullPolicy', PULL_POLICIES],
  ['imagePullPolicy', PULL_POLICIES],
  ['dnsPolicy', ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None']],
  ['pathType', ['Exact', 'Prefix', 'ImplementationSpecific']],
  ['externalTrafficPolicy', ['Cluster', 'Local']],
  ['concurrencyPolicy', ['Allow', 'Forbid', 'Replace']],
  ['restartPolicy', ['Always', 'OnFailure', 'Never']],
]);
const SERVICE_TYPES = ['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName'];
const USUAL_KEYS = `accessModes affinity annotations enabled existingClaim existingSecret fullnameOverride hostnames
  imagePullSecrets ingress ingressClassName livenessProbe namespace nodeSelector parentRefs persistence podAnnotations
  podSecurityContext priorityClassName pullPolicy readinessProbe replicaCount replicas repository resources secretKeyRef
  secretName securityContext serviceAccount serviceMonitor startupProbe storageClass storageClassName tolerations
  topologySpreadConstraints`.split(/\s+/);
const CLAIM_KEYS = /^(accessModes?|storageClass(Name)?|existingClaim)$/;

const say = defineMessages({
  choice: 'Kubernetes does not take {value}. Did you mean {meant}?',
  quantity: 'Kubernetes does not take {value} as an amount. It takes units such as Mi and Gi, or m for CPU.',
  unit: '{value} has a unit for {other}. Did you mean {meant}?',
  tag: '{value} is not a valid tag, so the container does not start: "InvalidImageName".',
  repository: '{value} is not a valid repository, so the container does not start: "InvalidImageName".',
  twoTags: '{value} has a tag of its own, and tag adds another, so the container does not start: "InvalidImageName".',
  besideImage: '{key} stands beside image, where the chart is unlikely to read it. It belongs under image.',
  schedule: 'Kubernetes does not take this schedule: {fault}.',
  timeout: 'scrapeTimeout is longer than the {key} of {interval}, so Prometheus does not take this target.',
  nodeLabel: 'Kubernetes gives nodes no label {key}, so the pod is likely to stay Pending. Did you mean {meant}?',
  key: '{key} looks like a typo, and Helm ignores a key that the chart does not read. Did you mean {meant}?',
});

export function settingReport(values: Value, path: Path): ValuesReport | undefined {
  const [value, parent] = [at(values, ...path), path.slice(0, -1)];
  const keys = path.filter((step) => typeof step === 'string');
  const [key = '', holder = ''] = keys.toReversed();
  const siblings = Object.keys(mapAt(values, ...parent) ?? {});
  const label = holder === 'nodeSelector' && value !== null && meantNodeLabel(key);
  if (label)
    return {
      path,
      key: true,
      ...say.nodeLabel({ key: quote(key), meant: label }),
      fixes: renamings(values, path, label),
    };
  if (isBesideImage(values, path)) return { path, key: true, ...say.besideImage({ key }) };
  const misspelt = key === path.at(-1) ? misspeltKey(values, path) : undefined;
  if (misspelt || typeof value !== 'string' || !value || isUnknown(value)) return misspelt;
  if (key === 'size' && (/^persistence$|^persistentVolume$/.test(holder) || siblings.some((k) => CLAIM_KEYS.test(k))))
    return quantityReport(path, value);
  const fault = key === 'schedule' && /^cronjob$/i.test(holder) && !value.includes('TZ') && cronSchedule(value);
  if (fault) return { path, ...say.schedule({ fault }) };
  if (key === 'scrapeTimeout') return timeoutReport(values, path, value);
  if (/^image$|Image$/.test(holder)) {
    const report = imageReport(path, value, stringAt(values, ...parent, 'tag'));
    if (report) return report;
  }
  return choiceReport(path, value, key === 'type' && holder === 'service' ? SERVICE_TYPES : CHOICES.get(key));
}

/** A chart whose image is a string may well have a tag beside it. */
function isBesideImage(values: Value, path: Path): boolean {
  const [key, image] = [path.at(-1), at(values, ...path.with(-1, 'image'))];
  if (key === 'tag' && isMap(image)) return 'repository' in image && !('tag' in image);
  const keys = image === null ? Object.keys(mapAt(values, ...path.slice(0, -1)) ?? {}) : [];
  return key === keys[keys.indexOf('image') + 1] && /^(registry|repository|tag)$/.test(String(key));
}

/** Charts differ in plurals, endings, case and word breaks, so only a slip inside the word counts. */
function misspeltKey(values: Value, path: Path): ValuesReport | undefined {
  const key = String(path.at(-1));
  const meant = /^[a-z][a-zA-Z]{5,}$/.test(key) && !USUAL_KEYS.includes(key) && nearMiss(key, USUAL_KEYS);
  if (!meant) return undefined;
  const stemOf = (word: string): string =>
    word.toLowerCase().replace(/(e?[sdr]|e)$|(?<=replica|secret|service|pod|node)s/g, '');
  const isVariant =
    stemOf(key) === stemOf(meant) || key.toLowerCase().includes(meant.toLowerCase()) || key[0] !== meant[0];
  const holder = at(values, ...path.slice(0, -1));
  if (isVariant || (isMap(holder) && meant in holder)) return undefined;
  return { path, key: true, ...say.key({ key, meant }), fixes: renamings(values, path, meant) };
}

export function choiceReport(
  path: Path,
  value: Value | undefined,
  choices?: readonly Value[],
): ValuesReport | undefined {
  if (typeof value !== 'string' || !choices || choices.includes(value)) return undefined;
  const meant = nearMiss(value, choices.map(String));
  // Some templates put a scheme or a protocol in capitals.
  if (!meant || value.toUpperCase() === meant) return undefined;
  return { path, ...say.choice({ value: quote(value), meant }), fixes: [changeTo(path, meant)] };
}

export function quantityReport(path: Path, value: Value | undefined): ValuesReport | undefined {
  const [, number, unit] = (typeof value === 'string' && /^([\d.]+) ?([a-z]+)$/i.exec(value)) || [];
  if (!number || !unit) return undefined;
  const isCpu = measureOf(path) === 'cores';
  if ('refusal' in parseQuantity(value)) {
    const prefix = isCpu ? undefined : /^([kmgt])i?b?$/i.exec(unit)?.[1];
    const fixes = prefix ? [changeTo(path, `${number}${prefix.toUpperCase()}i`)] : [];
    return { path, ...say.quantity({ value: quote(value) }), fixes };
  }
  // kubectl prints a fraction of a byte in thousandths, which makes a large number.
  const isWrongUnit = isCpu ? /^Mi?$/.test(unit) : unit === 'm' && number.length < 6;
  const meant = `${number}${isCpu ? 'm' : 'Mi'}`;
  if (!isWrongUnit) return undefined;
  return {
    path,
    ...say.unit({ value: quote(value), other: isCpu ? 'memory' : 'CPU', meant }),
    fixes: [changeTo(path, meant)],
  };
}

function imageReport(path: Path, value: string, tag: string | undefined): ValuesReport | undefined {
  const args = { value: quote(value) };
  // A placeholder, or a digest, which many charts take as a tag.
  if (/[<[%]|[A-Z]{3}|^_|^sha256:/.test(value)) return undefined;
  // Charts often replace the plus sign of a version.
  if (path.at(-1) === 'tag' && malformedPart(`image:${value.replace('+', '_')}`)) return { path, ...say.tag(args) };
  if (path.at(-1) !== 'repository' || /\/$|@sha256$/.test(value)) return undefined;
  if (malformedPart(value)) return { path, ...say.repository(args) };
  return tag && value.includes('/') && splitImage(value).tag ? { path, ...say.twoTags(args) } : undefined;
}

function timeoutReport(values: Value, path: Path, timeout: string): ValuesReport | undefined {
  for (const key of ['interval', 'scrapeInterval']) {
    const interval = stringAt(values, ...path.with(-1, key)) ?? '';
    if ((parseDuration(timeout) ?? 0) > (parseDuration(interval) || Infinity))
      return { path, ...say.timeout({ key, interval }) };
  }
  return undefined;
}
