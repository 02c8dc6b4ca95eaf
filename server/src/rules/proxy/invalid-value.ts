import { at, isUnknown, mapAt, type Value } from '../../data';
import { FEATURE_GATES, FEATURE_GATES_VERSION } from '../../kubernetes/proxy/feature-gates';
import { FLAG_FIELDS, typeAt } from '../../kubernetes/proxy/schema';
import { proxyFaults, proxyModes } from '../../kubernetes/proxy/validation';
import type { Version } from '../../kubernetes/version';
import { editValue, remove, renameKey, set } from '../../syntax/edit';
import { isOutside, respell } from '../choices';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { CONFIG_KINDS, configOf, PROXY_CONFIG, RESTART, STOPS } from '../../predictions/proxy/config';
import { FLAG_KINDS, proxyCommands, usesConfigFile } from './shared/flags';
import { HEADER, misspeltHeaders } from './shared/header';

const KIND_CLUSTER = 'Cluster.kind.x-k8s.io';

const say = defineMessages({
  invalidField: `${STOPS} with {field}: {value}, because {reason}. ${RESTART}`,
  nftablesNeedsGate: `${STOPS}: before 1.31 nftables needs the feature gate NFTablesProxyMode. ${RESTART}`,
  misspeltHeader: `${STOPS}: it needs the key {name}, not {written}. ${RESTART}`,
  wrongHeader: `${STOPS}: {name} must be {wanted}. ${RESTART}`,
  lockedGate: `${STOPS} on 1.{version}: "feature is locked to {locked}". ${RESTART}`,
  unknownGate: `${STOPS} on 1.{version}: "unrecognized feature gate: {gate}". ${RESTART}`,
  invalidKindMode: 'kind refuses the kubeProxyMode {mode}. It takes {modes}.',
  invalidFlag: `${STOPS} with --{flag}={value}, because {reason}.`,
});

export default defineRule({
  id: 'proxy/invalid-value',
  severity: 'error',
  summary: 'kube-proxy refuses a value in its configuration or flags.',
  explanation: `
- \`apiVersion\` and \`kind\` are required, except in a kind patch.
- \`mode\` is case-sensitive: iptables, ipvs or nftables on Linux. nftables needs a feature gate before 1.31.
- \`clusterCIDR\` is one CIDR, or an IPv4 and an IPv6 one joined by a comma with no space.
- \`bindAddress\` is a bare IP. The metrics and health addresses are an IP or IP:port, never a host name or a bare port.
- \`minSyncPeriod\` may not exceed \`syncPeriod\`. Only the section of the mode in use is checked.
- An unknown feature gate is fatal. Leadline knows the gates of 1.${FEATURE_GATES_VERSION}; for other versions it reports only likely typos.

\`kubeadm config validate\` passes all of these.`,
  kinds: [...CONFIG_KINDS, ...FLAG_KINDS, KIND_CLUSTER],
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    if (object.kind === KIND_CLUSTER) return yield* checkKindMode(object, version);
    if (!CONFIG_KINDS.includes(object.kind)) return yield* checkFlags(object, version);
    if (object.kind === PROXY_CONFIG) yield* checkHeader(object);
    const { root, config } = configOf(object);
    for (const fault of proxyFaults(config, version, object.partial)) {
      const path = [...root, ...fault.path];
      const value = at(object.data, ...path);
      const fixes = fault.better
        ? [
            {
              id: `use:${String(fault.better)}`,
              title: `Change to ${quote(fault.better)}`,
              edits: [set(path, fault.better)],
            },
          ]
        : respell(path, value, fault.choices ?? []);
      yield {
        path,
        ...say.invalidField({ field: fault.path.join('.'), value: quote(value), reason: fault.reason }),
        fixes,
      };
    }
    if (
      config.mode === 'nftables' &&
      (version === 29 || version === 30) &&
      !object.partial &&
      !at(config, 'featureGates', 'NFTablesProxyMode')
    ) {
      const fixes = [
        {
          id: 'enable-gate',
          title: 'Turn on NFTablesProxyMode',
          edits: [set([...root, 'featureGates', 'NFTablesProxyMode'], true)],
        },
      ];
      yield {
        path: [...root, 'mode'],
        ...say.nftablesNeedsGate(),
        fixes,
      };
    }
    yield* checkGates(object, version);
  },
});

function* checkHeader({ data, partial }: KubeObject): Generator<Report> {
  const misspelt = misspeltHeaders(data);
  for (const [name, wanted] of Object.entries(HEADER)) {
    const standIn = misspelt.find(({ meant }) => meant === name);
    if (standIn && !standIn.isRead) {
      if (partial) continue;
      const path = [standIn.written];
      yield {
        path,
        key: true,
        ...say.misspeltHeader({ name, written: quote(standIn.written) }),
        fixes: [{ id: `rename:${name}`, title: `Rename to ${name}`, safe: true, edits: [renameKey(path, name)] }],
      };
      continue;
    }
    const key = standIn?.written ?? name;
    if (data[key] === undefined ? partial : !isOutside(data[key] ?? '', [wanted])) continue;
    yield {
      path: [key],
      ...say.wrongHeader({ name, wanted }),
      fixes: [{ id: `use:${wanted}`, title: `Set ${name} to ${wanted}`, safe: true, edits: [set([key], wanted)] }],
    };
  }
}

function* checkGates(object: KubeObject, version: Version): Generator<Report> {
  const { root, config } = configOf(object);
  const gates = mapAt(config, 'featureGates') ?? {};
  const isCertain = version === FEATURE_GATES_VERSION;
  for (const [gate, value] of Object.entries(gates)) {
    const path = [...root, 'featureGates', gate];
    const locked = FEATURE_GATES.get(gate)?.lockedTo;
    const removal = { id: 'remove', title: `Remove ${gate}`, edits: [remove(path)] };
    if (isCertain && locked !== undefined && (value ?? false) === !locked) {
      yield {
        path,
        ...say.lockedGate({ version, locked: String(locked) }),
        fixes: [removal],
      };
    }
    const meant = FEATURE_GATES.has(gate) ? undefined : nearMiss(gate, FEATURE_GATES.keys());
    if (FEATURE_GATES.has(gate) || isUnknown(gate) || (!isCertain && !meant)) continue;
    const fixes =
      meant && !(meant in gates)
        ? [{ id: `rename:${meant}`, title: `Rename to ${meant}`, edits: [renameKey(path, meant)] }, removal]
        : [removal];
    yield {
      path,
      key: true,
      ...say.unknownGate({ version, gate }),
      fixes,
    };
  }
}

function* checkKindMode({ data }: KubeObject, version: Version): Generator<Report> {
  const path = ['networking', 'kubeProxyMode'];
  const [mode, modes] = [at(data, ...path), [...proxyModes(version), 'none']];
  if (mode !== '' && isOutside(mode, modes))
    yield {
      path,
      ...say.invalidKindMode({ mode: quote(mode), modes: modes.join(', ') }),
      supported: modes,
      fixes: respell(path, mode, modes),
    };
}

/** Flags fill in the same configuration, so they are judged as one. An installer adds flags of its own. */
function* checkFlags(object: KubeObject, version: Version): Generator<Report> {
  for (const flags of proxyCommands(object).filter((command) => !usesConfigFile(command))) {
    const fields = flags.flatMap((flag) =>
      flag.value && FLAG_FIELDS.has(flag.name) ? { flag, path: FLAG_FIELDS.get(flag.name)! } : [],
    );
    const config = fields.reduce<Value>((sum, { flag, path }) => {
      const value =
        typeAt(path) === 'strings'
          ? flag.value!.split(',')
          : typeAt(path) === 'integer'
            ? Number(flag.value) || 0
            : flag.value!;
      return editValue(sum, { op: 'set', path, value });
    }, {});
    for (const { path, reason, better, choices = [] } of proxyFaults(config, version, true)) {
      const flag = fields.findLast((field) => field.path.every((key, depth) => key === path[depth]))?.flag;
      if (!flag) continue;
      const meant = typeof path.at(-1) === 'string' ? (better ?? nearMiss(flag.value!, choices)) : undefined;
      const fixes =
        typeof meant === 'string'
          ? [{ id: `use:${meant}`, title: `Change to ${quote(meant)}`, edits: [flag.setValue(meant)] }]
          : [];
      yield { ...flag.valueSpot, ...say.invalidFlag({ flag: flag.name, value: flag.value!, reason }), fixes };
    }
  }
}
