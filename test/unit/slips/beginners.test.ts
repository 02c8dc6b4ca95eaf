import { describe, expect, test } from 'vitest';
import { analyse, fixEverything } from '../../support/fixture';
import { configMap, object, pod, proxyConfig, proxyConfigMap } from '../../support/manifests';
import { ADDRESS_SLIPS } from '../../support/slips';

const container = (...lines) => pod('containers:', '  - name: web', ...lines.map((line) => `  ${line}`));
const service = (...lines) => object('v1', 'Service', 'web', 'spec:', ...lines.map((line) => `  ${line}`));
const data = (...lines) => configMap('app', ...lines);
const ingress = (host) => object('networking.k8s.io/v1', 'Ingress', 'web', 'spec:', '  rules:', `    - host: ${host}`);
const PORTS = ['ports:', '  - port: 80'];
const IMAGE = '  image: nginx';
const afterFirstFix = (text) => analyse(text)[0].fixes[0].apply()['main.yaml'];

test.each([
  ['indented by 2 spaces too few', service, ['selector:', 'app: web', ...PORTS], ['selector:', '  app: web', ...PORTS]],
  [
    'and the next are indented',
    service,
    ['selector:', 'app: web', 'tier: a', ...PORTS],
    ['selector:', '  app: web', '  tier: a', ...PORTS],
  ],
  [
    'too few',
    service,
    ['selector:', '  app: web', 'tier: a', ...PORTS],
    ['selector:', '  app: web', '  tier: a', ...PORTS],
  ],
  [
    'too few',
    container,
    [IMAGE, '  resources:', '    limits:', '    cpu: 1'],
    [IMAGE, '  resources:', '    limits:', '      cpu: 1'],
  ],
  ['too few', container, ['image: nginx'], [IMAGE]],
  ['not ";"', service, ['type; NodePort', ...PORTS], ['type: NodePort', ...PORTS]],
  ['not a full-width colon', service, ['type：NodePort', ...PORTS], ['type: NodePort', ...PORTS]],
  ['full-width space', service, ['type:\u3000NodePort', ...PORTS], ['type: NodePort', ...PORTS]],
  ['makes image the start of a new', container, ['- image: nginx'], [IMAGE]],
  ['makes image the start of a new', container, ['  - image: nginx'], [IMAGE]],
  ['makes targetPort the start', service, [...PORTS, '  - targetPort: 81'], [...PORTS, '    targetPort: 81']],
  ['makes port the start', service, ['ports:', '- name: a', '- port: 81'], ['ports:', '- name: a', '  port: 81']],
  [
    'makes value the start',
    container,
    [IMAGE, '  env:', '  - name: A', '  - value: b'],
    [IMAGE, '  env:', '  - name: A', '    value: b'],
  ],
  ['dash of this list item is missing', container, [IMAGE, '  name: log', IMAGE], [IMAGE, '- name: log', IMAGE]],
  ['second colon', container, ['  image: nginx: 1.27'], ['  image: nginx:1.27']],
  ['second colon', data, ['note: To do: all'], ['note: "To do: all"']],
  ['second colon', service, ['selector: app: web', ...PORTS], ['selector:', '  app: web', ...PORTS]],
  ['second colon', service, ['ports:', '- name: a port: 80'], ['ports:', '- name: a', '  port: 80']],
  ['ends in a colon', data, ['prefix: fd00::'], ['prefix: "fd00::"']],
  ['starts with "*"', ingress, ['*.example.com'], ['"*.example.com"']],
  ['starts with "*"', container, [IMAGE, '  args: [a, *]'], [IMAGE, '  args: [a, "*"]']],
  ['starts with "@"', data, ['when: @daily # UTC'], ['when: "@daily" # UTC']],
  ['after its closing quote', data, ["note: 'it's on'"], ['note: "it\'s on"']],
  ['starts an escape', data, ['path: "C:\\data"'], ["path: 'C:\\data'"]],
  ['single dash', service, ['ports:', '  -- port: 80'], PORTS],
  ['starts with "#"', service, ['// for the shop', ...PORTS], ['# for the shop', ...PORTS]],
  ['three dashes', (line) => `${data('a: b')}${line}\n${service(...PORTS)}`, ['--'], ['---']],
  ['three dashes', (line) => `${line}\n${service(...PORTS)}`, ['--'], ['---']],
  [
    'for the text of app.yaml',
    data,
    ['app.yaml: |', 'host: db', 'port: 5432'],
    ['app.yaml: |', '  host: db', '  port: 5432'],
  ],
  [
    'for the text of app.yaml',
    data,
    ['app.yaml: |', '  host: db', 'port: 5432'],
    ['app.yaml: |', '  host: db', '  port: 5432'],
  ],
  [
    'for the text of run.sh',
    data,
    ['run.sh: |', '  #!/bin/sh', 'set -e', '  echo a'],
    ['run.sh: |', '  #!/bin/sh', '  set -e', '  echo a'],
  ],
  ['for the text of run.sh', data, ['run.sh: |', '#!/bin/sh', '  echo a'], ['run.sh: |', '  #!/bin/sh', '  echo a']],
  [
    'for the text of run.sh',
    data,
    ['run.sh: |', '  set -e', 'echo a', 'b: c'],
    ['run.sh: |', '  set -e', '  echo a', 'b: c'],
  ],
])('%s: %#', (words, wrap, typed, meant) => {
  for (const save of [String, (text) => text.replaceAll('\n', '\r\n')]) {
    const [text, healthy] = [save(wrap(...typed)), save(wrap(...meant))];
    expect(analyse(text)).toMatchObject([{ rule: 'manifest/syntax', message: expect.stringContaining(words) }]);
    expect(afterFirstFix(text)).toBe(healthy);
    expect([text, healthy]).toContain(fixEverything(text));
  }
});

describe.each([
  ['alone', String],
  ['in its ConfigMap', proxyConfigMap],
])('nodePortAddresses %s', (_, wrap) => {
  test.each(ADDRESS_SLIPS)('%s becomes %s', (typed, meant) => {
    const config = (value) => wrap(proxyConfig(`nodePortAddresses: ${value}`, 'mode: ipvs'));
    expect(afterFirstFix(config(typed))).toBe(config(meant));
    expect(analyse(config(meant))).toEqual([]);
  });
});

test.each(['nodePortAddresses: [10.0.0.0/8]', 'mode: ipvs'])("%s goes back into the ConfigMap's file", (line) => {
  for (const lines of [
    [line, 'oomScoreAdj: 1'],
    ['oomScoreAdj: 1', line],
  ]) {
    const healthy = proxyConfigMap(proxyConfig(...lines));
    expect(afterFirstFix(healthy.replace(`  ${line}`, line))).toBe(healthy);
  }
});

test.each([
  ['an empty file before another', data('a.yaml: |', 'b.yaml: |', '  c: d')],
  ['an empty file before a setting', data('policy.csv: |', 'scopes: groups')],
  ['a misspelt field after an empty map', service('selector:', 'tpye: NodePort', ...PORTS)],
  ['a field of another level after a map', service('selector:', '  app: web', 'protocol: TCP', ...PORTS)],
  ['a field that may be new after a map', service('selector:', '  app: web', 'trafficShape: even', ...PORTS)],
  ['a number after a script', data('run.sh: |', '  echo a', 'port: 80')],
  ['two whole items, one without a name', container(IMAGE, '- image: redis')],
])('%s is no slip', (_, text) => {
  expect(analyse(text).map(({ rule }) => rule)).not.toContain('manifest/syntax');
});

test.each([
  [['args:', '  - hunter2', '   - b']],
  [['args: [a, hunter2', 'tty: true']],
  [['workingDir:hunter2:b', 'tty: true']],
  [['hunter2', 'tty: true']],
])('neither the message nor a title quotes a value: %j', (lines) => {
  const [{ message, fixes }] = analyse(container(IMAGE, ...lines.map((line) => `  ${line}`)));
  expect([message, ...fixes.map(({ title }) => title)].join()).not.toContain('hunter2');
});
