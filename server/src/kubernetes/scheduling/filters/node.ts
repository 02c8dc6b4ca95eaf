// What a node alone decides.
import { at, listAt, select, stringAt } from '../../../data';
import { labelDetail, type Filter } from '../filter';
import { CORDON, meets, NODE_AFFINITY, tolerates, unselecting, untolerated } from '../node-selectors';

/** From here on the scheduler no longer names the taint. */
const NAMELESS_TAINTS = 34;

export const cordons: Filter = {
  title: 'Cordon',
  prepare({ spec }) {
    const isTolerant = tolerates(spec, { key: CORDON, effect: 'NoSchedule' });
    const objection = { reason: 'node(s) were unschedulable', path: ['tolerations'], detail: 'cordoned' };
    return ({ isCordoned, isGoing }) => (isGoing || (isCordoned && !isTolerant) ? objection : undefined);
  },
};

export const taints: Filter = {
  title: 'Taints',
  prepare:
    ({ spec }, { version }) =>
    (node) => {
      const taint = untolerated(spec, node.taints);
      if (taint === undefined) return undefined;
      const [key, value = ''] = [stringAt(taint, 'key'), stringAt(taint, 'value')];
      return {
        reason: `node(s) had untolerated taint${version >= NAMELESS_TAINTS ? '(s)' : ` {${key}: ${value}}`}`,
        path: ['tolerations'],
        detail: `${key}${value && `=${value}`}:${stringAt(taint, 'effect')}`,
      };
    },
};

export const nodeAffinity: Filter = {
  title: 'Selector',
  prepare({ spec }) {
    if (select(spec, 'nodeSelector.*').length === 0 && at(spec, ...NODE_AFFINITY) == null) return undefined;
    const expressions = listAt(spec, ...NODE_AFFINITY, 'nodeSelectorTerms').flatMap((term) =>
      listAt(term, 'matchExpressions'),
    );
    return (node) => {
      const path = unselecting(spec, node);
      if (!path) return undefined;
      const unmet = expressions.find((each) => !meets(each, node.labels));
      const key = path === NODE_AFFINITY ? stringAt(unmet, 'key') : String(path[1]);
      const detail = key === undefined ? 'not named' : labelDetail(node, key);
      const isListed = path === NODE_AFFINITY && at(unmet, 'operator') === 'In';
      const wanted = isListed ? stringAt(unmet, 'values', 0) : stringAt(spec, ...path);
      const found = stringAt(node.labels, key ?? '');
      const label = wanted !== undefined && found !== undefined ? { wanted, found } : undefined;
      return { reason: "node(s) didn't match Pod's node affinity/selector", path, detail, label };
    };
  },
};
