import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { application, configMap, gitopsFindings, URL } from '../../../support/gitops';
import { object } from '../../../support/manifests';

const server = 'https://kubernetes.default.svc';
const OPEN = { sourceRepos: ['*'], destinations: [{ server, namespace: 'shop' }] };
const appProject = (spec) =>
  stringify({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'AppProject',
    metadata: { name: 'team', namespace: 'argocd' },
    spec: { ...OPEN, ...spec },
  });
const judged = (project, { spec = {}, deploys = configMap('a') } = {}) =>
  gitopsFindings({
    'web/a.yaml': deploys,
    'argo/project.yaml': appProject(project),
    'argo/web.yaml': application(
      'web',
      { path: 'web' },
      { project: 'team', destination: { server, namespace: 'shop' }, ...spec },
    ),
  });
const ROLE = object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'a');

test.each([
  ['a repository', { sourceRepos: ['https://git.example/*'] }, {}, 'sourceRepos'],
  ['a destination', { destinations: [{ server, namespace: 'team-*' }] }, {}, 'allowed destinations'],
  ["an object's namespace", {}, { deploys: configMap('a', {}, 'other') }, 'namespace other is not permitted'],
  ['a cluster-wide kind', {}, { deploys: ROLE }, 'rbac.authorization.k8s.io:ClusterRole'],
  ['a kind that is not listed', { namespaceResourceWhitelist: [{ group: 'apps', kind: '*' }] }, {}, ':ConfigMap'],
  ['CreateNamespace', {}, { spec: { syncPolicy: { syncOptions: ['CreateNamespace=true'] } } }, ':Namespace'],
])('%s is refused until the fix is applied', async (_, project, options, words) => {
  const findings = await judged(project, options);
  expect(findings).toMatchObject([{ rule: 'gitops/not-permitted', message: expect.stringContaining(words) }]);
  expect(await judged(parse(findings[0].fixed[0]['argo/project.yaml']).spec, options)).toEqual([]);
});

test.each([
  { sourceRepos: ['*', `!${URL}`] },
  {
    destinations: [
      { server: '*', namespace: '*' },
      { server: '*', namespace: '!shop' },
    ],
  },
  { namespaceResourceBlacklist: [{ group: '', kind: 'ConfigMap' }] },
])('%j denies it on purpose, so there is no fix', async (project) => {
  expect(await judged(project)).toMatchObject([{ rule: 'gitops/not-permitted', fixes: [] }]);
});

test.each([
  { sourceRepos: ['https://git.example/team/*'] },
  { sourceRepos: ['https://git.example/**'] },
  { sourceRepos: ['https://GIT.example/team/platform'] },
  { destinations: [{ name: 'in-cluster', namespace: 'sh*' }] },
  { destinations: [{ server, namespace: '{shop,mall}' }] },
])('%j may allow it', async (project) => {
  expect(await judged(project)).toEqual([]);
});

test('a project that is not in the files, and a custom kind of unknown scope', async () => {
  expect(await judged({ sourceRepos: [] }, { spec: { project: 'other' } })).toEqual([]);
  expect(await judged({}, { deploys: object('example.com/v1', 'Widget', 'a') })).toEqual([]);
});

test.each([
  [{ stringData: { project: 'team', url: URL } }, 0],
  [{ data: { project: btoa('team'), url: btoa(URL) } }, 0],
  [{ stringData: { project: 'ENC[a]', url: 'ENC[b]' } }, 0],
  [{ stringData: { project: 'other', url: URL } }, 1],
  [{ stringData: { url: URL } }, 1],
])('a repository that is scoped to the project is allowed: %j', async (data, count) => {
  const metadata = { name: 'repo', namespace: 'argocd', labels: { 'argocd.argoproj.io/secret-type': 'repository' } };
  const findings = await gitopsFindings({
    'web/a.yaml': configMap('a'),
    'argo/project.yaml': appProject({ sourceRepos: [] }),
    'argo/repo.yaml': stringify({ apiVersion: 'v1', kind: 'Secret', metadata, ...data }),
    'argo/web.yaml': application('web', { path: 'web' }, { project: 'team' }),
  });
  expect(findings).toHaveLength(count);
});

test.each([
  [['a', 'b'], false, 'warning'],
  [['a', 'b', 'c'], false, 'info'],
  [['a', 'b', 'c'], true, 'warning'],
])('a project refuses %j, and is deployed: %s', async (names, isDeployed, severity) => {
  const findings = await gitopsFindings({
    'projects/team.yaml': appProject({ sourceRepos: [] }),
    ...(isDeployed && { 'argo/projects.yaml': application('projects', { path: 'projects' }) }),
    ...Object.fromEntries(
      names.flatMap((name) => [
        [`${name}/a.yaml`, configMap(name)],
        [
          `argo/${name}.yaml`,
          application(name, { path: name }, { project: 'team', destination: { server, namespace: 'shop' } }),
        ],
      ]),
    ),
  });
  expect(findings).toMatchObject(names.map(() => ({ rule: 'gitops/not-permitted', severity })));
});

test('a Jinja template is no declaration', async () => {
  const findings = await gitopsFindings({
    'web/a.yaml': configMap('a'),
    'argo/project.yaml': appProject({ sourceRepos: [] }),
    'argo/web.yaml.j2': application('web', { path: 'web' }, { project: 'team' }),
  });
  expect(findings).toEqual([]);
});
