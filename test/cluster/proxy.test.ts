// Holds the proxy rules against kube-proxy, which here only decodes and validates a file, and exits.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FEATURE_GATES } from '../../server/src/kubernetes/proxy/feature-gates';
import { FLAG_FIELDS, typeAt } from '../../server/src/kubernetes/proxy/schema';
import { editValue } from '../../server/src/syntax/edit';
import { analyse } from '../support/fixture';
import { project, run } from '../support/project';
import { SEED, seeded } from '../support/random';
import { ADDRESS_SLIPS } from '../support/slips';
import { fromYaml, repair, report, tally, toYaml } from './support/differential';

const HEADER = { apiVersion: 'kubeproxy.config.k8s.io/v1alpha1', kind: 'KubeProxyConfiguration' };
const DURATIONS = ['0s', '10s', '1m30s', '45s', '500ms', '1.5h', '0', 30, '30', '-1s', '', null, '1d'];
const CIDRS = [
  '10.0.0.0/8',
  '10.0.0.5/24',
  '010.0.0.0/8',
  '10.0.0.0/08',
  'fd00::/64',
  '::ffff:10.0.0.0/104',
  '00001::/64',
  '0.0.0.0/0',
  '127.0.0.0/8',
];
const NOT_CIDRS = [
  '10.0.0.1',
  'fd00::1',
  '10.0.0.0/33',
  '10.0/8',
  '10.0.0.0/255.0.0.0',
  'fe80::%eth0/64',
  '[fd00::]/64',
  'eth0',
  '',
  null,
  '10.0.0.0/8,192.168.0.0/16',
  ' 10.0.0.0/8',
  8,
  ['10.0.0.0/8'],
  'primary',
  'Primary',
  'localhost',
  'all',
];
const LISTEN = [
  '',
  '0.0.0.0',
  '0.0.0.0:10249',
  '::',
  '[::]:10249',
  '127.0.0.1:65535',
  ':10249',
  'localhost:10249',
  '0.0.0.0:0',
  '0.0.0.0:65536',
  10249,
];

const VALUES = {
  mode: ['', 'iptables', 'ipvs', 'ipvs', 'nftables', 'nftables', null, 'IPVS', 'userspace', 'kernelspace'],
  clusterCIDR: [
    '',
    '10.244.0.0/16',
    '10.244.0.0/16,fd00::/56',
    '10.244.0.0/16, fd00::/56',
    '10.0.0.0/8,11.0.0.0/8',
    '10.244.0.0',
    ['10.244.0.0/16'],
  ],
  bindAddress: ['', '0.0.0.0', '::', '0.0.0.0:80', 'localhost'],
  metricsBindAddress: LISTEN,
  healthzBindAddress: LISTEN,
  detectLocalMode: ['', 'ClusterCIDR', 'NodeCIDR', 'BridgeInterface', 'InterfaceNamePrefix', 'nodecidr'],
  'detectLocal.bridgeInterface': ['', 'cbr0'],
  configSyncPeriod: DURATIONS,
  ...Object.fromEntries(
    ['iptables', 'ipvs', 'nftables']
      .flatMap((mode) => [`${mode}.syncPeriod`, `${mode}.minSyncPeriod`])
      .map((field) => [field, DURATIONS]),
  ),
  'ipvs.tcpTimeout': DURATIONS,
  'conntrack.tcpEstablishedTimeout': DURATIONS,
  'conntrack.udpTimeout': DURATIONS,
  'conntrack.maxPerCore': [0, 32768, null, -1, '5', 1.5, 2 ** 31],
  'iptables.masqueradeBit': [0, 31, null, 32, -1],
  'nftables.masqueradeBit': [14, 32],
  'ipvs.strictARP': [true, false, null, 'true'],
  'ipvs.scheduler': ['rr', 'anything'],
  'ipvs.excludeCIDRs': [null, [], ['10.0.0.0/8'], ['10.0.0.1'], '10.0.0.0/8'],
  oomScoreAdj: [-999, 1000, 1001, null],
  'clientConnection.burst': [0, 10, -1],
  'clientConnection.qps': [5, 0.5, '5'],
  portRange: ['', 'anything'],
  featureGates: [
    {},
    { ContextualLogging: true },
    { NFTablesProxyMode: true },
    { NFTablesProxyMode: false },
    { NoSuchGate: true },
    { ContextualLogging: 'true' },
  ],
  'logging.verbosity': [0, 4, -1],
  winkernel: [null, {}, 'none'],
  nodeportAddresses: [['10.0.0.0/8']],
  nodePortAddress: [['10.0.0.0/8'], '10.0.0.1'],
  strictARP: [true],
  'iptables.nodePortAddresses': [['10.0.0.0/8']],
  udpIdleTimeout: ['0s'],
};

function configuration({ pick, chance, maybe, times }) {
  const list = times(pick([1, 1, 2, 3]), () => pick(chance(0.25) ? NOT_CIDRS : CIDRS));
  const nodePortAddresses = chance(0.15)
    ? pick(['10.0.0.0/8', '10.0.0.0/8,fd00::/64', 'primary', '', { a: 1 }, null, [], ['primary']])
    : maybe(0.55, list);
  const fields = [...(chance(0.5) ? ['mode'] : []), ...times(pick([1, 2, 3]), () => pick(Object.keys(VALUES)))];
  const config = fields.reduce(
    (sum, field) => editValue(sum, { op: 'set', path: field.split('.'), value: pick(VALUES[field]) }),
    { ...HEADER, nodePortAddresses },
  );
  if (chance(0.02)) config.apiVersion = 'kubeproxy.config.k8s.io/v1';
  return toYaml(config) + (nodePortAddresses && chance(0.06) ? 'nodePortAddresses: null\n' : '');
}

async function kubeProxy(folder, text, flags = []) {
  writeFileSync(join(folder, 'config.yaml'), text);
  const { status, stderr } = await run(
    'kube-proxy',
    ['--config', 'config.yaml', '--write-config-to', 'out.yaml', ...flags],
    { cwd: folder },
  );
  expect([0, 1], stderr).toContain(status);
  return status === 1 ? 'fatal' : stderr.includes('lenient decoding') ? 'lenient' : 'clean';
}

const written = (folder) => fromYaml(readFileSync(join(folder, 'out.yaml'), 'utf8'))[0];

test('kube-proxy stops, drops a key or starts cleanly as predicted, and starts cleanly once fixed', async () => {
  const folder = project();
  const random = seeded(SEED);
  const results = [];
  for (const text of random.times(500, () => configuration(random))) {
    const findings = analyse(text);
    const predicted = findings.some(({ severity }) => severity === 'error')
      ? 'fatal'
      : findings.length > 0
        ? 'lenient'
        : 'clean';
    results.push({ text, predicted, real: await kubeProxy(folder, text) });
  }
  expect(results.filter(({ predicted, real }) => predicted !== real)).toEqual([]);

  const fixed = results
    .filter(({ real }) => real !== 'clean')
    .flatMap(({ text }) => repair({ 'main.yaml': text }, () => true, random)?.['main.yaml'] ?? []);
  for (const text of fixed) expect(await kubeProxy(folder, text), text).toBe('clean');
  const verdicts = tally(results.map(({ real }) => real));
  report('kube-proxy', { configurations: results.length, ...verdicts, fixed: fixed.length });
  expect(Math.min(verdicts.fatal, verdicts.clean, fixed.length)).toBeGreaterThan(50);
});

test.each([
  ['apiVersion', 'ApiVersion', 'lenient'],
  ['kind', 'Kind', 'lenient'],
  ['apiVersion', 'api_version', 'fatal'],
  ['kind', 'knid', 'fatal'],
])('with %s written as %s, kube-proxy is %s', async (key, mistyped, verdict) => {
  expect(await kubeProxy(project(), toYaml(HEADER).replace(key, mistyped))).toBe(verdict);
});

test.each(ADDRESS_SLIPS)('after the first fix, kube-proxy takes nodePortAddresses: %s', async (typed) => {
  const folder = project();
  const text = `${toYaml(HEADER)}nodePortAddresses: ${typed}\n`;
  expect(await kubeProxy(folder, text)).toBe('fatal');
  expect(await kubeProxy(folder, analyse(text)[0].fixes[0].apply()['main.yaml'])).toBe('clean');
  expect(written(folder).nodePortAddresses).toHaveLength(typed.match(/\d+(\.\d+){3}/g).length);
});

test('every field that kube-proxy writes is known, and its own output is quiet', async () => {
  const folder = project();
  await kubeProxy(folder, toYaml(HEADER));
  expect(analyse(toYaml(written(folder)))).toEqual([]);
});

test('every flag that is said to be ignored beside --config is', async () => {
  const folder = project();
  await kubeProxy(folder, toYaml(HEADER));
  const plain = written(folder);
  const samples = {
    boolean: 'true',
    integer: '7',
    number: '7',
    strings: '10.0.0.0/8',
    gates: 'ContextualLogging=false',
    string: '10.0.0.1',
  };
  const special = { 'proxy-mode': 'ipvs', 'detect-local-mode': 'NodeCIDR', 'iptables-localhost-nodeports': 'false' };
  const flags = [...FLAG_FIELDS].map(([flag, field]) => `--${flag}=${special[flag] ?? samples[typeAt(field)] ?? '7s'}`);
  expect(await kubeProxy(folder, toYaml(HEADER), flags)).toBe('clean');
  expect(written(folder)).toEqual(plain);
});

test('the feature gates are those of the binary', async () => {
  const { stdout } = await run('kube-proxy', ['--help']);
  expect(
    [...stdout.matchAll(/(\w+)=true\|false/g)].map((match) => match[1]).filter((gate) => !FEATURE_GATES.has(gate)),
  ).toEqual([]);
  const defaults = new Map(
    [...stdout.matchAll(/(\w+)=true\|false \(\w+ - default=(\w+)/g)].map(([, gate, value]) => [gate, value === 'true']),
  );
  const featureGates = Object.fromEntries(
    [...FEATURE_GATES].map(([gate, { lockedTo }]) => [gate, lockedTo ?? defaults.get(gate) ?? true]),
  );
  expect(await kubeProxy(project(), toYaml({ ...HEADER, featureGates }))).toBe('clean');
});
