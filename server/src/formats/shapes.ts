// Installers' files have no `kind`. Each is recognised only by a shape that nothing else has.
import { at, listAt, mapAt, type ValueMap } from '../data';
import { INSTALLERS } from '../ecosystem/installers';
import { NETPLAN } from '../model/host-kinds';

const NETPLAN_DEVICES = ['ethernets', 'bonds', 'bridges', 'vlans', 'wifis', 'tunnels'];

const GENERATOR_KEYS = ['configMapGenerator', 'secretGenerator'];

/** Patterns. A document with none of these at its top level is not parsed. */
export const SHAPE_KEYS = [
  ...[...INSTALLERS.values()].flatMap(({ topKeys }) => topKeys),
  'network',
  'patches',
  ...GENERATOR_KEYS,
];

export const KUSTOMIZATION = 'Kustomization.kustomize.config.k8s.io';

export function kindByShape(data: ValueMap): string | undefined {
  for (const installer of INSTALLERS.values()) if (installer.recognizes(data)) return installer.kind;
  if (NETPLAN_DEVICES.some((key) => mapAt(data, 'network', key))) return NETPLAN;
  if (GENERATOR_KEYS.some((key) => key in data)) return KUSTOMIZATION;
  if (listAt(data, 'patches').some((entry) => at(entry, 'patch') !== undefined)) return KUSTOMIZATION;
  return undefined;
}
