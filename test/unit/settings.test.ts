import { expect, test } from 'vitest';
import { RULES } from '../../server/src/rules/all';
import { Workspace } from '../../server/src/analysis/workspace';
import { analyse, createWorkspace, findingsOf, ROOT } from '../support/fixture';
import { configMap, pod, proxyConfig, proxyConfigMap } from '../support/manifests';

const RULE = 'proxy/node-port-addresses';
const FAULT = 'nodePortAddresses: 10.0.0.0/8';
const severities = (findings) => findings.map(({ severity }) => severity);

test.each([
  proxyConfig(`${FAULT} # leadline-ignore ${RULE}`),
  proxyConfig(`# leadline-ignore other/rule, ${RULE}: a test`, '# more', FAULT),
  `# leadline-ignore-file ${RULE}\n${proxyConfig(FAULT)}`,
  proxyConfigMap(proxyConfig(`# leadline-ignore ${RULE}`, FAULT)),
  configMap('kube-proxy', `# leadline-ignore ${RULE}`, `config.conf: ${JSON.stringify(proxyConfig(FAULT))}`),
])('comment %# silences the finding', (text) => {
  expect(analyse(text)).toEqual([]);
  expect(analyse(text.replace(RULE, 'another/rule'))).toHaveLength(1);
});

test('the nearest .leadline.yaml applies, with the editor on top', () => {
  const workspace = createWorkspace({
    '.leadline.yaml': `rules: {${RULE}: off}`,
    'a.yaml': proxyConfig(FAULT),
    'team/.leadline.yaml': `rules: {${RULE}: info}\nignore: [old/]`,
    'team/a.yaml': proxyConfig(FAULT),
    'team/old/a.yaml': proxyConfig(FAULT),
  });
  expect(severities(findingsOf(workspace))).toEqual(['info']);
  workspace.view.setEditorSettings(ROOT, { rules: { [RULE]: 'warning' } });
  expect(severities(findingsOf(workspace))).toEqual(['warning', 'warning']);
});

test('an unquoted 1.30 is not 1.3, and beats the version of the server', () => {
  const files = {
    '.leadline.yaml': 'kubernetesVersion: 1.30',
    'a.yaml': pod('dnsConfig: {searches: [_a, b, c, d, e, f, g]}'),
  };
  expect(analyse(files, { live: [], serverVersion: 'v1.34.0' }).map(({ text }) => text)).toEqual(['_a']);
});

test('a rule that throws is reported, and the others still run', () => {
  const failed = new Set();
  const broken = { id: 'test/broken', kinds: '*', reads: 'object', check: () => expect.fail('on purpose') };
  const workspace = new Workspace({ rules: [broken, ...RULES], onRuleError: (_error, { id }) => failed.add(id) });
  workspace.view.setDisk(`${ROOT}/a.yaml`, { text: proxyConfig(FAULT) });
  expect([findingsOf(workspace).map(({ rule }) => rule), [...failed]]).toEqual([[RULE], ['test/broken']]);
});
