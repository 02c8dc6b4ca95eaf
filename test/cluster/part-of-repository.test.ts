// A check of some files agrees with a check of their whole repository, with the real kustomize and helm.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { leadline, project } from '../support/project';

const app = (replicas = '2') => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: ${replicas}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: nginx:1
        resources: {requests: {memory: 512Mi}, limits: {memory: 1Gi}}
`;
const patched = (path, value) =>
  `resources: [../../base]\npatches:\n- target: {name: web}\n  patch: |\n    - {op: add, path: ${path}, value: ${value}}\n`;
const overlays = {
  'base/kustomization.yaml': 'resources: [app.yaml]\n',
  'base/app.yaml': app(),
  'envs/dev/kustomization.yaml': patched('/spec/template/spec/containers/0/resources/limits/memory', '64Mi'),
  'envs/prod/kustomization.yaml': 'resources: [../../base]\n',
  'other/kustomization.yaml': 'resources: [missing.yaml]\n',
};
const cluster = (name, replicas) => ({
  [`clusters/${name}/apps.yaml`]: `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 1m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}
`,
  ...(replicas && {
    [`clusters/${name}/vars.yaml`]: `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: vars, namespace: flux-system}\ndata: {REPLICAS: '${replicas}'}\n`,
  }),
});
const chart = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': 'least: 2\nmost: 5\n',
  'chart/values-prod.yaml': 'least: 9\n',
  'chart/templates/hpa.yaml': `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: {{ .Values.least }}
  maxReplicas: {{ .Values.most }}
`,
};

function repository(files) {
  const folder = project(files);
  mkdirSync(join(folder, '.git'), { recursive: true });
  return folder;
}

async function check(folder, ...args) {
  const { stdout, status } = await leadline(['check', '--format', 'json', ...args], { cwd: folder });
  const { findings, deployments } = JSON.parse(stdout);
  const errors = findings.filter(({ severity }) => severity === 'error').map(({ file, line }) => `${file}:${line}`);
  return { status, errors, findings, deployments };
}

describe('the builds that read a path are rendered, and no others', () => {
  test.for(['base', 'base/app.yaml'])('the overlays of %s', async (path) => {
    const { errors, deployments, findings } = await check(repository(overlays), path);
    expect(deployments.map(({ name }) => name)).toEqual(['envs/dev', 'envs/prod']);
    expect(errors).toEqual(['envs/dev/kustomization.yaml:5']);
    expect(findings[0].related).toMatchObject([{ file: 'base/app.yaml', line: 13 }]);
  });

  test.for(['apps', 'clusters/b/vars.yaml'])('what Flux deploys with %s', async (path) => {
    const folder = repository({ 'apps/web.yaml': app('${REPLICAS}'), ...cluster('a', '3'), ...cluster('b', 'three') });
    expect((await check(folder, path)).errors).toEqual(['clusters/b/vars.yaml:4']);
  });

  test('what Argo CD deploys from a folder', async () => {
    const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  source: {repoURL: 'https://git.example/a/b', path: apps/web}
  destination: {server: 'https://kubernetes.default.svc', namespace: shop}
`;
    const folder = repository({ 'apps/web/all.yaml': app(), 'argo/web.yaml': application });
    expect((await check(folder, 'apps/web/all.yaml')).deployments).toMatchObject([{ file: 'argo/web.yaml' }]);
  });

  test('the release that a values file outside its chart is configured for', async () => {
    const listed = {
      '.leadline.yaml': 'helm: [{chart: chart, values: [x/y/big.yaml]}]\n',
      'x/y/big.yaml': 'least: 9\n',
    };
    expect((await check(repository({ ...chart, ...listed }), 'x')).errors).toEqual(['x/y/big.yaml:1']);
  });

  test('the overlays that use a Component', async () => {
    const folder = repository({
      ...overlays,
      'extra/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnamePrefix: x-\n',
      'envs/prod/kustomization.yaml': 'resources: [../../base]\ncomponents: [../../extra]\n',
    });
    expect((await check(folder, 'extra')).deployments).toMatchObject([{ name: 'envs/prod' }]);
  });

  test.for(['.', 'charts', 'charts/chart', 'charts/chart/templates/hpa.yaml'])(
    'a chart has the same name in a check of %s',
    async (path) => {
      const nested = Object.fromEntries(Object.entries(chart).map(([name, text]) => [`charts/${name}`, text]));
      const { deployments } = await check(repository(nested), path);
      expect(deployments[0]).toMatchObject({ name: 'charts/chart', state: 'rendered' });
    },
  );

  test('none for a plain file', async () => {
    const folder = repository({ ...overlays, 'loose/app.yaml': app() });
    expect(await check(folder, 'loose/app.yaml')).toMatchObject({ errors: [], deployments: [] });
  });

  test('a baseline of the whole repository holds for a part, and survives its update', async () => {
    const folder = repository(overlays);
    await check(folder, '--update-baseline');
    const baseline = () => readFileSync(join(folder, '.leadline-baseline.json'), 'utf8');
    const before = baseline();
    expect((await check(folder, 'base')).status).toBe(0);
    await check(folder, 'base', '--update-baseline');
    expect(baseline()).toBe(before);
  });

  test('--fix leaves the overlays of a named base alone', async () => {
    const more = app('"2"').replace('name: web, ', 'name: more, ');
    const folder = repository({
      ...overlays,
      'envs/prod/kustomization.yaml': 'resources: [../../base, more.yaml]\n',
      'envs/prod/more.yaml': more,
    });
    expect((await check(folder, 'base', '--fix')).errors).toContain('envs/prod/more.yaml:5');
    expect(readFileSync(join(folder, 'envs/prod/more.yaml'), 'utf8')).toBe(more);
  });
});

describe('what is left unknown is said', () => {
  test('a values file that nothing lists, until it is named', async () => {
    const folder = repository({ ...chart, '.leadline.yaml': 'helm: [{chart: chart}]\n' });
    const { status, deployments } = await check(folder, '--fail-on-gaps', '--fail-on', 'error');
    expect(status).toBe(2);
    expect(deployments[1]).toMatchObject({ file: 'chart/values-prod.yaml', state: 'skipped', cause: 'unlisted' });
    const named = await check(folder, '.', 'chart/values-prod.yaml');
    expect(named.errors).toEqual(['chart/values-prod.yaml:1']);
    expect(named.deployments.map(({ state }) => state)).toEqual(['rendered', 'rendered']);
  });

  test.for([
    ['${REPLICAS}', 'partial'],
    ['2', 'rendered'],
  ])('with the source of variables out of sight, replicas: %s is %s', async ([replicas, state]) => {
    const { deployments } = await check(repository({ 'apps/web.yaml': app(replicas), ...cluster('a') }));
    expect(deployments).toMatchObject([{ state }]);
  });
});
