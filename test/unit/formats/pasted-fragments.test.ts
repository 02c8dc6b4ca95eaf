import { expect, test } from 'vitest';
import { findingsIn, marksIn, objectsIn } from '../../support/pasted';

const SETTING = 'nodePortAddresses: 192.168.10.0/24';
const FOUND = ['proxy/node-port-addresses 192.168.10.0/24'];

test.each(['〜', '～～～', '...', '…', '~', '⋮', '(略)', '（中略）', '・・・', '[...]', ''])(
  'a setting of kube-proxy between the marks %j is judged, and its fix keeps the rest',
  (cut) => {
    for (const [prose, margin] of [
      ['', ''],
      ['', '    '],
      ['設定は以下です。\n\n', '    '],
      ['My config:\n', ''],
    ])
      for (const lineBreak of ['\n', '\r\n']) {
        const text = `${prose}${cut}\n${margin}mode: ipvs\n${margin}${SETTING}\n${cut}\n`.replaceAll('\n', lineBreak);
        const findings = findingsIn(text);
        expect(findings.map(({ rule, text }) => `${rule} ${text}`)).toEqual(FOUND);
        const fixed = findings[0].fixes[0].apply()['ticket.txt'];
        expect(findingsIn(fixed)).toEqual([]);
        expect(fixed).toContain('192.168.10.0/24');
        expect(fixed).toContain(text.slice(0, text.indexOf('nodePortAddresses')).trim());
        expect(fixed.endsWith(`${lineBreak}${cut}${lineBreak}`)).toBe(true);
      }
  },
);

test.each([
  `...\n${SETTING}   <-- added by me\n...\n`,
  `...\n${SETTING}\nerror: unknown\n...\n  minSyncPeriod: 0s\n`,
  `data:\n  config.conf: |-\n    〜\n    ${SETTING}\n    〜\n`,
  `> ...\n> ${SETTING}\n> ...\n`,
  `apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n〜\n${SETTING}\n〜\n`,
])('so it is in %j', (text) => expect(marksIn(text)).toEqual(FOUND));

test.each([
  ['dnsPolicy: default', 'dns/invalid-pod-config default'],
  [
    'spec:\n  dnsConfig:\n    nameservers: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]',
    'dns/too-many-nameservers 10.0.0.4',
  ],
  ['containers:\n- name: web\n  imagePullPolicy: always', 'api/invalid-value always'],
  ['accessModes: [ReadWriteOnce]\nresources:\n  requests:\n    storage: 10GB', 'storage/size 10GB'],
  ['persistentVolumeReclaimPolicy: retain', 'storage/invalid retain'],
  ['minAvailable: 1\nmaxUnavailable: 1', 'availability/invalid-budget 1'],
  ['externalTrafficPolicy: local\ntype: NodePort', 'api/invalid-value local'],
])('the keys of %j tell its kind', (fragment, mark) => {
  expect(marksIn(`Here is mine:\n\n...\n${fragment}\n...\n`)).toEqual([mark]);
});

test.each([
  'nodePortAddresses: [192.168.10.0/24]',
  'resolvConf: /run/systemd/resolve/resolv.conf',
  'dnsPolicy: None',
  'containers:\n- name: web\n  volumeMounts: [{name: data, mountPath: /data}]',
  'initContainers:\n- name: wait',
  'volumeName: data',
  'claimRef: {name: data}',
  'externalTrafficPolicy: Local',
  'minAvailable: 1',
  'volumeBindingMode: WaitForFirstConsumer',
])('nothing is concluded from what was cut around %j', (fragment) => {
  const text = `...\n${fragment}\n...\n`;
  expect(objectsIn(text)).toHaveLength(1);
  expect(marksIn(text)).toEqual([]);
});

test.each(['mode: fast', 'enabled: true\nminAvailable: ""', `kubeProxy:\n  ${SETTING}`, 'clusterDNS: 10.0.0.10'])(
  '%j may be anything',
  (fragment) => expect(objectsIn(`My values:\n\n...\n${fragment}\n...\n`)).toEqual([]),
);
