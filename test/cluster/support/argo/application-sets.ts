// ApplicationSets. Each deploys one chart, whose values show what the template was filled in with.
import { toYaml } from '../differential';
import { IN_CLUSTER, serverOf } from './addresses';
import { declared } from './applications';
import { CHART, within } from './folders';

const cluster = (id, name, labels) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: {
    name: id,
    namespace: 'argocd',
    labels: { 'argocd.argoproj.io/secret-type': 'cluster', ...labels },
    annotations: { region: `${id}-1` },
  },
  ...(id === 'east'
    ? { stringData: { name, server: serverOf(id) } }
    : { data: { name: btoa(name), server: btoa(serverOf(id)) } }),
});
export const CLUSTERS = [cluster('east', 'east', { stage: 'prod' }), cluster('west', 'West_2', { stage: 'dev' })];

export const SET_FILES = {
  ...within('sets/chart', CHART),
  ...within('sets/teams', {
    'red/config.yaml': toYaml({ id: 'red', size: 1234567, isLive: true, owner: { name: 'Ann' }, zones: ['a', 'b'] }),
    'Blue_Team/config.yaml': toYaml({ id: 'blue', size: 2.5, isLive: false, owner: { name: 'Bo' }, zones: ['c'] }),
    'red/old/config.yaml': toYaml({ id: 'old', size: 1, isLive: false, owner: { name: 'Cy' }, zones: ['d'] }),
    '.hidden/notes.txt': 'Hidden.\n',
  }),
  'sets/several.json': JSON.stringify([{ id: 'one' }, { id: 'two' }]),
  'sets/stages.yaml': toYaml({ stages: [{ id: 'dev' }, { id: 'prod' }] }),
  'sets/broken.txt': 'just words\n',
};

const list = (...elements) => ({ list: { elements } });
const matrix = (...generators) => ({ matrix: { generators } });
const merge = (mergeKeys, ...generators) => ({ merge: { mergeKeys, generators } });
const paths = (...all) => all.map((path) => ({ path: `sets/${path.replace('!', '')}`, exclude: path.startsWith('!') }));
const STAGES = list({ id: 'dev', size: 'small' }, { id: 'prod', size: 'large' });
const PROD = { matchLabels: { stage: 'prod' } };
const expression = (key, operator, values?) => ({ matchExpressions: [{ key, operator, values }] });

/**
 * Each gives `generators`, the parameter that tells its Applications apart as `id`, and those to `show`.
 * `p` writes a placeholder, and `git` a git generator.
 */
const GENERATORS = {
  list: () => ({ generators: [STAGES], show: ['size'] }),
  'list with values': () => ({ generators: [list({ id: 'a', values: { size: 'x' } })], show: ['values.size'] }),
  'list with a number': ({ pick }) => ({ generators: [list({ id: 'a', size: pick([3, true, 1e7]) })], show: ['size'] }),
  'list with a map': () => ({ generators: [list({ id: 'a', owner: { name: 'Ann' } })], show: ['owner.name'] }),
  'empty list': () => ({ generators: [list()] }),
  elementsYaml: () => ({ generators: [{ list: { elements: [{ id: 'a' }], elementsYaml: toYaml([{ id: 'b' }]) } }] }),
  'two generators': () => ({ generators: [list({ id: 'a' }), list({ id: 'b' })] }),
  'one name twice': () => ({ generators: [list({ id: 'a' }), list({ id: 'a' })] }),
  selector: ({ pick }) => ({
    generators: [
      { ...STAGES, selector: pick([{ matchLabels: { size: 'large' } }, expression('id', 'NotIn', ['prod'])]) },
    ],
  }),
  'bad selector': ({ pick }) => ({
    generators: [{ ...STAGES, selector: pick([expression('id', 'In', []), expression('id', 'Equals', ['dev'])]) }],
  }),
  "a generator's template"({ url }) {
    const source = { repoURL: url, path: '', helm: { releaseName: 'own', valuesObject: { own: true } } };
    const template = { metadata: {}, spec: { project: '', destination: { namespace: 'own' }, source } };
    return { generators: [{ list: { elements: [{ id: 'a' }], template } }] };
  },
  directories: ({ git, isGo, pick }) => ({
    generators: [git({ directories: pick([paths('teams/*'), paths('teams/*', '!teams/r?d'), paths('*/*/old')]) })],
    id: 'path.basenameNormalized',
    show: ['path.basename', isGo ? 'path.path' : 'path[1]'],
  }),
  'directories with values': ({ git, p }) => ({
    generators: [
      git({ directories: paths('teams/red'), pathParamPrefix: 'x', values: { a: `${p('x.path.basename')}!` } }),
    ],
    id: 'x.path.basename',
    show: ['values.a'],
  }),
  files: ({ git, pick, isGo }) => ({
    generators: [git({ files: pick([paths('teams/*/config.yaml', '!*/old/*'), paths('teams/**/config.yaml')]) })],
    show: ['size', 'isLive', 'owner.name', 'path.filenameNormalized', isGo ? 'zones' : 'zones.0'],
  }),
  'a file with a list': ({ git }) => ({ generators: [git({ files: paths('several.json') })] }),
  'a file with no map': ({ git }) => ({ generators: [git({ files: paths('broken.txt') })], id: 'path.filename' }),
  'git with no pattern': ({ git }) => ({ generators: [git({})] }),
  clusters: () => ({ generators: [{ clusters: {} }], id: 'nameNormalized', show: ['name', 'server'], isRemote: true }),
  'clusters with a selector': ({ pick, p }) => ({
    generators: [
      {
        clusters: { selector: pick([PROD, expression('stage', 'NotIn', ['prod'])]), values: { at: `in ${p('name')}` } },
      },
    ],
    id: 'nameNormalized',
    show: ['metadata.labels.stage', 'metadata.annotations.region', 'values.at'],
    isRemote: true,
  }),
  matrix: () => ({ generators: [matrix(list({ team: 'red' }), STAGES)], show: ['team', 'size'] }),
  'matrix with a clash': () => ({ generators: [matrix(list({ size: 'own' }), STAGES)], show: ['size'] }),
  'matrix of one or three': ({ pick }) => ({
    generators: [pick([matrix(STAGES), matrix(STAGES, list({ a: 'a' }), list({ b: 'b' }))])],
  }),
  'matrix that fills in a pattern': ({ git, p }) => ({
    generators: [matrix(list({ team: 'red' }), git({ files: paths(`teams/${p('team')}/config.yaml`) }))],
    show: ['owner.name'],
  }),
  'matrix that fills in a selector': ({ p }) => ({
    generators: [matrix(STAGES, { clusters: { selector: { matchLabels: { stage: p('id') } } } })],
    show: ['name'],
  }),
  merge: () => ({ generators: [merge(['id'], STAGES, list({ id: 'prod', size: '' }, { id: 'x' }))], show: ['size'] }),
  'merge over clusters': ({ isGo }) => ({
    generators: [
      merge(
        ['nameNormalized'],
        { clusters: { selector: expression('stage', 'Exists'), values: { size: 'small', tier: 'web' } } },
        list({ nameNormalized: 'east', ...(isGo ? { values: { size: 'large' } } : { 'values.size': 'large' }) }),
      ),
    ],
    id: 'nameNormalized',
    show: ['values.size'],
  }),
  'merge in a matrix': () => ({
    generators: [
      matrix(list({ team: 'red' }), {
        ...merge(['id'], STAGES, list({ id: 'dev', size: 'tiny' })),
        selector: expression('size', 'In', ['tiny']),
      }),
    ],
    show: ['size', 'team'],
  }),
  'merge with one key twice': () => ({ generators: [merge(['id'], STAGES, list({ id: 'dev' }, { id: 'dev' }))] }),
  'merge with too little': ({ pick }) => ({ generators: [pick([merge(['id'], STAGES), merge([], STAGES, STAGES)])] }),
};

const ELEMENT = { id: 'a', team: 'My_Team', size: 3, isLive: true, zones: ['x', 'y'], limits: { cpu: '1', pods: 2 } };
const showing = (text, more = {}) => ({ generators: [list(ELEMENT)], texts: { text }, ...more });
const patching = (...lines) => showing('plain', { spec: { templatePatch: `${lines.join('\n')}\n` } });
const STRICT = { spec: { goTemplateOptions: ['missingkey=error'] } };

/** Only with `goTemplate`. */
const TEMPLATES = {
  texts: () => showing('{{ .team | lower | replace "_" "-" | trunc 5 }} {{ normalize .team }} {{ upper .id | quote }}'),
  affixes: () => showing('{{ trimPrefix "My" .team | trimSuffix "m" }} {{ hasPrefix "My" .team }} {{ base "a/b" }}'),
  lists: () => showing('{{ join "+" .zones }} {{ index .zones 1 }} {{ len .zones }} {{ splitList "_" .team | last }}'),
  defaults: () => showing('{{ .absent | default "b" }} {{ dig "limits" "gpu" "none" . }} {{ hasKey . "size" }}'),
  printf: () => showing('{{ printf "%s-%v" .id .size }} {{ toJson .limits }} {{ .limits }} {{ ternary 1 2 .isLive }}'),
  blocks: () =>
    showing(
      '{{ if and .isLive (ne .id "b") }}{{ range $i, $z := .zones }}{{ $i }}{{ $z }}{{ $.id }}{{ end }}{{ end }}',
    ),
  'braces for the chart': () => showing('{{ `{{ .Release.Name }}` }} {{ "{{" }} a }}'),
  'a guarded key': () => showing('{{ if .absent }}a{{ else }}b{{ end }}'),
  'a guarded key, strictly': () => showing('{{ if .absent }}a{{ end }}', STRICT),
  'a default, strictly': () => showing('{{ .absent | default "b" }}', STRICT),
  'index, strictly': () => showing('{{ index . "absent" | default "b" }}', STRICT),
  'a number against a literal': () => showing('{{ if eq .size 3 }}a{{ end }}'),
  'a block with no end': () => showing('{{ if .isLive }}a'),
  'a function that is not modelled': () => showing('{{ sha256sum .id }}'),
  'a key': () => showing('plain', { texts: { '{{ .id }}-key': 'b' } }),
  'elementsYaml from a file': ({ git }) => ({
    generators: [
      matrix(git({ files: paths('stages.yaml') }), { list: { elements: [], elementsYaml: '{{ .stages | toJson }}' } }),
    ],
  }),
  flatList: () => ({
    generators: [matrix(list({ id: 'a' }), { clusters: { selector: PROD, flatList: true } })],
    texts: { text: '{{ range .clusters }}{{ .name }}{{ end }}' },
  }),
  templatePatch: () =>
    patching(
      'spec:',
      '  project: other',
      '{{- if .isLive }}',
      '  destination: {namespace: live-{{ .id }}}',
      '{{- end }}',
    ),
  'templatePatch with values': () =>
    patching('spec:', '  source:', '    helm:', '      valuesObject:', '        {{- toYaml .limits | nindent 8 }}'),
  'templatePatch with a list': () =>
    patching(
      'spec:',
      '  source:',
      '    helm:',
      '      valuesObject: null',
      '      parameters:',
      '      {{- range $name, $value := .limits }}',
      '        - {name: {{ $name }}, value: {{ $value | quote }} }',
      '      {{- end }}',
    ),
  'templatePatch with a name': () => patching('metadata:', '  name: patched-{{ .id }}'),
  'templatePatch that is empty': () => patching('{{ if not .isLive }}spec: {}{{ end }}'),
  'templatePatch that is not YAML': () => patching('spec:', '  destination: {namespace: {{ .id }}'),
  'templatePatch of the wrong type': ({ pick }) =>
    pick([
      patching('spec: {syncPolicy: {automated: {prune: "{{ .isLive }}"}}}'),
      patching('metadata: {labels: {size: {{ .size }} } }'),
    ]),
};

export function applicationSetCases(random, url) {
  const plans = [
    ...Object.entries(GENERATORS).flatMap((entry) => [false, true].map((isGo) => ({ entry, isGo }))),
    ...Object.entries(TEMPLATES).map((entry) => ({ entry, isGo: true })),
  ];
  return plans.map(({ entry: [title, make], isGo }, index) => {
    const name = `set${index}`;
    const p = (parameter) => (isGo ? `{{ .${parameter} }}` : random.pick([`{{${parameter}}}`, `{{ ${parameter} }}`]));
    const git = (settings) => ({ git: { repoURL: url, revision: 'HEAD', ...settings } });
    const { generators, id = 'id', show = [], texts, isRemote, spec } = make({ ...random, url, isGo, p, git });
    const template = {
      metadata: { name: `${name}-${p(id)}` },
      spec: {
        project: 'default',
        destination: { server: isRemote ? p('server') : IN_CLUSTER, namespace: 'shop' },
        source: { repoURL: url, path: 'sets/chart', helm: { valuesObject: { shown: show.map(p), ...texts } } },
      },
    };
    const objects = [declared('ApplicationSet', name, { goTemplate: isGo, generators, template, ...spec })];
    return { name, title: `ApplicationSet${isGo ? ' with goTemplate' : ''}: ${title}`, objects, files: {} };
  });
}
