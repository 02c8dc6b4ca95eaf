import { samePath, startsWithPath } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import type { Place } from '../../model/place';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { focusAt } from '../focus';
import type { IdeContext } from '../context';
import { helmDefinitions } from '../helm/assist';
import { declaredDefinitions } from './declarations';
import { definitionsIn, distinct, keyOf, placeOf, type Mention, type WrittenField } from './mentions';
import { isBuiltOn } from './members';
import { NameIndex } from './name-index';
import { fits, looksIn, selectorsIn, type Selector } from '../../graph/selectors/rows';

/** Its selectors, as they are in the namespace that its build gives it. */
const selectorsOf = ({ object, namespace }: Mention): Selector[] => selectorsIn({ ...object, namespace });

/**
 * The definitions at the other end of an object's selector edges: in its builds, or else anywhere.
 * @param isWanted Compares labels, which no build is asked for.
 * @param isInReach Compares namespaces, as one build has them.
 */
function neighboursOf(
  index: NameIndex,
  own: Mention,
  isWanted: (other: KubeObject) => boolean,
  isInReach: (own: Mention, other: Mention) => boolean,
): Mention[] {
  const { workspace } = index;
  const { uri } = own.object.origin;
  const selves = index.linksIn(uri).filter(({ mention }) => keyOf(mention) === keyOf(own));
  const among = (definitions: Mention[], self: Mention): Mention[] =>
    definitions.filter((other) => isWanted(other.object) && isInReach(self, other));
  const deployed = selves.flatMap(({ mention, build }) =>
    among(build ? index.of(build).named.map(({ definition }) => definition) : [], mention),
  );
  if (deployed.length > 0) return distinct(deployed);

  const elsewhere = [...workspace.files]
    .filter(([other, { objects }]) => index.sees(uri, other) && objects.some(isWanted))
    .flatMap(([other]) => index.linksIn(other))
    .filter(({ mention, build }) => mention.isDefinition && !(build && isBuiltOn(build)))
    .map(({ mention }) => mention);
  const outermost = selves.filter(({ build }) => !build || !isBuiltOn(build));
  const askers = outermost.length > 0 ? outermost.map(({ mention }) => mention) : [own];
  return distinct(askers.flatMap((asker) => among(elsewhere, asker)));
}

export function definitionsAt(workspace: IdeContext, uri: string, offset: number): Place[] {
  const inChart = helmDefinitions(workspace, uri, offset);
  if (inChart.length > 0) return inChart;
  const declared = declaredDefinitions(workspace, uri, offset);
  return declared.length > 0 ? declared : targetsAt(workspace, uri, offset).map(placeOf);
}

/** The declarations that the name or selector at an offset leads to. */
export function targetsAt(workspace: IdeContext, uri: string, offset: number): Mention[] {
  const index = new NameIndex(workspace);
  const links = index.linksAt(uri, offset);
  if (links.length > 0) {
    const definitions = links.flatMap((link) => {
      const all = index.targetsOf(link).map(({ definition }) => definition);
      // Of several alternatives outside its build, one beside the reference is the one that is meant.
      const beside = all.filter(({ object }) => object.origin.folder === link.mention.object.origin.folder);
      return link.targets.length === 0 && beside.length > 0 ? beside : all;
    });
    return distinct(definitions);
  }
  const focus = focusAt(workspace, uri, offset);
  const selector = focus && selectorsIn(focus.object).find(({ path }) => startsWithPath(focus.cursor.path, path));
  if (!selector) return [];
  const { object } = focus;
  const [own = { ...object, object, name: '', isDefinition: true }] = definitionsIn(object);
  const isInReach = (self: Mention, other: Mention): boolean =>
    selectorsOf(self).some((each) => samePath(each.path, selector.path) && looksIn(each, other.namespace));
  return neighboursOf(index, own, (other) => fits(selector, other), isInReach);
}

export function referencesAt(workspace: IdeContext, uri: string, offset: number, withDefinitions: boolean): Place[] {
  const index = new NameIndex(workspace);
  const links = index.linksAt(uri, offset);
  if (links.length === 0) return [];
  const { mention } = links[0]!;
  const definitions = distinct(links.flatMap((link) => index.targetsOf(link).map(({ definition }) => definition)));
  const isAlike = ({ namespace, object }: Mention): boolean =>
    index.sees(uri, object.origin.uri) && links.some((link) => mayShareNamespace(link.mention.namespace, namespace));
  const found =
    definitions.length > 0
      ? definitions.flatMap((definition) => index.linksTo(definition))
      : index.unanswered(mention.kind, mention.name).filter((link) => isAlike(link.mention));
  const named = distinct(found.map((link) => link.mention)).filter(
    ({ isDefinition }) => withDefinitions || !isDefinition,
  );
  const isSelectable = mention.isDefinition && (POD_KINDS.includes(mention.kind) || mention.kind === 'Service');
  return [...named, ...(isSelectable ? selectorsOver(index, mention) : [])].map(placeOf);
}

function selectorsOver(index: NameIndex, target: Mention): WrittenField[] {
  const fitting = (object: KubeObject): Selector[] => selectorsIn(object).filter((each) => fits(each, target.object));
  const isInReach = (self: Mention, other: Mention): boolean =>
    selectorsOf(other).some((each) => looksIn(each, self.namespace));
  return neighboursOf(index, target, (other) => fitting(other).length > 0, isInReach).flatMap(({ object }) =>
    fitting(object).map(({ path }) => ({ object, path })),
  );
}
