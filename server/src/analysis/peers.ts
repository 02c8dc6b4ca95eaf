// Which of the other builds of a cluster must be rendered before some files can be judged.
import type { Demand } from '../engine/demand';
import { SourceFile } from '../files/source-file';
import { formatOf } from '../formats/all';
import { CRD } from '../kubernetes/api/custom/definition';
import type { Build, Foreseen } from '../model/build';
import type { KubeObject } from '../model/object';
import { nameOf } from '../model/uris';
import { reachedBy } from './reached';
import type { Workspace } from './workspace';

/** Their strings may hold objects of any kind. */
const HOSTS = ['ConfigMap', 'Secret'];

/**
 * Those peers that may have an object which a rule has asked for. What a peer has is foreseen without its tool, and may
 * be off in a detail. So no finding rests on that: if a rule that looks across objects has one, all peers are needed.
 * @param wanted They are rendered.
 * @param triesFixes A fix may have a rule ask for something else, so then one is reason enough too.
 */
export function neededPeers(
  workspace: Workspace,
  uris: readonly string[],
  wanted: readonly Build[],
  triesFixes: boolean,
): Build[] {
  const { builds, renders, engine } = workspace;
  const peers = builds.peersOf(wanted).filter(({ id }) => !renders.latest(id));
  if (peers.length === 0) return [];
  const demand = engine.demandOf([...wanted.map(({ id }) => id), ...uris, ...reachedBy(workspace, wanted)]);
  const asked = peers.filter((peer) => mayMeet(peer, demand));
  if (asked.length > 0) return asked;
  const isInDoubt = wanted
    .flatMap(({ id }) => renders.latest(id)?.findings() ?? [])
    .some(({ finding }) => finding.rule.reads === 'scope' || (triesFixes && finding.fixes.length > 0));
  return isInDoubt ? peers : [];
}

function mayMeet(peer: Build, demand: Demand): boolean {
  const meets = (object: Foreseen): boolean => {
    // A CRD is too large to be read for this.
    if (object.kind === CRD) return demand.isFor(CRD);
    const mayBeFound = demand.isFor(object.kind) || HOSTS.includes(object.kind);
    return mayBeFound && asRendered(peer, object).some((each) => demand.finds(each));
  };
  return peer.foreseen?.()?.some(meets) ?? true;
}

function asRendered({ id, isComplete, delivery }: Build, { data }: Foreseen): KubeObject[] {
  const text = JSON.stringify(data());
  const origin = { type: 'render', uri: id, folder: id, delivery: { isComplete, ...delivery } } as const;
  const format = formatOf({ path: id, name: nameOf(id), text, isAskedFor: true });
  return new SourceFile({ origin, format, partial: false }).update({ text }).added;
}
