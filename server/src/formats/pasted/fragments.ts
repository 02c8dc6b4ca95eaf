// A few lines cut out of a file, with no `kind`. Some keys belong to one kind alone, and so tell what the lines are.
import { isMap, type ValueMap } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { schemaUnder } from '../../kubernetes/api/schema';
import { PROXY_SCHEMA } from '../../kubernetes/proxy/schema';
import type { FileObject } from '../../model/file-object';
import type { Origin } from '../../model/object';
import type { Spot } from '../../model/rule';
import { readDocument } from '../../syntax/document';
import { locate } from '../../syntax/locate';
import type { Piece } from '../../syntax/split';
import { Recogniser } from '../recognise';
import { withoutRemark } from './asides';
import { asYaml } from './excerpt';
import { isCut, type Line } from './lines';
import { findStretches } from './manifests';

interface Telltale {
  kind: string;
  /** A component's configuration has none here. */
  apiVersion?: string;
  /** The keys stand under `spec`. */
  isSpec?: boolean;
  /** Any one of these tells the kind. Keys joined by `+` do so only together. */
  keys: string;
}

const TELLTALES: Telltale[] = [
  { kind: 'KubeProxyConfiguration', keys: 'nodePortAddresses conntrack ipvs detectLocalMode bindAddressHardFail' },
  { kind: 'KubeletConfiguration', keys: 'resolvConf staticPodPath clusterDNS+clusterDomain' },
  { kind: 'Pod', apiVersion: 'v1', isSpec: true, keys: 'containers initContainers dnsConfig dnsPolicy' },
  {
    kind: 'PersistentVolume',
    apiVersion: 'v1',
    isSpec: true,
    keys: 'persistentVolumeReclaimPolicy claimRef accessModes+capacity',
  },
  { kind: 'PersistentVolumeClaim', apiVersion: 'v1', isSpec: true, keys: 'volumeName accessModes+resources' },
  { kind: 'Service', apiVersion: 'v1', isSpec: true, keys: 'externalTrafficPolicy ports+selector' },
  { kind: 'PodDisruptionBudget', apiVersion: 'policy/v1', isSpec: true, keys: 'minAvailable maxUnavailable+selector' },
  { kind: 'StorageClass', apiVersion: 'storage.k8s.io/v1', keys: 'volumeBindingMode provisioner+reclaimPolicy' },
];

export interface Fragment {
  lines: Line[];
  telltale: Telltale;
}

const keyOf = ({ text }: Line): string | undefined => /^([\w./-]+):(\s|$)/.exec(text)?.[1];
const masked = (line: Line, kept = ''): Line => ({ ...line, text: `${kept}#`.padEnd(line.text.length) });

function topKeysOf(lines: Line[]): string[] {
  return lines.flatMap((line) => (line.margin.length === lines[0]!.margin.length && keyOf(line)) || []);
}

/** Nothing tells how the lines on each side of a cut nest, and a block scalar may hold a file of its own. */
export function findFragments(lines: Line[]): Fragment[] {
  const parts: Line[][] = [[]];
  for (const line of lines) {
    if (isCut(line) || /^(spec:|[\w.-]+\.(conf|ya?ml): \|[-+]?)$/.test(line.text)) parts.push([]);
    else parts.at(-1)!.push(withRemarkAsComment(line));
  }
  return parts.flatMap(findStretches).flatMap(({ lines }) => {
    const keys = topKeysOf(lines);
    const [telltale, rival] = TELLTALES.filter((each) => isTold(each, keys));
    return telltale && !rival ? { lines, telltale } : [];
  });
}

function withRemarkAsComment(line: Line): Line {
  const { text, start } = withoutRemark(line);
  return start === line.start && text.length + 2 <= line.text.length ? masked(line, `${text} `) : line;
}

/** A chart's values often have a key or two of a manifest, among keys of their own. */
function isTold({ kind, apiVersion, isSpec, keys: telling }: Telltale, keys: string[]): boolean {
  if (keys.includes('kind') || !telling.split(' ').some((all) => all.split('+').every((key) => keys.includes(key))))
    return false;
  if (!apiVersion) return true;
  const { schema } = builtInDefinition(apiVersion, kind)!;
  return keys.every((key) => schemaUnder(isSpec ? schemaUnder(schema, 'spec') : schema, key));
}

export function readFragment({ lines, telltale }: Fragment, whole: Piece, origin: Origin): FileObject[] {
  if (telltale.apiVersion) return readPartOfManifest(asYaml(lines, whole), telltale, origin);
  const excerpt = asYaml(telltale.kind === 'KubeProxyConfiguration' ? proxySettingsIn(lines) : lines, whole);
  const recogniser = new Recogniser(excerpt, origin);
  recogniser.yaml(excerpt.text, { partial: true, impliedKind: telltale.kind });
  return recogniser.objects;
}

/** Any other key may be prose, or belong to a section whose first line was cut. */
function proxySettingsIn(lines: Line[]): Line[] {
  let isKept = true;
  return lines.map((line) => {
    const key = line.margin.length === lines[0]!.margin.length && keyOf(line);
    if (key) isKept = Object.hasOwn(PROXY_SCHEMA, key);
    return isKept || line.text === '' ? line : masked(line);
  });
}

/** The object is more than its text, so its findings have places and no fixes. */
function readPartOfManifest(piece: Piece, { kind, apiVersion, isSpec }: Telltale, origin: Origin): FileObject[] {
  const document = readDocument(piece.text);
  const { value, problems, isTemplate } = document;
  if (!isMap(value) || problems.length > 0 || isTemplate) return [];
  const data: ValueMap = { apiVersion: apiVersion!, kind, ...(isSpec ? { spec: value } : value) };
  const place = ({ path = [], key }: Spot): { start: number; end: number } => {
    const { start, end } = locate(piece.text, [], { path: isSpec ? path.slice(1) : path, key });
    return { start, end };
  };
  return [{ kind, data, partial: true, origin, document, path: [], piece, ordinal: 0, locate: place }];
}
