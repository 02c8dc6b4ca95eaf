import { at, isMap, type Path, type ValueMap } from '../../data';
import { facts } from '../../ecosystem/all';
import { PROXY_SCHEMA, type Leaf, type Schema } from '../../kubernetes/proxy/schema';
import type { KubeObject } from '../../model/object';

export const PROXY_CONFIG = 'KubeProxyConfiguration';
const WRAPPERS = facts(({ installer }) => installer?.proxyConfig);
export const CONFIG_KINDS = [PROXY_CONFIG, ...WRAPPERS.map(({ kind }) => kind)];

export const STOPS = 'kube-proxy will not start';
export const RESTART = "Restart kube-proxy's pods after the change: they read this only when they start.";

export function configOf({ kind, data }: KubeObject): { root: Path; config: ValueMap } {
  const root = WRAPPERS.find((wrapper) => wrapper.kind === kind)?.at ?? [];
  const config = at(data, ...root);
  return { root, config: isMap(config) ? config : {} };
}

/** Each written key, with its type if it has one. Paths count from the configuration. */
export function* writtenFields(
  config: ValueMap,
  schema = PROXY_SCHEMA,
  base: string[] = [],
): Generator<{ path: string[]; type?: Leaf | Schema; siblings: Schema }> {
  for (const [key, value] of Object.entries(config)) {
    const type = Object.hasOwn(schema, key) ? schema[key] : undefined;
    yield { path: [...base, key], type, siblings: schema };
    if (typeof type === 'object' && isMap(value)) yield* writtenFields(value, type, [...base, key]);
  }
}
