// Inputs in which many objects look alike, at two sizes.
import { join } from 'node:path';
import { firstCheck } from './command';
import { inTurns, median, repeats, row } from './measure';
import { deployment, header, settings, writeAll } from './workloads';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const oneFile = (make) => (count) => ({ 'all.yaml': times(count, make).join('---\n') });
const service = (name, app) =>
  `${header('v1', 'Service', name)}spec:\n  selector: {app: ${app}}\n  ports: [{port: 80, targetPort: http}]\n`;
const budget = (name, selector) =>
  `${header('policy/v1', 'PodDisruptionBudget', name)}spec:\n  minAvailable: 1\n  selector: ${selector}\n`;
const letters = (index) =>
  index
    .toString(26)
    .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
    .padStart(3, 'q');

const tableRow = (cells) => `${cells.replace(/([^,]*),/g, (_, cell) => cell.padEnd(18))}\n`;
const table = (headings, count, cells) =>
  `${tableRow(headings)}${times(count, (index) => tableRow(cells.replace('-N', `-${index}`))).join('')}\n`;

const exported = (index) => `- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data-${index}
    namespace: shop
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
`;

const application = (index) => `${header('argoproj.io/v1alpha1', 'Application', `app-${index}`)}spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: shop}
  source:
    repoURL: https://git.example/shop.git
    path: chart
    helm: {valueFiles: [values-${index}.yaml]}
`;

/** Each with the smaller of its two sizes. */
export const SHAPES = {
  'One List of exported claims, each with a fix': [
    100,
    (count) => ({ 'all.yaml': `apiVersion: v1\nkind: List\nitems:\n${times(count, exported).join('')}` }),
  ],
  'Tenants with the same objects and no namespace': [
    100,
    (count) => {
      const text = [
        deployment('web'),
        service('web', 'web'),
        settings('web-settings'),
        budget('web', '{matchLabels: {app: web}}'),
      ].join('---\n');
      return Object.fromEntries(
        times(count, (index) => [`tenant-${index}/all.yaml`, text.replaceAll('  namespace: shop\n', '')]),
      );
    },
  ],
  'Selectors and ConfigMap names that match nothing': [
    200,
    oneFile((index) =>
      [
        deployment(`app-${letters(index)}`),
        service(`to-${index}`, `none-${letters(index)}`),
        settings(`${letters(index)}-other-values`),
      ].join('---\n'),
    ),
  ],
  'Budgets with `matchExpressions`': [
    100,
    oneFile(
      (index) =>
        `${deployment(`app-${index}`)}---\n${budget(`app-${index}`, `{matchExpressions: [{key: app, operator: In, values: [app-${index}]}]}`)}`,
    ),
  ],
  'Claims with selectors and the wrong access mode': [
    100,
    oneFile(
      (index) =>
        `${header('v1', 'PersistentVolumeClaim', `data-${index}`)}spec:\n  storageClassName: manual\n  accessModes: [ReadWriteMany]\n  selector: {matchLabels: {disk: d${index}}}\n  resources: {requests: {storage: 1Gi}}\n---\n` +
        `apiVersion: v1\nkind: PersistentVolume\nmetadata:\n  name: disk-${index}\n  labels: {disk: d${index}}\nspec:\n  storageClassName: manual\n  accessModes: [ReadWriteOnce]\n  capacity: {storage: 1Gi}\n  hostPath: {path: /a}\n`,
    ),
  ],
  'Pasted tables of claims and volumes that differ in class': [
    200,
    (count) => ({
      'pasted.txt':
        table('NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,AGE', count, 'data-N,Pending,,,,fast,5m') +
        table(
          'NAME,CAPACITY,ACCESS MODES,RECLAIM POLICY,STATUS,CLAIM,STORAGECLASS,REASON,AGE',
          count,
          'disk-N,1Gi,RWO,Retain,Available,,manual,,5m',
        ),
    }),
  ],
  "Entries of a chart's loop that lacks `quote`": [
    100,
    (count) => ({
      'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
      'values.yaml': `env:\n${times(count, (index) => `  KEY_${index}: ${index}\n`).join('')}`,
      'templates/all.yaml': `${deployment('web')}          env:
            {{- range $name, $value := .Values.env }}
            - name: {{ $name }}
              value: {{ $value }}
            {{- end }}
`,
    }),
  ],
  'Small objects in one file': [2000, oneFile((index) => settings(`app-${index}`))],
  'Argo CD Applications as files, each with its own values for one chart': [
    10,
    (count) => ({
      'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
      'chart/values.yaml': 'name: web\n',
      'chart/templates/all.yaml': deployment('{{ .Values.name }}'),
      ...Object.fromEntries(times(count, (index) => [`chart/values-${index}.yaml`, `name: app-${index}\n`])),
      ...Object.fromEntries(times(count, (index) => [`apps/${index}.yaml`, application(index)])),
    }),
  ],
};

export async function benchGrowth(scratch) {
  for (const [index, [shape, [size, make]]] of Object.entries(SHAPES).entries()) {
    const [large, small] = [10 * size, size].map((count) => {
      const folder = join(scratch, `shape-${index}-${count}`);
      const files = make(count);
      writeAll(folder, files);
      // The search of a folder passes over plain text.
      const path = 'pasted.txt' in files ? join(folder, 'pasted.txt') : folder;
      return () => firstCheck(path);
    });
    row(
      `${shape}: ${(10 * size).toLocaleString('en')} beside ${size}`,
      ...(await inTurns(repeats(3), large, small)).map(median),
      'ms',
      12,
    );
  }
}
