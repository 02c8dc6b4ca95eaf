// The templates that cannot be rendered while a dependency is missing.
import { templateFilesOf, givesObjects, type Dependency } from './chart';
import { stopOf } from './failure';
import type { ReleaseView } from './release-view';

const UNDEFINED_TEMPLATE = /no template "|template "[^"]*" not defined|no such template/;
const DEFINITION = /(?=\{\{-?\s*define\s+")/;
const DEFINED_NAME = /^\{\{-?\s*define\s+"([^"]*)"/;

const includedBy = (text: string): string[] =>
  Array.from(text.matchAll(/\b(?:include|template)\s+"([^"]*)"/g), ([, name]) => name!);

/**
 * None unless helm has stopped at a helper or a default that one of the `lacking` may have.
 * @param charts The URIs of the folders of the charts in the files.
 */
export function templatesNeeding(
  view: ReleaseView,
  charts: readonly string[],
  lacking: readonly Dependency[],
  stderr: string,
): string[] {
  const stop = stopOf(view, stderr);
  const uri = stop && view.find(stop.template).uri;
  if (!uri) return [];
  const undefinedName = UNDEFINED_TEMPLATE.test(stderr) && /template "([^"]*)"/.exec(stderr)?.[1];
  if (undefinedName) return [uri, ...including(view, charts, undefinedName)];
  const steps = stop.expression.split(/[^\w-]+/);
  const isOfDependency = lacking.some(({ key }) => steps.includes(key.split('.').at(-1)!));
  return isOfDependency || steps.includes('Subcharts') ? [uri] : [];
}

/** Those that reach a helper by its name, or another of its library that no file defines either. */
function including({ files }: ReleaseView, charts: readonly string[], undefinedName: string): string[] {
  const templates = charts.flatMap((chart) => templateFilesOf(files, chart));
  const helpers = new Map(
    templates
      .flatMap((uri) => (files.text(uri) ?? '').split(DEFINITION))
      .map((text) => [DEFINED_NAME.exec(text)?.[1], includedBy(text)]),
  );
  const libraryOf = (name: string): string => name.split('.')[0]!;
  return templates.filter(givesObjects).filter((uri) => {
    const reached = new Set(includedBy(files.text(uri) ?? ''));
    for (const name of reached) for (const other of helpers.get(name) ?? []) reached.add(other);
    return [...reached].some((name) => !helpers.has(name) && libraryOf(name) === libraryOf(undefinedName));
  });
}
