// Follows charts/library/common/templates/lib: chart/_names.tpl and common/_determineResourceNameFromValues.tpl.
import { at, isMap, isUnknown, mapAt, select, stringAt, type Value, type ValueMap } from '../../data';
import { defineProduct, type Foreseen, type ForeseenChart } from '../product';

const CONTROLLERS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'];

/** For each section of the values, the kind that an item makes. */
const SECTIONS: Record<string, (item: ValueMap) => string | undefined> = {
  controllers: ({ type = 'deployment' }) => CONTROLLERS.find((kind) => kind.toLowerCase() === type),
  service: () => 'Service',
  ingress: () => 'Ingress',
  route: ({ kind = 'HTTPRoute' }) => String(kind),
  configMaps: () => 'ConfigMap',
  secrets: () => 'Secret',
  persistence: ({ type = 'persistentVolumeClaim', existingClaim }) =>
    type === 'persistentVolumeClaim' && !existingClaim ? 'PersistentVolumeClaim' : undefined,
};
/** These make nothing that a name could stand for. */
const OTHER_SECTIONS =
  /^(global|(full)?nameOverride|defaultPodOptions\w*|serviceAccount|(service|pod)Monitor|networkpolicies|rbac)$/;

const enabledIn = (map: Value | undefined): [string, ValueMap][] =>
  Object.entries(isMap(map) ? map : {}).filter(
    (entry): entry is [string, ValueMap] => isMap(entry[1]) && entry[1].enabled !== false,
  );

function fullName(values: ValueMap, release: string): string {
  const override = (key: string): string | undefined => stringAt(values, 'global', key) || stringAt(values, key);
  const name = override('nameOverride') || release;
  return override('fullnameOverride') || (release.includes(name) ? release : `${release}-${name}`);
}

function nameOf(full: string, id: string | undefined, item: ValueMap): string {
  const [forced, prefix, suffix] = ['forceRename', 'prefix', 'suffix'].map((key) => stringAt(item, key));
  const ending = (name: string, end: string | undefined): string =>
    !end || name.endsWith(`-${end}`) ? name : `${name}-${end}`;
  const start = prefix && prefix !== full ? `${prefix}-${full}` : full;
  return forced || ending(ending(start, id === start ? undefined : id), suffix);
}

function portsOf(service: ValueMap): number[] | undefined {
  const ports = enabledIn(service.ports).map(([, { port }]) => Number(port));
  const isDirect = service.clusterIP === 'None' || service.type === 'ExternalName';
  return isDirect || ports.length === 0 || !ports.every(Number.isInteger) ? undefined : ports;
}

/** Version 3 has a rule for each section. That for routes changed on the way. */
function namesIn3(full: string, section: string, id: string, item: ValueMap, hasOthers: boolean): string[] {
  const own = stringAt(item, 'nameOverride');
  const withId = id === full ? full : `${full}-${id}`;
  if (own || section === 'route') return [full, withId, ...(own ? [`${full}-${own}`] : [])];
  const isAlwaysAdded = ['persistence', 'configMaps', 'secrets'].includes(section);
  return [isAlwaysAdded || (hasOthers && !(section === 'service' && item.primary)) ? withId : full];
}

const makes: ForeseenChart['makes'] = (values, release, version) => {
  const major = Number(/^\D{0,2}(\d+)\./.exec(version)?.[1]);
  if (!(major >= 3) || Object.keys(values).some((key) => !(key in SECTIONS) && !OTHER_SECTIONS.test(key)))
    return undefined;
  const full = fullName(values, release);
  const objects = Object.entries(SECTIONS).flatMap(([section, kindOf]) => {
    const items = enabledIn(values[section]);
    const making = items.filter(([, item]) => kindOf(item));
    const hasId = making.length > 1 || at(values, 'global', 'alwaysAppendIdentifierToResourceName') === true;
    return making.flatMap(([id, item]): Foreseen[] => {
      // Which volumes count has changed since version 4.
      const isUnsure = major < 4 || (section === 'persistence' && items.length > making.length);
      const ids = isUnsure ? [undefined, id] : [hasId ? id : undefined];
      const written =
        major < 4 && !(item.forceRename ?? item.prefix ?? item.suffix)
          ? namesIn3(full, section, id, item, making.length > 1)
          : ids.map((each) => nameOf(full, each, item));
      const names = written.map((name) => name.replace(/\{\{-? *\.Release\.Name *-?\}\}/g, release));
      const ports = section === 'service' ? portsOf(item) : undefined;
      return [...new Set(names)].map((name) => ({ kind: kindOf(item)!, name, ports, path: [section, id] }));
    });
  });
  if (objects.some(({ name }) => isUnknown(name))) return undefined;
  return { objects, aliases: major < 4 ? Object.keys(mapAt(values, 'service') ?? {}) : [] };
};

const names: ForeseenChart['names'] = (values) => [
  ...select(values, 'persistence.*').flatMap(({ path, value }) => {
    const kind = ['Secret', 'ConfigMap'].find((each) => each.toLowerCase() === stringAt(value, 'type')?.toLowerCase());
    return kind && at(value, 'enabled') !== false ? { kind, path: [...path, 'name'] } : [];
  }),
  ...enabledIn(values.serviceMonitor).flatMap(([id, { selector }]) =>
    selector ? [] : { kind: 'Service', path: ['serviceMonitor', id, 'serviceName'] },
  ),
];

export default defineProduct({
  name: 'app-template',
  source: 'https://github.com/bjw-s-labs/helm-charts',
  foreseenChart: { name: 'app-template', makes, names },
});
