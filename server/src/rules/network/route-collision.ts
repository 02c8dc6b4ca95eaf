import { isUnknown } from '../../data';
import type { Inventory } from '../../graph/cluster/inventory';
import { addToList } from '../../kubernetes/label-indexes';
import { perObject } from '../../model/caching';
import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { quote } from '../../model/wording';
import type { Followed } from '../../render/gitops/declared-build';
import type { Planned } from '../../render/gitops/facts';
import { UNKNOWN_VALUE } from '../../render/gitops/fields';
import { clusterFolderOf } from '../../render/gitops/roots';
import { inventoryOf } from '../reference/shared/cluster-inventory';

/** A variable for the domain is the same throughout a cluster. One for the first label is not. */
const isComparable = (host: string): boolean =>
  !isUnknown(host) || (/^[a-z0-9-]+\.\$\{\w+\}$/.test(host) && !host.includes(UNKNOWN_VALUE));

const say = defineMessages({
  claimed:
    "Another application's route also takes every request for {host} on the Gateway {gateway}, and only one of them gets the traffic. Give each its own host or path.",
});

export default defineRule({
  id: 'network/route-collision',
  severity: 'warning',
  summary: 'The routes of two applications take every request for the same host on the same Gateway.',
  explanation: `
The Gateway accepts both routes, and sends all the traffic to the older. The rule compares the HTTPRoutes that Flux or Argo CD deploys to one
cluster, and the routes in the values of its charts. It passes over a route that takes only some paths, that only redirects, or that
attaches to another listener. Two trees of declarations count as one cluster if neither names its cluster, and no application is in both.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaration(planned) {
      for (const { site, claim } of inventoryOf(planned, planned.all).hostClaims) {
        if (site.build !== planned.declaredBuild || !isComparable(claim.host)) continue;
        const own = site.locate(claim.path);
        const rival = claimsAround(planned).find(
          ({ site: other, claim: { host, gateway, namespace, listener, path } }) =>
            host === claim.host &&
            gateway === claim.gateway &&
            namespace === claim.namespace &&
            (!listener || !claim.listener || listener === claim.listener) &&
            other.app !== site.app &&
            // One file that two declarations deploy has one route.
            other.locate(path).object.origin.uri !== own.object.origin.uri,
        );
        if (rival)
          yield reportAt(own, {
            ...say.claimed({ host: quote(claim.host), gateway: quote(claim.gateway) }),
            related: [{ ...rival.site.locate(rival.claim.path), message: 'The same host' }],
          });
      }
    },
  },
});

/** Real clusters have some application in common, so trees that have none are taken for parts of one. */
const claimsByCluster = perObject((all: readonly Followed[]) => {
  const byCluster = new Map<object, Followed[]>();
  for (const each of all) addToList(byCluster, each.declaredBuild.destination, each);
  const trees = [...byCluster.values()].map((builds) => ({
    cluster: builds[0]!.declaredBuild.destination,
    names: new Set(builds.map(({ declaredBuild }) => declaredBuild.name)),
    claims: inventoryOf(builds[0]!, all).hostClaims,
    isNamed: builds.some(
      ({ start, declaredBuild }) => clusterFolderOf(start) || declaredBuild.destination.route.length > 0,
    ),
  }));
  const claiming = trees.filter(({ claims }) => claims.length > 0);
  // What nothing deploys may be what another application has replaced.
  const parts = claiming.filter(({ isNamed, cluster }) => !isNamed && !cluster.isDetached);
  return new Map(
    claiming.map((own) => {
      const others = parts.includes(own)
        ? parts.filter(({ names }) => ![...names].some((name) => own.names.has(name)))
        : [];
      return [
        own.cluster,
        [...own.claims, ...others.flatMap(({ claims }) => claims.filter(({ claim }) => !isUnknown(claim.host)))],
      ];
    }),
  );
});

const claimsAround = ({ all, declaredBuild }: Planned): Inventory['hostClaims'] =>
  claimsByCluster(all).get(declaredBuild.destination) ?? [];
