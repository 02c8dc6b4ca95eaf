// Hover and completion for every kind that has a schema.
import manifests from '../../formats/readers/manifests';
import type { Block } from '../../markup';
import type { PlacedCompletion } from '../completion';
import type { IdeContext } from '../context';
import { isChart } from '../navigation/members';
import { headingCompletions } from './heading';
import { schemaHover, type Describe } from './hover';
import { keyCompletions } from './keys';
import { nameChoices } from './names';
import { siteAt, type Site } from './site';
import { placeChoice, schemaChoices, valuePath } from './values';

/** Anything else is not the start of a key or of a value on offer. */
const WORD = /^(?!-)[\w./:*$-]*$/;

function withSite<T>(workspace: IdeContext, uri: string, offset: number, ask: (site: Site) => T[]): T[] {
  const file = workspace.files.get(uri);
  if (file?.reading.format !== manifests || file.content.refusal) return [];
  const isPatch = workspace.builds.isPartial(uri) && isOnlyChange(workspace, uri);
  return workspace.engine.query(file.reading, (context) => {
    const site = siteAt({ uri, text: file.text, context, isPatch }, offset);
    return site ? ask(site) : [];
  });
}

/** Templates and an overlay's resources are partial too, but they need their required fields. */
function isOnlyChange(workspace: IdeContext, uri: string): boolean {
  return !workspace.builds.reading(uri).some(isChart);
}

export function fieldHover(workspace: IdeContext, uri: string, offset: number, describe: Describe): Block[] {
  return withSite(workspace, uri, offset, (site) => schemaHover(site, describe));
}

/** With `withSchemas` off, only names from the workspace. */
export function fieldCompletions(
  workspace: IdeContext,
  uri: string,
  offset: number,
  withSchemas: boolean,
): PlacedCompletion[] {
  return withSite(workspace, uri, offset, (site) => {
    if (!WORD.test(site.caret.word)) return [];
    const path = valuePath(site);
    const choices = path
      ? [...nameChoices(workspace, site, path), ...(withSchemas ? schemaChoices(site, path) : [])]
      : [];
    const values = choices.map((choice) => placeChoice(site, path!, choice));
    return withSchemas ? [...headingCompletions(site), ...keyCompletions(site), ...values] : values;
  });
}
