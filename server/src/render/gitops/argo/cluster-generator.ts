// The parameters of the clusters in the files, or else of stand-ins for those that a selector could match.
import { hasUnknown, type Value, type ValueMap } from '../../../data';
import { matchesSelector } from '../../../kubernetes/selectors';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { Written } from '../../../provenance/written';
import { entriesAt, isSet, itemsAt, mapOf, mergeMaps, textAt } from '../fields';
import { IN_CLUSTER, registeredClusters, type RegisteredCluster } from './clusters';
import { withValues, type Generating } from './generating';
import { normalized } from './go-functions';
import { isOpenSet, openSet } from './templates';

const OF_CLUSTERS = 'name nameNormalized server project';
const MOST_STAND_INS = 20;

export function clusterParameters(generator: Traced, generating: Generating): Traced[] {
  const selector = childOf(generator, 'selector');
  const sets = (inFiles(selector, generator.from, generating) ?? standIns(selector, generator.from)).map((each) =>
    withValues(each, generator, generating),
  );
  if (!isSet(generator, 'flatList')) return sets;
  const { from } = generator;
  return [sets.some(isOpenSet) ? openSet(from, 'clusters') : mapOf(from, [['clusters', { from, content: sets }]])];
}

/** Undefined if none matches, since clusters are also added by hand. */
function inFiles(selector: Traced | undefined, from: Written, generating: Generating): Traced[] | undefined {
  const wanted: Value = plain(selector) ?? {};
  const all = registeredClusters(generating.declaration, generating);
  const matching = all.filter(({ labels }) => matchesSelector(wanted, plain(labels) as ValueMap));
  if (matching.length === 0 || hasUnknown(wanted)) return undefined;
  const isSelective = entriesAt(selector, 'matchLabels').length + itemsAt(selector, 'matchExpressions').length > 0;
  const hasOwn = isSelective || all.some(({ server }) => server === IN_CLUSTER.server);
  return [...matching.map(parametersOf), ...(hasOwn ? [] : [namesOf({ ...IN_CLUSTER, project: '', from })])];
}

function namesOf({ from, name, server, project }: Omit<RegisteredCluster, 'labels' | 'annotations'>): Traced {
  const texts = Object.entries({ name, nameNormalized: name && normalized(name), server, project });
  const known = mapOf(
    from,
    texts.map(([key, content]) => [key, content === undefined ? undefined : { from, content }]),
  );
  return texts.some(([, text]) => text === undefined) ? mergeMaps(openSet(from, OF_CLUSTERS), known) : known;
}

function parametersOf(cluster: RegisteredCluster): Traced {
  const { from, labels, annotations } = cluster;
  const filled = Object.entries({ labels, annotations }).filter(([, map]) => entriesAt(map).length > 0);
  return mergeMaps(namesOf(cluster), mapOf(from, [['metadata', mapOf(from, filled)]]));
}

/** One for each choice of the labels that the selector spells out. */
function standIns(selector: Traced | undefined, from: Written): Traced[] {
  let choices = [entriesAt(selector, 'matchLabels')];
  for (const expression of itemsAt(selector, 'matchExpressions')) {
    const values = textAt(expression, 'operator') === 'In' ? itemsAt(expression, 'values') : [];
    if (values.length === 0 || choices.length * values.length > MOST_STAND_INS) continue;
    choices = choices.flatMap((labels) =>
      values.map((value): typeof labels => [...labels, [textAt(expression, 'key'), value]]),
    );
  }
  return choices.map((labels) =>
    mergeMaps(openSet(from, OF_CLUSTERS), mapOf(from, [['metadata', mapOf(from, [['labels', mapOf(from, labels)]])]])),
  );
}
