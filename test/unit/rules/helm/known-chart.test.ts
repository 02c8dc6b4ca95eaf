import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { unfetchedFindings } from '../../../support/gitops';

const withApp = (container: string, rest = '') => `
controllers: {web: {containers: {app: {image: {repository: web, tag: v1}, ${container}}}}}
service: {app: {controller: web, ports: {http: {port: 80}}}}
configMaps: {config: {data: {a.yaml: ""}}}
${rest}`;
const marked = async (values: string, chart = 'app-template', version?: string) =>
  (await unfetchedFindings(parse(values), chart, version)).map(({ text, fixes }) => [text, ...fixes].join(' → '));

test.for([
  ['probes: {liveness: {enabled: true, spec: {httpGet: {port: 80}}}}', '', 'httpGet → Set custom to true'],
  ['probes: {liveness: {custom: true, spec: {httpGet: {port: 80}}}}', '', 'spec → Set enabled to true'],
  ['', 'ingress: {a: {annotations: {b: true}}}', 'true → Put it in quotes'],
  ['resouces: {}', '', 'resouces → Change to resources'],
  ['persistence: {}', '', 'persistence'],
  ['', 'persistence: {globalMounts: [{path: /a}]}', 'globalMounts'],
  ['', 'persistence: {a: {globalMounts: {path: /a}}}', 'globalMounts'],
  ['', 'persistence: {a: {type: emptyDir, advancedMounts: {main: {app: [{path: /a}]}}}}', 'main → Change to web'],
  ['', 'persistence: {a: {type: emptyDir, advancedMounts: {web: {main: [{path: /a}]}}}}', 'main → Change to app'],
  [
    '',
    'persistence: {a: {type: configMap, identifier: config, globalMounts: [{subPath: a.yml}]}}',
    'a.yml → Change to a.yaml',
  ],
  ['', 'route: {a: {rules: [{backendRefs: [{identifier: main}]}]}}', 'main → Change to app'],
  ['', 'route: {a: {rules: [{backendRefs: [{identifier: app, port: 8080}]}]}}', '8080'],
  ['', 'serviceMonitor: {a: {endpoints: [{port: metrics}]}}', 'metrics → Change to http'],
  ['', 'persistence: {local_files: {type: emptyDir}}', 'local_files → Change to local-files'],
  ['', 'persistence: {data: {size: 1Gi}}', 'data'],
  ['', 'persistence: {media: {type: nfs, path: /a}}', 'media'],
  ['', 'resources: {limits: {cpu: 1}}', 'resources'],
  ['resources: {claims: [{name: gpu}]}', '', 'gpu'],
])('app-template with %s %s', async ([container, rest, expected]) => {
  expect(await marked(withApp(container, rest))).toEqual([expected]);
});

test('an image is a map, and the top may hold what an alias takes', async () => {
  expect(await marked('controller: {image: web}', 'ingress-nginx')).toEqual(['image']);
  const shared = 'resources: {limits: {cpu: 1}}';
  expect(await marked(withApp(shared, shared))).toEqual([]);
});

test('values that fit, a new key, a part that is switched off and a variable are left alone', async () => {
  const probes =
    'probes: {liveness: {enabled: true, custom: true, spec: {httpGet: {port: 80}}}, startup: {enabled: false, spec: {}}}';
  const rest = `
persistence:
  path: {type: emptyDir, novelty: 1, advancedMounts: {web: {app: [{path: /a, subPath: a}]}}}
  old: {enabled: false, advancedMounts: {gone: {app: []}}}
route: {a: {rules: [{backendRefs: [{identifier: app, port: 80}, {identifier: "\${APP}"}, {name: other, port: 1}]}]}}`;
  expect(await marked(withApp(probes, rest))).toEqual([]);
});

test('a version or a chart that is not known is not judged', async () => {
  const values = withApp('', 'route: {a: {rules: [{backendRefs: [{identifier: main}]}]}}');
  expect(await marked(values, 'app-template', '2.6.0')).toEqual([]);
  expect(await marked(values, 'other')).toEqual([]);
});

test("a default that switches the user's values off", async () => {
  const values = 'nextcloud: {host: a}\nexternalDatabase: {enabled: true}\n';
  expect(await marked(values, 'nextcloud')).toEqual(['enabled → Set internalDatabase.enabled to false']);
  expect(await marked(`${values}internalDatabase: {enabled: false}`, 'nextcloud')).toEqual([]);
});

test('a custom probe names a port of its own container', async () => {
  const probing = async (port, ports = []) => {
    const liveness = { enabled: true, custom: true, spec: { httpGet: { port } } };
    const values = {
      controllers: {
        web: { containers: { app: { image: { repository: 'web', tag: 'v1' }, ports, probes: { liveness } } } },
      },
    };
    return (await unfetchedFindings(values, 'app-template')).map(({ text }) => text);
  };
  expect(await probing('http')).toEqual(['http']);
  expect(await probing('http', [{ name: 'http', containerPort: 80 }])).toEqual([]);
  expect(await probing(80)).toEqual([]);
});
