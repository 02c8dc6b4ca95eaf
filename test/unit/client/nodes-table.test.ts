import { describe, expect, test } from 'vitest';
import { arrange, DEFAULT_ARRANGEMENT } from '../../../client/src/nodes-table/arrange';
import { headingOf } from '../../../client/src/nodes-table/heading';
import { Layout } from '../../../client/src/nodes-table/layout';
import { describeReference, skewOf, skewReference } from '../../../client/src/nodes-table/skew';
import { inferSubnets, parseAddress } from '../../../client/src/nodes-table/subnets';
import { tableRow } from '../../../client/src/nodes-table/table-row';
import { node } from './nodes';

const rowsOf = (nodes) => nodes.map((each) => tableRow(each, undefined));
const linesOf = (nodes, arrangement) => arrange(rowsOf(nodes), { ...DEFAULT_ARRANGEMENT, ...arrangement }).lines;
const shown = (nodes, arrangement) =>
  linesOf(nodes, arrangement).map(({ row, group }) => row?.name ?? `${group.label}: ${group.description}`);
const at = (...addresses) => addresses.map((address) => node(address, { internalIPs: [address] }));

describe('version skew', () => {
  test.each([
    ['v1.31.0', 'v1.34.3', undefined],
    ['v1.30.14-eks-113cf36', 'v1.34.1-eks-d96d92f', 'Kubelet too old'],
    ['v1.34.9+k3s1', 'v1.34.1+k3s1', undefined],
    ['v1.35.0', 'v1.34.3-gke.1000', 'Kubelet too new'],
    ['v1.25.0', 'v1.28.0', undefined],
    ['v1.24.17', 'v1.27.0', 'Kubelet too old'],
    ['v1.24.17', 'v1.26.0', undefined],
    ['', 'v1.34.3', undefined],
  ])('kubelet %s under %s: %s', (kubelet, server, summary) => {
    expect(skewOf(kubelet, skewReference(server, []))?.summary).toBe(summary);
  });

  test('is told from the newest control-plane node, or else not at all', () => {
    const control = ['v1.9.0', 'v1.33.1'].map((version) => node(version, { version, roles: ['control-plane'] }));
    expect(skewReference(undefined, [node('worker'), ...control]).version).toBe('v1.33.1');
    expect(describeReference(skewReference(undefined, [node('worker')]))).toContain('cannot check version skew');
    expect(skewOf('v1.2.0', undefined)).toBeUndefined();
  });
});

describe('subnets', () => {
  const subnets = (addresses) =>
    inferSubnets(addresses.map((name) => ({ name, internal: [parseAddress(name)] }))).map(
      ({ label, isOdd }) => label + (isOdd ? ' odd' : ''),
    );
  const run = (count, prefix, step = 1) =>
    Array.from({ length: count }, (_, index) => 4 + index * step).map((n) => `${prefix}.${n >> 8}.${n & 255}`);

  function scattered(count, third, size, seed = 1) {
    let state = seed;
    return Array.from({ length: count }, () => {
      state = (state * 48_271) % 2_147_483_647;
      const host = state % size;
      return `192.168.${third + (host >> 8)}.${host & 255}`;
    });
  }

  test.each([
    [
      'a neighbouring /24',
      ['10.0.1.10', '10.0.1.11', '10.0.1.12', '10.0.1.13', '10.0.2.5'],
      ['10.0.2.0/24 odd', '10.0.1.0/24'],
    ],
    ['a public address', ['10.0.1.10', '10.0.1.11', '95.216.0.13'], ['95.216.0.0/24 odd', '10.0.1.0/24']],
    [
      'a third node in another zone',
      ['10.0.1.10', '10.0.1.11', '10.0.1.12', '10.0.2.5'],
      ['10.0.1.0/24', '10.0.2.0/24'],
    ],
    [
      'rented servers',
      ['95.216.0.13', '65.21.4.4', '135.181.9.9'],
      ['65.21.4.0/24', '95.216.0.0/24', '135.181.9.0/24'],
    ],
    ['a run that spills over a /24', run(254, '10.128'), ['10.128.0.0/23']],
    ['nodes that each reserve their pods’ addresses', run(30, '10.224', 110), ['10.224.0.0/20']],
    ['a /19', scattered(200, 32, 8192), ['192.168.32.0/19']],
    ['two /20s', [...scattered(100, 0, 4096), ...scattered(100, 64, 4096)], ['192.168.0.0/20', '192.168.64.0/20']],
    ['a stray beside a /19', [...scattered(60, 0, 8192), '192.168.200.5'], ['192.168.200.0/24 odd', '192.168.0.0/19']],
    ['IPv6', ['fd00:0:0:1::1', 'fd00:0:0:1::2', 'fd00:0:0:2::1'], ['fd00:0:0:2::/64 odd', 'fd00:0:0:1::/64']],
  ])('%s', (_, addresses, expected) => {
    expect(subnets(addresses)).toEqual(expected);
  });

  test.each([3, 6, 12, 30, 600])('none of %i nodes spread over three /19s is odd', (count) => {
    for (let seed = 1; seed <= 50; seed++) {
      const addresses = [0, 32, 64].flatMap((third) => scattered(count / 3, third, 8192, seed * 7919 + third));
      expect(subnets(addresses).filter((label) => label.endsWith('odd'))).toEqual([]);
    }
  });
});

describe('arranging', () => {
  test('sorts addresses as numbers, with empty cells last both ways', () => {
    const nodes = [node('none'), ...at('fd00::10', '10.0.0.10', 'fd00::a', '9.0.0.1', '10.0.0.9')];
    const ascending = ['9.0.0.1', '10.0.0.9', '10.0.0.10', 'fd00::a', 'fd00::10'];
    expect(shown(nodes, { sortBy: 'internal' })).toEqual([...ascending, 'none']);
    expect(shown(nodes, { sortBy: 'internal', descending: true })).toEqual([...ascending.toReversed(), 'none']);
  });

  test('sorts versions as numbers', () => {
    const nodes = ['v1.30.10', 'v1.9.0', 'v1.30.9'].map((version) => node(version, { version }));
    expect(shown(nodes, { sortBy: 'version' })).toEqual(['v1.9.0', 'v1.30.9', 'v1.30.10']);
  });

  test('filters by every word, and by labels only when a word has an equals sign', () => {
    const nodes = [node('a', { labels: { pool: 'gpu' } }), node('gpu-1', { status: 'NotReady' }), node('gpu-2')];
    expect(shown(nodes, { filter: 'gpu' })).toEqual(['gpu-1', 'gpu-2']);
    expect(shown(nodes, { filter: ' GPU  notready' })).toEqual(['gpu-1']);
    expect(shown(nodes, { filter: 'pool=gpu' })).toEqual(['a']);
  });

  test('a filter or a fold leaves the subnets as they are', () => {
    const nodes = [...at('10.0.1.1', '10.0.1.2'), node('pending')];
    expect(shown(nodes, { grouped: true, filter: '1.2' })).toEqual(['10.0.1.0/24: 1 of 2 nodes', '10.0.1.2']);
    expect(shown(nodes, { grouped: true, folded: ['10.0.1.0/24'] })).toEqual([
      'No InternalIP: 1 node, apart from the rest',
      'pending',
      '10.0.1.0/24: 2 nodes',
    ]);
  });

  test('the scroll position follows its row when a node joins above it', () => {
    const nodes = [node('b'), node('c'), node('d')];
    const before = new Layout(linesOf(nodes));
    const after = new Layout(linesOf([node('a', { internalIPs: ['10.0.0.1', 'fd00::1'] }), ...nodes]));
    expect(after.follow(before, before.topOf(1) + 5)).toBe(after.topOf(2) + 5);
    expect(after.follow(before, 0)).toBe(0);
  });
});

describe('the heading', () => {
  test('asks for trust instead of offering to connect', () => {
    expect(headingOf({ phase: 'closed' }, true).actions).toEqual(['trust', 'openDump']);
    expect(headingOf({ phase: 'closed' }, false).actions).toContain('connect');
  });

  test('keeps stale data, says so, and says what is unknown', () => {
    const unknown = ['Pods cannot be listed.'];
    const heading = headingOf({ phase: 'stale', label: 'prod', asOf: 0, unknown }, false);
    expect(heading).toMatchObject({
      isStale: true,
      hasData: true,
      unknown,
      text: expect.stringMatching(/^prod · stale/),
    });
  });
});
