import { describe, expect, test } from 'vitest';
import { UNKNOWN } from '../../../server/src/syntax/templates';
import { analyse, createWorkspace, findingsOf } from '../../support/fixture';
import { claim, docs, pod, proxyConfig, volume } from '../../support/manifests';
import { annotated, dirtied, findingsIn, marksIn, objectsIn } from '../../support/pasted';
import { EFFORT, fuzz } from '../../support/properties';
import { seeded } from '../../support/random';

const lines = (...each) => `${each.join('\n')}\n`;
const HEADER = 'NAME   STATUS   ROLES   AGE   VERSION   INTERNAL-IP   EXTERNAL-IP   OS-IMAGE';
const row = (name, internal, roles = '<none>') =>
  `${name}   Ready   ${roles}   5d   v1.30.1   ${internal}   <none>   Ubuntu 24.04 LTS`;
const NODES = lines(
  HEADER,
  ...[1, 2, 3].map((n) => row(`cp-${n}`, `95.216.0.${n}`, 'controlplane,etcd')),
  ...[1, 2].map((n) => row(`old-${n}`, `10.0.0.${n}`, 'worker')),
  ...[1, 2].map((n) => row(`new-${n}`, `95.216.1.${n}`, 'worker')),
);
const CLAIM = lines(
  'Name:          data',
  'Namespace:     shop',
  'StorageClass:  fast',
  'Status:        Pending',
  'Volume:',
  'Labels:        <none>',
  'Annotations:   <none>',
  'Capacity:',
  'Access Modes:',
  'VolumeMode:    Filesystem',
);
const VOLUME = lines(
  'Name:            disk',
  'Labels:          type=local',
  '                 tier=cold',
  'Annotations:     <none>',
  'StorageClass:    slow',
  'Status:          Available',
  'Claim:',
  'Reclaim Policy:  Retain',
  'Access Modes:    RWO,ROX',
  'VolumeMode:      Filesystem',
  'Capacity:        5Gi',
);
const RESOLV_CONF = lines('search example.org', ...[1, 2, 3, 4].map((n) => `nameserver 10.0.0.${n}`));
const warned = (text) => findingsIn(text).flatMap(({ severity, text }) => (severity === 'info' ? [] : text));
const prefixed = (text, prefix) => text.replace(/^(?=.)/gm, prefix);

describe('nodes', () => {
  test('the public workers are marked, and a control plane that is all public gets infos', () => {
    expect(warned(NODES)).toEqual(['95.216.1.1', '95.216.1.2']);
    expect(findingsIn(NODES)).toHaveLength(5);
  });

  test('an address that is partly typed over still tells its network, and is no duplicate', () => {
    const addresses = ['95.216.x.x', '95.216.x.x', '10.x.x.x', '172.x.x.x', 'x.x.x.x', '<redacted>'];
    expect(warned(lines(...addresses.map((address, n) => row(`n${n}`, address))))).toEqual([
      '95.216.x.x',
      '95.216.x.x',
    ]);
  });

  test.each([
    lines('NAME STATUS ROLES AGE VERSION', 'a Ready <none> 5d v1.30.1'),
    lines('NAME STATUS AGE VERSION EXTERNAL-IP OS-IMAGE', 'a Ready 5d v1.7.4 <none> CentOS'),
    lines('a Ready master 5d v1.10.3 95.216.0.1 Ubuntu 16.04'),
    lines('NAME STATUS AGE', 'a Ready,master 5d'),
    lines('Name: a', 'Roles: <none>', 'Addresses:', '...'),
  ])('an InternalIP that is not shown is not missing: %s', (text) => {
    expect(objectsIn(text)).toMatchObject([{ kind: 'Node', name: 'a', printed: true }]);
    expect(marksIn(text)).toEqual([]);
  });

  test.each([
    lines('| NAME | INTERNAL-IP |', '|---|---|', '| a | 10.0.2.15 |', '| b | 10.0.2.15 |'),
    lines(`\`${row('a', '10.0.2.15')}\``, `\`${row('b', '10.0.2.15')}\``),
    lines(`${HEADER} ${row('a', '10.0.2.15')} ${row('b', '10.0.2.15')}`),
    lines('Name: a', 'InternalIP: 10.0.2.15', 'Name: b', 'InternalIP: 10.0.2.15'),
  ])('two nodes with one address are found in %s', (text) => expect(warned(text)).toEqual(['10.0.2.15', '10.0.2.15']));

  test('a row and a description of one node are one node', () => {
    const text = lines(row('a', '95.216.0.1'), row('b', '10.0.0.2'), 'Name: a', 'Addresses:', 'InternalIP: 95.216.0.1');
    expect(warned(text)).toEqual(['95.216.0.1']);
  });

  test('tables from before and after a change are not compared', () => {
    const table = (...rows) => lines(HEADER, ...rows.map((cells) => row(...cells)));
    const before = table(['a', '10.0.0.1'], ['b', '10.0.0.2']);
    expect(marksIn(before + table(['a', '10.0.0.2'], ['b', '10.0.0.1']))).toEqual([]);
    expect(marksIn(before + table(['renamed', '10.0.0.1']))).toEqual([]);
  });
});

describe('storage', () => {
  test.each([
    ['data Pending fast 5m\n', 'fast', undefined],
    ['shop data Pending gp2 <unset> 5m Filesystem\n', 'gp2', undefined],
    ['data Pending disk 0 5m\n', '', 'disk'],
    ['pvc/data Bound disk 5Gi RWO,RWX manual 5m\n', 'manual', 'disk'],
    ['data Bound disk 5Gi RWO man\n', UNKNOWN, 'disk'],
    ['NAME STATUS VOLUME CAPACITY ACCESSMODES AGE\ndata Pending 5m\n', UNKNOWN, undefined],
  ])('the row %j has the class %j', (text, storageClassName, volumeName) => {
    const [{ name, data }] = objectsIn(text);
    expect([name, data.spec.storageClassName, data.spec.volumeName]).toEqual(['data', storageClassName, volumeName]);
    expect(data.spec).toMatchObject({ accessModes: UNKNOWN, resources: { requests: { storage: UNKNOWN } } });
  });

  test.each([
    ['descriptions', CLAIM + VOLUME],
    ['descriptions whose lines were joined', lines(...[CLAIM, VOLUME].map((text) => text.replace(/\s+/g, ' ')))],
    ['rows', lines('data Pending fast 5m', 'disk 5Gi RWO Retain Available slow 9m')],
    ['both', lines('data Pending fast 5m', 'disk 5Gi RWO,ROX Retain Available slow 9m') + CLAIM + VOLUME],
  ])('%s name both classes', (_, text) => {
    expect(findingsIn(text)).toMatchObject([
      { text: 'fast', message: expect.stringMatching(/"fast".*"slow"|"slow".*"fast"/), fixes: [] },
    ]);
  });

  test('a claim is judged as it was last shown', () => {
    const after = lines('data Bound disk 5Gi RWO slow 1m', 'disk 5Gi RWO Retain Bound shop/data slow 9m');
    expect(marksIn(CLAIM + VOLUME + after)).toEqual([]);
  });

  test('a description whose name was cut does not join the one above', () => {
    expect(objectsIn(CLAIM + VOLUME.replace(/.*/, '...'))).toMatchObject([
      { kind: 'PersistentVolumeClaim' },
      { kind: 'PersistentVolume', name: '...' },
    ]);
  });

  test('a claim or volume whose name was cut is judged, but not twice', () => {
    const cut = (text) => text.replace(/.*/, '...');
    for (const text of [cut(CLAIM) + VOLUME, CLAIM + cut(VOLUME), CLAIM + VOLUME + cut(CLAIM)])
      expect(findingsIn(text)).toMatchObject([{ text: 'fast', message: expect.not.stringMatching(/undefined|""/) }]);
  });

  test('a caption before a row is left out, and a value that is typed over is not blank', () => {
    expect(
      warned(lines('Claim: data Pending fast 5m', 'Mine {code}disk 5Gi RWO Retain Available slow 9m{code}')),
    ).toEqual(['fast']);
    expect(objectsIn(CLAIM.replace('fast', '(redacted)'))[0].data.spec.storageClassName).toBe(UNKNOWN);
  });

  test('a printed class may be from a cluster that still has its plugin', () => {
    expect(findingsIn('gluster kubernetes.io/glusterfs Delete Immediate false 5d\n')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('If this cluster runs 1.26 or later') },
    ]);
  });
});

describe('files inside the text', () => {
  test.each([
    ['', '\n'],
    ['    ', '\n'],
    ['> ', '\r\n'],
  ])('a resolv.conf behind %j has the fixes that it has alone', (prefix, lineBreak) => {
    const post = (text) => `Here it is:\n\n${prefixed(text, prefix)}\nAny idea?\n`.replaceAll('\n', lineBreak);
    const fixed = ([finding]) => finding.fixes.map(({ apply }) => Object.values(apply())[0]);
    expect(marksIn(post(RESOLV_CONF))).toEqual(['dns/too-many-nameservers nameserver 10.0.0.4']);
    expect(fixed(findingsIn(post(RESOLV_CONF)))).toEqual(fixed(analyse({ 'resolv.conf': RESOLV_CONF })).map(post));
  });

  test('a resolved.conf is fixed in place', () => {
    const post = (servers) =>
      lines('Mine:', '```', '[Resolve]', '#Domains=', `DNS=1.1.1.1 8.8.8.8 9.9.9.9${servers}`, '```');
    const [finding, ...others] = findingsIn(post(' 8.8.4.4'));
    expect([finding.rule, others]).toEqual(['dns/node-resolvers', []]);
    expect(finding.fixes[0].apply()).toEqual({ 'ticket.txt': post('') });
  });

  test('no fix wipes out a remark', () => {
    expect(findingsIn(`Mine:\n${RESOLV_CONF.replace('.2', '.2 <-- new')}`)).toMatchObject([{ fixes: [] }]);
  });

  test('two of them are not added up, and a bare one is read as a file', () => {
    const two = lines('nameserver 10.0.0.1', 'nameserver 10.0.0.2');
    expect(marksIn(`${two}\n${two}`.replace(/^/, 'Both nodes:\n'))).toEqual([]);
    expect(marksIn(`${two}\n${two}`, '<stdin>')).not.toEqual([]);
    expect(marksIn(two.replaceAll('\n', '\r\n'))).toEqual(
      analyse({ 'resolv.conf': two.replaceAll('\n', '\r\n') }).map(({ rule, text }) => `${rule} ${text}`),
    );
  });

  test.each([
    (text) => `My config:\n\`\`\`yaml\n${text}\`\`\`\nnote: it does not start\n`,
    (text) => `$ cat config.yaml\n${text}$ echo done\n`,
    (text) => `I use this.\n\nconfig.yaml:\n\n${prefixed(text, '    ')}\nThanks!\n`,
    (text) => `You wrote:\n${prefixed(text, '> ')}\nedit: never mind\n`,
  ])('a manifest is fixed in place, form %#', (post) => {
    const [finding, ...others] = findingsIn(post(proxyConfig('nodePortAddresses: 10.0.0.0/8')));
    expect(others).toEqual([]);
    expect(finding.fixes[0].apply()).toEqual({ 'ticket.txt': post(proxyConfig('nodePortAddresses: [10.0.0.0/8]')) });
  });

  test.each([/^ +/gm, /(?<=^ ) +/gm])('a manifest that has lost %s is read by its keys', (lost) => {
    const storage = docs(claim('data', 'storageClassName: fast'), volume('disk', 'storageClassName: slow'));
    const dns = pod('dnsConfig:', '  nameservers:', ...[1, 2, 3, 4].map((n) => `    - 10.0.0.${n}`));
    for (const text of [storage, dns]) {
      const expected = analyse(text).map(({ rule, text }) => `${rule} ${text}`);
      expect(expected).toHaveLength(1);
      expect(marksIn(`See this:\n\n${text.replace(lost, '')}`)).toEqual(expected);
    }
  });

  test("kube-proxy's addresses are read from a configuration that has lost its indentation", () => {
    const text = proxyConfig('conntrack:', 'min: 0', 'nodePortAddresses: 10.0.0.0/8', 'ipvs:', 'scheduler: rr');
    expect(marksIn(`See this:\n\n${text}`)).toEqual(['proxy/node-port-addresses 10.0.0.0/8']);
  });

  test('what was cut from a manifest is not missing', () => {
    const text = lines(
      'Like so:',
      '```',
      'apiVersion: v1',
      'kind: PersistentVolume',
      'metadata:',
      '  name: a',
      '...',
      'spec:',
      '  storageClassName: a',
      '  ...',
      '```',
    );
    expect(objectsIn(text)).toMatchObject([{ name: 'a', partial: true }]);
    expect(marksIn(text)).toEqual([]);
  });
});

test('prose holds no objects', () => {
  const prose = [
    'It is still Pending after 5m',
    'still Pending after 5m',
    'my-pvc Pending for 5m',
    'nameserver limits are silly',
    'Name: Ann',
    'Status: Pending',
    'web Terminating 5m',
  ];
  expect(objectsIn(lines(...prose))).toEqual([]);
});

test.each([
  proxyConfig('mode:ipvs', 'nodePortAddresses: 10.0.0.0/8'),
  claim('data').replace('kind:', 'kind'),
  claim('data').replace('apiVersion: v1', 'apiVersion v1 # the only one so far'),
  `${claim('data')}some words here now\n`,
  '{"apiVersion": "v1", "kind": "Pod",\n"metadata": {\n',
  lines('apiVersion: v1', 'kind: ConfigMap', 'data:', '  notes: |', '    ```', prefixed(NODES, '    '), '  bad: ['),
])('half-typed manifests in an untitled tab are read as in a .yaml file, form %#', (text) => {
  const workspace = createWorkspace({});
  workspace.view.setBuffer('untitled:Untitled-1', { text, languageId: 'plaintext' });
  const gist = (findings) => findings.map(({ message, start }) => [start, message]);
  expect(gist(findingsOf(workspace))).toEqual(gist(analyse(text)));
});

test('text that nobody asked for, and a .yaml file, are not searched for output', () => {
  expect(analyse({ 'ticket.txt': NODES })).toEqual([]);
  expect(findingsIn(NODES, 'nodes.yaml')).toEqual([]);
});

fuzz('dirt changes no finding', () => {
  const gist = (text) => findingsIn(text).map(({ message, text }) => `${text} ${message}`);
  const blocks = [NODES, CLAIM, RESOLV_CONF, VOLUME, lines('[Resolve]', 'DNS=1.1.1.1 8.8.8.8 9.9.9.9 8.8.4.4')];
  const expected = gist(blocks.join('\n'));
  expect(expected).toHaveLength(8);
  for (let seed = 1; seed <= 60 * (EFFORT || 1); seed++) {
    const random = seeded(seed);
    for (const each of [blocks, blocks.map((block) => annotated(block, random))]) {
      const text = dirtied(each, random);
      expect(gist(text), text).toEqual(expected);
    }
  }
});

test.each([
  ...['-n shop', '--namespace shop', '--namespace=shop', '-nshop', '-n=shop'].map((flag) => [flag, 'shop']),
  ...['', '-n $NS', '--no-headers', '| tail -n 5'].map((flag) => [flag, undefined]),
])('a claim listed by kubectl get pvc %s is in the namespace %s', (flag, namespace) => {
  const text = `$ kubectl get pvc ${flag}\nNAME   STATUS   VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE\ndata   Pending      fast   5m\n`;
  expect(objectsIn(text).map((object) => object.namespace)).toEqual([namespace]);
});
