import { startsWithPath } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import type { Place } from '../../model/place';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { focusAt } from '../focus';
import type { IdeContext } from '../context';
import { helmDefinitions } from '../helm/assist';
import { declaredDefinitions } from './declarations';
import { definitionsIn, distinct, keyOf, placeOf, type Mention } from './mentions';
import { isBuiltOn } from './members';
import { NameIndex } from './name-index';
import { selectorPath, selects } from './selecting';

/** The definitions that stand in one namespace with an object and pass a test: in its builds, or else anywhere. */
function neighboursOf(index: NameIndex, own: Mention, isWanted: (other: KubeObject) => boolean): Mention[] {
  const { workspace } = index;
  const { uri } = own.object.origin;
  const selves = index.linksIn(uri).filter(({ mention }) => keyOf(mention) === keyOf(own));
  const among = (definitions: Mention[], { namespace }: Mention): Mention[] =>
    definitions.filter((other) => mayShareNamespace(other.namespace, namespace) && isWanted(other.object));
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
  if (declared.length > 0) return declared;
  const index = new NameIndex(workspace);
  const links = index.linksAt(uri, offset);
  if (links.length > 0) {
    const definitions = links.flatMap((link) => {
      const all = index.targetsOf(link).map(({ definition }) => definition);
      // Of several alternatives outside its build, one beside the reference is the one that is meant.
      const beside = all.filter(({ object }) => object.origin.folder === link.mention.object.origin.folder);
      return link.targets.length === 0 && beside.length > 0 ? beside : all;
    });
    return distinct(definitions).map(placeOf);
  }
  const focus = focusAt(workspace, uri, offset);
  if (!focus || !startsWithPath(focus.cursor.path, selectorPath(focus.object))) return [];
  const { object } = focus;
  const [own = { ...object, object, name: '', isDefinition: true }] = definitionsIn(object);
  return neighboursOf(index, own, (other) => selects(object, other)).map(placeOf);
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
  const selecting = isSelectable ? neighboursOf(index, mention, (other) => selects(other, mention.object)) : [];
  return [...named, ...selecting.map(({ object }) => ({ object, path: selectorPath(object) }))].map(placeOf);
}
