// Some of the Services of a well-known chart, as they follow from its values.
import { at, isMap, isUnknown, stringAt, type Path, type Value, type ValueMap } from '../data';

export interface ChartServices {
  chart: string;
  /** Matches the address of its repository. Others publish charts of the same name. */
  publisher: RegExp;
  /** Its default `nameOverride`. */
  name?: string;
  /** Where it cuts its full name. */
  longest?: number;
  services: ChartService[];
}

interface ChartService {
  /** `*` is the full name of the release. */
  name: string;
  /** By default. */
  ports?: number[];
  /** The key of the values that configure it. Without it, they all do. */
  section?: string;
}

type Made = { kind: string; name: string; ports?: number[]; path: Path };

/** The ports under these are not the Service's own. */
const OF_OTHERS = /^(route|httpRoute|ingress|ingressRoute|datasources|networkPolicy|extraObjects|affinity)$|Probe$/;

function setsPorts(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.some(setsPorts);
  if (!isMap(value)) return value === 'None';
  return Object.entries(value).some(
    ([key, child]) => !OF_OTHERS.test(key) && (/(^p|_p|P)orts?($|[A-Z])|ListenAddr/.test(key) || setsPorts(child)),
  );
}

const isRenamed = (section: Value | undefined): boolean =>
  ['name', 'nameOverride', 'fullnameOverride', 'namespaceOverride', 'useLegacyNaming'].some((key) => at(section, key));

export function servicesOf(known: ChartServices, values: ValueMap, release: string): Made[] {
  const name = stringAt(values, 'nameOverride') || (known.name ?? known.chart);
  const whole = stringAt(values, 'fullnameOverride') || (release.includes(name) ? release : `${release}-${name}`);
  if (isUnknown(whole) || isRenamed(values.global) || values.namespaceOverride || values.useLegacyNaming) return [];
  const full = whole.slice(0, known.longest).replace(/-$/, '');
  return known.services.flatMap(({ name: pattern, ports, section }) => {
    const own = section ? values[section] : values;
    const isOff = at(own, 'enabled') === false || at(own, 'service', 'enabled') === false;
    if (isOff || (section && isRenamed(own)) || isRenamed(at(own, 'service'))) return [];
    const path = section ? [section] : [];
    return { kind: 'Service', name: pattern.replace('*', full), ports: setsPorts(own) ? undefined : ports, path };
  });
}
