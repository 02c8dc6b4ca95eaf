// Applications and AppProjects. Each entry of a table sets one field, or makes one slip, in a draft.
import { toYaml } from '../differential';
import { ARGO, CHARTS, IN_CLUSTER, serverOf } from './addresses';
import { CHART, configMap, DEFINITION, DEPLOYMENT, DIRECTORY, within } from './folders';

const helm = ({ source }, settings) => Object.assign((source.helm ??= {}), settings);
const kustomize = ({ source }, settings) => Object.assign((source.kustomize ??= {}), settings);
const directory = ({ source }, settings) => Object.assign((source.directory ??= {}), settings);
const add = (draft, list, ...items) => (helm(draft, {})[list] ??= []).push(...items);
const parameter = (draft, name, value, forceString?) => add(draft, 'parameters', { name, value, forceString });
const write = ({ files }, name, ...documents) => (files[`app/${name}`] = toYaml(...documents));

const TEXTS = ['shop', '', '8443', '007', '-3', '1.10', 'true', 'Null', 'a,b', 'a\\,b', 'a=b c', 'x\\y', '{a,2}', '{}'];
const VARIABLES = ['$ARGOCD_APP_NAME', '${ARGOCD_APP_NAMESPACE}-x', '$ARGOCD_APP_SOURCE_PATH', 'pa$word', 'pa$$word'];

const HELM = {
  plain() {},
  releaseName: (draft) => helm(draft, { releaseName: 'other' }),
  namespace: (draft) => helm(draft, { namespace: 'elsewhere' }),
  values: (draft) => helm(draft, { values: toYaml({ host: 'text', image: { pull: 'yes' }, replicas: 1234567 }) }),
  valuesObject: (draft, { pick }) => helm(draft, { valuesObject: pick([{ host: 'object', image: { tag: 2 } }, {}]) }),
  valueFiles(draft, { pick }) {
    write(draft, 'values-a.yaml', { host: 'a', image: null });
    write(draft, 'values-b.yaml', { host: 'b', ports: [] });
    draft.files['shared.yaml'] = toYaml({ host: 'shared' });
    const shared = pick(['../shared.yaml', `/${draft.folder}/shared.yaml`]);
    add(draft, 'valueFiles', ...pick([['values-a.yaml', shared], [shared, 'values-b.yaml'], ['values-*.yaml']]));
  },
  'valueFiles twice'(draft, { pick }) {
    for (const name of 'ab') write(draft, `more/${name}.yaml`, { host: name });
    add(draft, 'valueFiles', 'more/a.yaml', ...pick([['more/*.yaml'], ['more/b.yaml', 'more/a.yaml']]));
  },
  'valueFiles with a variable'(draft) {
    write(draft, `${draft.name}.yaml`, { host: 'named' });
    add(draft, 'valueFiles', '$ARGOCD_APP_NAME.yaml');
  },
  ignoreMissingValueFiles(draft, { pick }) {
    helm(draft, { ignoreMissingValueFiles: true });
    add(draft, 'valueFiles', pick(['absent.yaml', 'absent-*.yaml']));
  },
  'a whole number': (draft, { pick }) => parameter(draft, 'replicas', pick(['3', '0', '1234567', '12345678901234567'])),
  'a parameter': (draft, { pick }) => parameter(draft, pick(['host', 'image.tag', 'a\\.b.c']), pick(TEXTS)),
  'a parameter in a list': (draft, { pick }) => parameter(draft, pick(['ports[0].port', 'ports[1].port']), '8080'),
  'a parameter with a variable': (draft, { pick }) => parameter(draft, 'owner', pick(VARIABLES)),
  forceString: (draft, { pick }) => parameter(draft, pick(['replicas', 'host']), pick(TEXTS), true),
  'forceString first'(draft) {
    parameter(draft, 'zone', '1', true);
    parameter(draft, 'zone', '2');
  },
  fileParameters(draft) {
    draft.files['app/motd.txt'] = 'Hello,\nworld\n';
    add(draft, 'fileParameters', { name: 'motd', path: 'motd.txt' });
  },
  kubeVersion: (draft, { pick }) => helm(draft, { kubeVersion: pick(['1.28.0', 'v1.29', '1.31.2-eks.1']) }),
  apiVersions: (draft) => helm(draft, { apiVersions: ['monitoring.example/v1'] }),
  skipCrds(draft, { chance }) {
    write(draft, 'crds/widget.yaml', DEFINITION);
    helm(draft, { skipCrds: chance(0.6) });
  },
  skipTests(draft, { chance }) {
    write(draft, 'templates/test.yaml', configMap('test', { annotations: { 'helm.sh/hook': 'test' } }));
    helm(draft, { skipTests: chance(0.5) });
  },
  'a rollback hook': (draft) =>
    write(draft, 'templates/undo.yaml', configMap('undo', { annotations: { 'helm.sh/hook': 'pre-rollback' } })),
  skipSchemaValidation(draft) {
    draft.files['app/values.schema.json'] = JSON.stringify({ required: ['licence'] });
    helm(draft, { skipSchemaValidation: true });
  },
  version: (draft) => helm(draft, { version: 'v3', passCredentials: true }),
  'an empty directory': (draft) => directory(draft, { recurse: false }),
  'an empty kustomize': (draft) => kustomize(draft, { images: [] }),
  '.argocd-source.yaml': (draft, { pick }) =>
    write(draft, '.argocd-source.yaml', {
      path: 'ignored',
      helm: pick([{ releaseName: 'overridden' }, { valuesObject: { image: { more: 1 } } }, { namespace: null }]),
    }),
  '.argocd-source-NAME.yaml'(draft) {
    write(draft, `.argocd-source-${draft.name}.yaml`, { helm: { parameters: [{ name: 'image.tag', value: '7' }] } });
    write(draft, '.argocd-source-other.yaml', { helm: { releaseName: 'wrong' } });
  },
  ref(draft) {
    draft.files['by-ref.yaml'] = toYaml({ host: 'ref' });
    add(draft, 'valueFiles', `$values/${draft.folder}/by-ref.yaml`);
    draft.others.push({ repoURL: draft.url, ref: 'values' });
  },
  'a revision in a parameter': (draft) => parameter(draft, 'commit', '$ARGOCD_APP_REVISION'),
};

const HELM_SLIPS = {
  'a missing values file': (draft) => add(draft, 'valueFiles', 'absent.yaml'),
  'a glob that matches nothing': (draft) => add(draft, 'valueFiles', 'absent-*.yaml'),
  'a missing file parameter': (draft) => add(draft, 'fileParameters', { name: 'motd', path: 'absent.txt' }),
  'values that are no map': (draft, { pick }) => helm(draft, { values: pick(['- a', 'host=a', 'a: [b']) }),
  'a list that is not closed': (draft) => parameter(draft, 'hosts', '{a,b'),
  'a bad release name': (draft, { pick }) => helm(draft, { releaseName: pick(['My_App', 'a'.repeat(54)]) }),
  'a bad kubeVersion': (draft) => helm(draft, { kubeVersion: 'latest' }),
  'Helm 2': (draft) => helm(draft, { version: 'v2' }),
  'values against the schema': ({ files }) => (files['app/values.schema.json'] = '{"required":["licence"]}'),
  'helm beside directory'(draft) {
    helm(draft, { releaseName: 'web' });
    directory(draft, { recurse: true });
  },
  'kustomize on a chart': (draft) => kustomize(draft, { namePrefix: 'a-' }),
  'an unknown ref'(draft) {
    add(draft, 'valueFiles', '$valeus/a.yaml');
    draft.others.push({ repoURL: draft.url, ref: 'other' });
  },
  'one ref twice': ({ others, url }) => others.push({ repoURL: url, ref: 'twin' }, { repoURL: url, ref: 'twin' }),
  'a bad ref': ({ others, url }) => others.push({ repoURL: url, ref: 'my.values' }),
  'an override of another type'(draft) {
    helm(draft, { releaseName: 'web' });
    write(draft, '.argocd-source.yaml', { kustomize: { images: ['web:2'] } });
  },
  'a broken override': ({ files }) => (files['app/.argocd-source.yaml'] = 'helm: [a\n'),
};

const DIGEST = `sha256:${'a'.repeat(64)}`;
const component = (draft) =>
  write(draft, 'extra/kustomization.yaml', {
    apiVersion: 'kustomize.config.k8s.io/v1alpha1',
    kind: 'Component',
    configMapGenerator: [{ name: 'extra', literals: ['a=b'] }],
  });

const KUSTOMIZE = {
  plain() {},
  namePrefix(draft, { maybe }) {
    draft.kustomization.namePrefix = maybe(0.5, 'own-');
    kustomize(draft, { namePrefix: 'a-' });
  },
  nameSuffix: (draft) => kustomize(draft, { nameSuffix: '-z' }),
  namespace(draft, { maybe }) {
    draft.kustomization.namespace = maybe(0.5, 'own');
    kustomize(draft, { namespace: 'given' });
  },
  images: (draft, { pick }) =>
    kustomize(draft, {
      images: pick([
        ['web:2', 'registry.example:5000/proxy:3'],
        ['web=mirror.example:5000/web'],
        [`web=other@${DIGEST}`],
        [`web:2@${DIGEST}`],
        ['web:$ARGOCD_APP_NAME'],
      ]),
    }),
  'images over its own'(draft, { pick }) {
    draft.kustomization.images = [{ name: 'web', newName: 'own/web', newTag: '5' }];
    kustomize(draft, { images: [pick(['web:2', 'web=*:2', 'web=other:*', 'own/web:2'])] });
  },
  replicas(draft, { pick, maybe }) {
    draft.kustomization.replicas = maybe(0.5, [{ name: 'web', count: 9 }]);
    kustomize(draft, { replicas: [{ name: 'web', count: pick([0, 3, '4']) }] });
  },
  commonLabels: (draft, { pick }) => kustomize(draft, { commonLabels: { team: pick(['a', '$ARGOCD_APP_NAME']) } }),
  labelWithoutSelector: (draft, { chance }) =>
    kustomize(draft, { commonLabels: { team: 'a' }, labelWithoutSelector: true, labelIncludeTemplates: chance(0.5) }),
  forceCommonLabels(draft) {
    draft.kustomization.commonLabels = { team: 'own', tier: 'own' };
    kustomize(draft, { commonLabels: { team: 'a' }, forceCommonLabels: true });
  },
  commonAnnotations(draft, { chance }) {
    draft.kustomization.commonAnnotations = { own: 'kept' };
    kustomize(draft, { commonAnnotations: { app: 'is $ARGOCD_APP_NAME' }, commonAnnotationsEnvsubst: chance(0.5) });
  },
  forceCommonAnnotations(draft) {
    draft.kustomization.commonAnnotations = { note: 'own', own: 'kept' };
    kustomize(draft, { commonAnnotations: { note: 'https://a.example' }, forceCommonAnnotations: true });
  },
  patches(draft, { pick }) {
    write(draft, 'patch.yaml', { ...DEPLOYMENT, spec: { paused: true } });
    const operation = toYaml([{ op: 'add', path: '/spec/minReadySeconds', value: 5 }]);
    kustomize(draft, {
      patches: [pick([{ path: 'patch.yaml' }, { target: { kind: 'Deployment' }, patch: operation }])],
    });
  },
  components(draft, { maybe }) {
    component(draft);
    draft.kustomization.components = maybe(0.5, ['extra']);
    kustomize(draft, { components: ['extra'] });
  },
  ignoreMissingComponents(draft) {
    component(draft);
    kustomize(draft, { components: ['absent', 'extra'], ignoreMissingComponents: true });
  },
  'kubeVersion and apiVersions': (draft) => kustomize(draft, { kubeVersion: '1.29.0', apiVersions: ['a.example/v1'] }),
  'a base'(draft) {
    Object.assign(draft.files, { 'base/kustomization.yaml': 'resources: [b.yaml]', 'base/b.yaml': DIRECTORY['b.yml'] });
    draft.kustomization.resources = ['web.yaml', '../base'];
  },
  'a Chart.yaml beside it': ({ files }) => (files['app/Chart.yaml'] = CHART['Chart.yaml']),
  'an empty directory': (draft) => directory(draft, { recurse: false, jsonnet: {} }),
  'an empty helm': (draft) => helm(draft, { parameters: [] }),
  '.argocd-source-NAME.yaml': (draft) =>
    write(draft, `.argocd-source-${draft.name}.yaml`, { kustomize: { images: ['web:9'] } }),
};

const KUSTOMIZE_SLIPS = {
  'a file outside its folder'(draft, { pick }) {
    draft.files['outside.yaml'] = toYaml(configMap('outside'));
    const generator = [{ name: 'outside', files: ['../outside.yaml'] }];
    Object.assign(draft.kustomization, pick([{ resources: ['../outside.yaml'] }, { configMapGenerator: generator }]));
  },
  'a label that it has'(draft) {
    draft.kustomization.commonLabels = { team: 'own' };
    kustomize(draft, { commonLabels: { team: 'a' } });
  },
  'a label without selector that it has'(draft) {
    draft.kustomization.labels = [{ pairs: { team: 'own' } }];
    kustomize(draft, { commonLabels: { team: 'a' }, labelWithoutSelector: true });
  },
  'an annotation that it has'(draft) {
    draft.kustomization.commonAnnotations = { note: 'own' };
    kustomize(draft, { commonAnnotations: { note: 'a' } });
  },
  'labelIncludeTemplates alone': (draft) => kustomize(draft, { commonLabels: { a: 'b' }, labelIncludeTemplates: true }),
  'a missing component': (draft) => kustomize(draft, { components: ['absent'] }),
  'replicas of nothing': (draft) => kustomize(draft, { replicas: [{ name: 'absent', count: 1 }] }),
  'a count that is no number': (draft) => kustomize(draft, { replicas: [{ name: 'web', count: 'two' }] }),
  'an image with no change': (draft) => kustomize(draft, { images: ['web'] }),
  'a version': (draft) => kustomize(draft, { version: 'v4.5.7' }),
  'helm on an overlay': (draft) => helm(draft, { releaseName: 'web' }),
};

const FILES = {
  plain() {},
  recurse: (draft) => directory(draft, { recurse: true }),
  include: (draft, { pick, chance }) =>
    directory(draft, { recurse: chance(0.7), include: pick(['*.yaml', '{a.yaml,deep/*}', '**/e.yaml', '?.y*ml']) }),
  exclude: (draft, { pick, chance }) =>
    directory(draft, { recurse: chance(0.7), exclude: pick(['deep/*', '{a,b}.*', '*.json', '[a-c].*', 'd.yaml']) }),
  'a file that is no manifest': (draft) => write(draft, 'settings.yaml', { colour: 'red', of: { kind: 'paint' } }),
  'JSON that is no manifest': ({ files }) => (files['app/package.json'] = '{"name":"web"}'),
  'a file to skip': ({ files }) =>
    (files['app/skip.yaml'] = `# +argocd:skip-file-rendering\n${toYaml(configMap('skip'))}`),
  'a List': (draft) => write(draft, 'list.yaml', { apiVersion: 'v1', kind: 'List', items: [configMap('item')] }),
  'hook: Skip'(draft) {
    write(draft, 'hook.yaml', configMap('hook', { annotations: { 'argocd.argoproj.io/hook': 'Skip' } }));
    draft.isSynced = true;
  },
  'a second source'(draft) {
    draft.files['second/a.yaml'] = toYaml({ ...configMap('a'), data: { from: 'second' } });
    draft.others.push({ repoURL: draft.url, path: `${draft.folder}/second` });
  },
  'a destination by name': ({ spec }, { pick }) =>
    (spec.destination = { name: pick(['in-cluster', 'east']), namespace: 'shop' }),
};

const FILES_SLIPS = {
  'a document with no kind': (draft) => write(draft, 'z.yaml', configMap('z'), { metadata: { name: 'lost' } }),
  'a manifest that is not YAML': ({ files }) => (files['app/z.yaml'] = `${toYaml(configMap('z'))}a: [b\n`),
  jsonnet(draft) {
    draft.files['app/j.jsonnet'] = "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: std.extVar('name')}}";
    directory(draft, { jsonnet: { extVars: [{ name: 'name', value: 'j' }] } });
  },
  plugin: ({ source }) => (source.plugin = { name: 'absent' }),
  'a missing path': ({ source }) => (source.path += 's'),
  'an absolute path': ({ source }) => (source.path = `/${source.path}`),
  'a path to a file': ({ source }) => (source.path += '/a.yaml'),
  'no path': ({ source }) => delete source.path,
  'a server and a name': ({ spec }) => Object.assign(spec.destination, { name: 'in-cluster', server: IN_CLUSTER }),
  'no cluster': ({ spec }) => (spec.destination = { namespace: 'shop' }),
};

const remote = (draft, targetRevision) =>
  Object.assign(draft.source, { repoURL: CHARTS, chart: 'web', path: undefined, targetRevision });
const REMOTE = {
  chart: (draft, { pick }) => remote(draft, pick(['1.2.0', '1.x'])),
  'chart with a parameter'(draft) {
    remote(draft, '1.2.0');
    parameter(draft, 'replicas', '3');
  },
  'chart with no version': (draft) => remote(draft, undefined),
};

const hydrated = (fields) => (draft, random) => {
  fields(draft, random);
  draft.isHydrated = true;
};

const ROLE = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'reader' } };
const kinds = (...names) => names.map((name) => ({ group: name.split('/')[0], kind: name.split('/')[1] }));
const toCluster = ({ spec }, { pick }) =>
  (spec.destination = {
    namespace: 'shop',
    ...pick([{ server: IN_CLUSTER }, { name: 'in-cluster' }, { name: 'east' }, { server: serverOf('east') }]),
  });

const PROJECT = {
  sourceRepos: ({ project, url }, { pick }) =>
    (project.sourceRepos = pick([
      [url],
      [`${url}.git`],
      ['file:///**'],
      ['file:///*'],
      ['*', `!${url}`],
      ['!other'],
      [],
    ])),
  'destinations by namespace': ({ project }, { pick }) =>
    (project.destinations = pick([
      ['shop'],
      ['shop', 'oth*'],
      ['*', '!other'],
      ['!kube-*'],
      ['{shop,other}'],
      ['sh?p'],
    ]).map((namespace) => ({ server: '*', namespace }))),
  'destinations by cluster'(draft, random) {
    toCluster(draft, random);
    const entry = random.pick([
      { server: IN_CLUSTER },
      { name: 'in-cluster' },
      { name: 'ea*' },
      { server: 'https://1*' },
    ]);
    draft.project.destinations = [{ ...entry, namespace: '*' }];
  },
  'a cluster that is denied'(draft, random) {
    toCluster(draft, random);
    draft.project.destinations.push({
      ...random.pick([{ name: '!east' }, { server: `!${IN_CLUSTER}` }]),
      namespace: '*',
    });
  },
  clusterResourceWhitelist(draft, { pick }) {
    write(draft, 'role.yaml', ROLE);
    const named = (name) => [{ group: '*', kind: 'ClusterRole', name }];
    draft.project.clusterResourceWhitelist = pick([undefined, kinds('/Namespace'), named('read*'), named('writer')]);
  },
  clusterResourceBlacklist(draft, { pick }) {
    write(draft, 'role.yaml', ROLE);
    draft.project.clusterResourceBlacklist = kinds(pick(['rbac.*/*', '/ClusterRole', '*/Cluster{Role,RoleBinding}']));
  },
  namespaceResourceWhitelist: ({ project }, { pick }) =>
    (project.namespaceResourceWhitelist = pick([kinds('/ConfigMap'), kinds('apps/*'), kinds('*/*')])),
  namespaceResourceBlacklist: ({ project }, { pick }) =>
    (project.namespaceResourceBlacklist = kinds(pick(['/ConfigMap', '/Secret', '*/Config*']))),
  'a kind that is skipped'(draft) {
    write(draft, 'role.yaml', { ...ROLE, metadata: { name: 'a', annotations: { 'argocd.argoproj.io/hook': 'Skip' } } });
    draft.project.clusterResourceWhitelist = undefined;
  },
  permitOnlyProjectScopedClusters(draft, random) {
    toCluster(draft, random);
    draft.project.permitOnlyProjectScopedClusters = true;
  },
  CreateNamespace(draft, { pick }) {
    draft.spec.syncPolicy = { syncOptions: ['CreateNamespace=true'] };
    draft.project.clusterResourceWhitelist = pick([undefined, kinds('/Namespace')]);
  },
};

const OPEN_PROJECT = {
  sourceRepos: ['*'],
  destinations: [{ server: '*', namespace: '*' }],
  clusterResourceWhitelist: kinds('*/*'),
};
const CHART_DRAFT = { files: within('app', CHART) };
const OVERLAY_DRAFT = { files: { 'app/web.yaml': toYaml(DEPLOYMENT) }, kustomization: { resources: ['web.yaml'] } };
const DIRECTORY_DRAFT = { files: within('app', DIRECTORY) };

/** A case takes one entry of `table`, and up to two of `extras` before it. */
const FAMILIES = [
  { family: 'helm', start: CHART_DRAFT, table: HELM, extras: HELM, rounds: 2 },
  { family: 'helm', start: CHART_DRAFT, table: HELM_SLIPS },
  { family: 'helm', start: { files: {} }, table: REMOTE },
  { family: 'kustomize', start: OVERLAY_DRAFT, table: KUSTOMIZE, extras: KUSTOMIZE, rounds: 2 },
  { family: 'kustomize', start: OVERLAY_DRAFT, table: KUSTOMIZE_SLIPS },
  { family: 'directory', start: DIRECTORY_DRAFT, table: FILES, extras: FILES, rounds: 2 },
  { family: 'directory', start: DIRECTORY_DRAFT, table: FILES_SLIPS },
  { family: 'sourceHydrator', start: CHART_DRAFT, table: { helm: hydrated(HELM['a whole number']) } },
  { family: 'sourceHydrator', start: OVERLAY_DRAFT, table: { kustomize: hydrated(KUSTOMIZE.nameSuffix) } },
  { family: 'sourceHydrator', start: DIRECTORY_DRAFT, table: { directory: hydrated(FILES.recurse) } },
  {
    family: 'project',
    start: { ...DIRECTORY_DRAFT, project: OPEN_PROJECT, isSynced: true },
    table: PROJECT,
    rounds: 3,
  },
];

export const declared = (kind, name, spec) => ({
  apiVersion: ARGO,
  kind,
  metadata: { name, namespace: 'argocd' },
  spec,
});

function finished({ name, folder, files, source, others, spec, kustomization, project, isHydrated, isSynced }) {
  const syncSource = { targetBranch: `hydrated/${name}`, path: 'out' };
  const sources = isHydrated
    ? { sourceHydrator: { drySource: { ...source, targetRevision: 'HEAD' }, syncSource } }
    : others.length > 0
      ? { sources: [source, ...others] }
      : { source };
  if (kustomization) files['app/kustomization.yaml'] = toYaml(kustomization);
  const application = declared('Application', name, { project: project ? name : 'default', ...spec, ...sources });
  const objects = [application, ...(project ? [declared('AppProject', name, project)] : [])];
  return { name, objects, files: within(folder, files), isSynced };
}

export function applicationCases(random, url) {
  const plans = FAMILIES.flatMap(({ table, rounds = 1, ...rest }) =>
    random.times(rounds, () => Object.entries(table).map((entry) => ({ ...rest, entry }))).flat(),
  );
  return plans.map(({ family, start, extras, entry }, index) => {
    const [name, folder] = [`app${index}`, `cases/app${index}`];
    const source = { repoURL: url, path: `${folder}/app` };
    const spec = { destination: { server: IN_CLUSTER, namespace: 'shop' } };
    const draft = { ...structuredClone(start), name, folder, url, source, spec, others: [] };
    const more = extras ? random.times(random.below(3), () => random.pick(Object.entries(extras))) : [];
    const entries = new Map([...more, entry]);
    for (const change of entries.values()) change(draft, random);
    return { ...finished(draft), title: `${family}: ${[...entries.keys()].join(', ')}` };
  });
}
