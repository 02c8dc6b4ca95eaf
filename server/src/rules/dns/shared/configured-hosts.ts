// The host names that a pod reads from its ConfigMaps.
import { at, isUnknown, listAt, select, stringAt, type Path, type Span } from '../../../data';
import { podSpecPath } from '../../../kubernetes/kinds';
import { referencesIn, type Reference } from '../../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import { containersOf } from '../../../predictions/pods';
import type { Scope } from '../../../model/scope';

/** Settings that name a Service without looking it up. */
export const NO_LOOKUP = /no_?proxy|issuer|audience|sans?$|server[-_]?name/i;

const URL_HOST =
  /^(?!(?:s3|gs|oci|unix|file|docker|spiffe):)[a-z][\w+.:-]*:\/\/(?:[^@/]*@)?([a-z][a-z0-9.-]*)(?::\d+)?(?:[/?#]|$)/;
const HOST_AND_PORT = /^([a-z][a-z0-9.-]*):(\d+)(?:\/|$)/;
const HOST_KEY = /(host|addr(ess)?|endpoint)s?:?$/i;

export interface ConfiguredHost {
  host: string;
  /** Set for a bare `name:123`, which may as well be an image. */
  port?: number;
  object: KubeObject;
  path: Path;
  span: Span;
}

/** The first host that passes `isWanted`, in a ConfigMap that the pod reads. Alternatives of one name must all have one. */
export function findConfiguredHost(
  pod: KubeObject,
  scope: Scope,
  isWanted: (use: ConfiguredHost) => boolean,
): ConfiguredHost | undefined {
  for (const reference of referencesIn(pod).filter((each) => each.kind === 'ConfigMap')) {
    const named = scope
      .named('ConfigMap', reference.name)
      .filter(({ namespace }) => mayShareNamespace(namespace, pod.namespace));
    const beside = named.filter(({ origin }) => origin.folder === pod.origin.folder);
    const uses = (beside.length > 0 ? beside : named).map((configMap) =>
      hostsIn(configMap).find((use) => isWanted(use) && isRead(pod, reference, String(use.path[1]))),
    );
    if (uses.length > 0 && uses.every(Boolean)) return uses[0];
  }
  return undefined;
}

/** A key in a volume counts only if a container mounts its file. */
function isRead(pod: KubeObject, { path, keys }: Reference, key: string): boolean {
  if (keys.length > 0 && !keys.some((asked) => asked.key === key)) return false;
  const depth = podSpecPath(pod.kind).length;
  if (path[depth] !== 'volumes') return true;
  const volume = at(pod.data, ...path.slice(0, depth + 2), 'name');
  const items = listAt(pod.data, ...path.slice(0, -1), 'items').filter((item) => at(item, 'key') === key);
  const files = items.length > 0 ? items.map((item) => stringAt(item, 'path') ?? '') : [key];
  return containersOf(pod).some(({ value }) =>
    listAt(value, 'volumeMounts').some(
      (mount) =>
        at(mount, 'name') === volume &&
        files.some((file) => isWithin(file, stringAt(mount, 'subPath') ?? stringAt(mount, 'subPathExpr') ?? '')),
    ),
  );
}

function isWithin(file: string, subPath: string): boolean {
  const stepsOf = (path: string): string[] => path.split('/').filter((step) => step !== '' && step !== '.');
  const steps = stepsOf(file);
  return !isUnknown(subPath) && stepsOf(subPath).every((step, index) => step === steps[index]);
}

function hostsIn(object: KubeObject): ConfiguredHost[] {
  return select(object.data, 'data.*').flatMap(({ path, value }) => {
    const key = String(path[1]);
    if (typeof value !== 'string' || NO_LOOKUP.test(key)) return [];
    return [...hostsInText(value, key)].map((use) => ({ ...use, object, path }));
  });
}

function* hostsInText(text: string, key: string): Generator<Pick<ConfiguredHost, 'host' | 'port' | 'span'>> {
  for (const { 0: line, index: offset } of text.matchAll(/.+/g)) {
    let previous = line === text.trim() ? key : '';
    for (const { 0: word, index } of line.matchAll(/[^\s"',;=<>()[\]{}]+/g)) {
      const [, host, port] =
        URL_HOST.exec(word) ?? HOST_AND_PORT.exec(word) ?? (HOST_KEY.test(previous) ? [word, word] : []);
      if (/^(#|\/\/)/.test(word) || (!host && NO_LOOKUP.test(word.replace(/:$/, '')))) break;
      if (host)
        yield {
          host,
          port: port ? Number(port) : undefined,
          span: { start: offset + index, end: offset + index + word.length },
        };
      if (word !== ':') previous = word;
    }
  }
}
