// Has the user's helmfile work out a release: what it inherits, and the lookups in its names and paths.
// It never sees the repository's own file. It gets a state with names and paths alone, so there is nothing for it to run.
import { dirname } from 'node:path';
import { stringify } from 'yaml';
import { at, listAt, stringAt, type Value } from '../../data';
import type { RenderRequest, Skip } from '../../model/build';
import { pathOf } from '../../model/uris';
import { plain, type Traced } from '../../provenance/traced';
import { readDocument } from '../../syntax/document';
import { splitDocuments } from '../../syntax/split';
import { changed, entriesAt, itemsAt, textAt } from '../gitops/fields';
import { explain } from '../run';
import { withTexts } from '../sources';
import { runOnFiles } from '../cached-run';
import { layersOf, pathIn, skipAt } from './state';

/** The only actions that helmfile is given. */
export const LOOKUP = /\{\{\s*\.(Release\.Name(?:space)?|Environment\.Name|(?:Environment\.)?Values(?:\.\w+)+)\s*\}\}/g;

/** Helmfile reads no chart for `build`, and takes this for one in a repository. */
const NO_CHART = 'none/none';
const SETTINGS = ['chart', 'version', 'condition', 'installed', 'missingFileHandler'] as const;

const HARMLESS = {
  HELMFILE_DISABLE_INSECURE_FEATURES: 'true',
  HELMFILE_DISABLE_HOOKS: 'true',
  HELMFILE_UPGRADE_NOTICE_DISABLED: 'true',
  HELMFILE_RENDER_YAML: 'false',
};

export interface Resolving {
  uri: string;
  state: Traced;
  environment: string;
  stateValues: Traced;
  release: Traced;
}

export type Resolved = { name: string; namespace?: string; values: Traced[]; set: Traced[] } & {
  [Setting in (typeof SETTINGS)[number]]?: Traced;
};

export async function resolveRelease(given: Resolving, { files, signal }: RenderRequest): Promise<Resolved | Skip> {
  const { uri, state, environment, stateValues, release } = given;
  const fields: Traced[] = [];
  /** A field goes through helmfile as its number and its text. */
  const tagged = (field: Traced): string => `${fields.push(field) - 1}:${textAt(field)}`;
  const untagged = (value: Value | undefined): Traced | undefined => {
    const [, index, text] = /^(\d+):(.*)$/s.exec(String(value)) ?? [];
    const field = fields[Number(index)];
    return field && text ? { from: field.from, content: text } : field;
  };
  const reduced = (layer: Traced): object => ({
    name: textAt(layer, 'name') || undefined,
    namespace: textAt(layer, 'namespace') || undefined,
    chart: NO_CHART,
    labels: Object.fromEntries(
      entriesAt(layer).flatMap(([key, field]) =>
        SETTINGS.some((each) => each === key) ? [[`of-${key}`, tagged(field)]] : [],
      ),
    ),
    values: itemsAt(layer, 'values').map(tagged),
    set: itemsAt(layer, 'set').map((entry) => ({ name: tagged(entry) })),
    inherit: itemsAt(layer, 'inherit').map((entry) => ({
      template: textAt(entry, 'template'),
      except: itemsAt(entry, 'except').map((each) => textAt(each)),
    })),
  });
  const templates = layersOf(state, release).length > 1 ? entriesAt(state, 'templates') : [];
  const shown = {
    templates: Object.fromEntries(templates.map(([name, template]) => [name, reduced(template)])),
    releases: [reduced(release)],
  };
  // Helmfile runs a result as a template again, so no other brace may reach it, not even through a value.
  const hasBrace = (value: unknown): boolean =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flat().some(hasBrace)
      : /[{}]/.test(String(value).replace(LOOKUP, ''));
  if (hasBrace([shown, environment]))
    return skipAt(
      fields.find((field) => hasBrace(textAt(field))) ?? release,
      'it has a template that could run a program',
    );
  const text =
    stringify({ environments: { [environment]: { values: [plainNames(stateValues)] } } }, YAML) +
    '---\n' +
    stringify(shown, YAML);

  const copy = pathIn(uri, '(resolved)/helmfile.yaml');
  const result = await runOnFiles(
    {
      tool: 'helmfile',
      args: (pathTo) => [`--file=${pathTo(pathOf(copy))}`, `--environment=${environment}`, 'build'],
      files: withTexts(files, [[copy, text]]),
      needed: [copy],
      folder: dirname(pathOf(uri)),
      env: HARMLESS,
    },
    { signal },
  );
  if (result && 'stderr' in result)
    return { skipped: explain('helmfile', result.stderr, dirname(pathOf(copy))), isToolError: true };
  if (!result) return { skipped: 'helmfile is not on the PATH. Install helmfile 1.0 or later' };
  if ('skipped' in result) return result;
  const [found] = splitDocuments(result.text).flatMap((piece) => listAt(readDocument(piece.text).value, 'releases'));
  return {
    name: stringAt(found, 'name') ?? '',
    namespace: stringAt(found, 'namespace'),
    values: listAt(found, 'values').flatMap((entry) => untagged(entry) ?? []),
    set: listAt(found, 'set').flatMap((entry) => untagged(at(entry, 'name')) ?? []),
    ...Object.fromEntries(SETTINGS.map((key) => [key, untagged(at(found, 'labels', `of-${key}`))])),
  };
}

const YAML = { version: '1.1', lineWidth: 0 } as const;

/** Without any value but those that could be part of a name or a path. A lookup of another then fails. */
function plainNames(values: Traced): Value {
  const isPlain = (text: string): boolean => /^[\w./@ -]*$/.test(text);
  const isKept = ({ content }: Traced): boolean =>
    !Array.isArray(content) && (content instanceof Map || isPlain(String(content)));
  const kept = changed(values, ({ from, content }) => ({
    from,
    content:
      content instanceof Map ? new Map([...content].filter(([key, child]) => isPlain(key) && isKept(child))) : content,
  }));
  return plain(kept) ?? {};
}
