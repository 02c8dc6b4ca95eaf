import { nameEdgesOf } from '../../../graph/names/edges';
import { at, select } from '../../../data';
import { facts } from '../../../ecosystem/all';
import type { KubeObject } from '../../../model/object';
import type { Scope } from '../../../model/scope';
import { containersOf } from '../../../predictions/pods';

const USUAL_PORTS = facts((product) => product.listens);

export function probesOf(workload: KubeObject): ReturnType<typeof select> {
  return containersOf(workload).flatMap(({ path }) =>
    ['livenessProbe', 'readinessProbe', 'startupProbe'].flatMap((probe) =>
      select(workload.data, `${probe}.*.port`, path),
    ),
  );
}

/** A container port is only a declaration, so the settings and the image have the last word. */
export function isConfiguredFor(workload: KubeObject, port: number, scope: Scope): boolean {
  const containers = containersOf(workload).map(({ value }) => value);
  if (
    containers.some((container) =>
      USUAL_PORTS.some(({ image, ports }) => ports.includes(port) && image.test(String(at(container, 'image')))),
    )
  )
    return true;
  const settings = [
    ...containers.flatMap((container) => ['command', 'args', 'env'].map((key) => at(container, key))),
    ...nameEdgesOf(workload, scope)
      .filter(({ asks: { kind } }) => kind === 'ConfigMap' || kind === 'Secret')
      .flatMap(({ targets }) => targets)
      .map(({ data }) => [data.data, data.stringData]),
  ];
  return new RegExp(String.raw`(?<!\d)${port}(?!\d)`).test(JSON.stringify(settings));
}
