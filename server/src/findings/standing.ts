// A fault on a line that builds share may have a side that one build sets for itself. It is then shown there.
import { suppressionsIn } from '../config/suppression';
import type { Build } from '../model/build';
import { isInside, nameOf } from '../model/uris';
import { DEFAULTS_FILE, uriIn } from '../render/helm/chart';
import type { Projected } from './projected';
import type { Rendered } from './rendered';

/** All the builds, beyond those that read one file. */
export interface BuildReaders {
  /** Whether or not they are rendered. */
  reading(uri: string): Build[];
  rendersOf(uri: string): Rendered[];
  /** What is shown on one file rests on the renders of another. */
  restsOn(uri: string, other: string): void;
}

/** The finding itself, or the side of it that the person would edit. */
export function standing(projected: Projected, render: Rendered, builds: BuildReaders): Projected {
  const { uri, finding, sides = [] } = projected;
  if (sides.length === 0 || suppressionsIn(render.textNow(uri))(finding)) return projected;
  const certain = sides.find(({ side }) => side === 'certain');
  if (certain) return certain;
  const own = sides.find((side) => isOwnFile(side.uri, uri, builds) || goesOverChart(side.uri, projected, render));
  if (!own) return projected;
  builds.restsOn(own.uri, uri);
  return showsInAll(projected, builds) ? projected : own;
}

/** Some build has the shared file without it, and it is not itself part of another base. */
function isOwnFile(uri: string, shared: string, builds: BuildReaders): boolean {
  return (
    builds.reading(shared).some((build) => !build.reads(uri)) &&
    !builds.reading(uri).some((build) => build.deployedBy.length > 0 && !build.reads(shared))
  );
}

/**
 * A chart is a base to a release's own values, even if it has no other release. But where two of its templates disagree,
 * one of them has failed to follow the value.
 */
function goesOverChart(uri: string, { uri: shared, report }: Projected, { build }: Rendered): boolean {
  if (nameOf(shared) !== DEFAULTS_FILE && !report.against?.length) return false;
  const sites = build.valuesSites?.() ?? [];
  const given = sites.filter((site) => site.uri !== uriIn(site.chart, DEFAULTS_FILE)).map((site) => site.uri);
  return given.includes(uri) && !given.includes(shared) && sites.some(({ chart }) => isInside(shared, chart));
}

/** Then the shared line is the likelier fault. */
function showsInAll({ uri, place }: Projected, builds: BuildReaders): boolean {
  const showing = builds
    .rendersOf(uri)
    .filter((render) => render.findings().some((other) => other.uri === uri && other.place === place))
    .map(({ build }) => build.id);
  const deployed = builds.reading(uri).filter(({ onlyFor }) => !onlyFor);
  return showing.length > 1 && deployed.every(({ id }) => showing.includes(id));
}
