import { expect, test } from 'vitest';
import { startServer } from '../support/language-client';
import { project } from '../support/project';

const WITH_SNIPPETS = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
const MARKUP = '[Click](command:evil) ![a](https://example.test/a.png) <b>bold</b> $(zap)';

const CRD = `
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.example.test}
  spec:
    group: example.test
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            required: [spec]
            properties:
              spec:
                type: object
                required: [colour, size]
                properties:
                  colour: {type: string, enum: [red, green], description: The colour of the lid.}
                  size: {type: integer}
                  note: {type: string, description: '${MARKUP}', default: '${MARKUP}'}
`;
const SETTINGS = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n';
const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n';
const CONTAINER = `${POD}  containers:\n    - name: web\n      image: web\n`;
const WIDGET = 'apiVersion: example.test/v1\nkind: Widget\nmetadata:\n  name: first\nspec:\n';

/** Its requests put a text in one open file, and are made where `‸` stands. */
async function editing(files = {}, options = {}, name = 'edited.yaml') {
  const client = await startServer(project({ [name]: '', ...files }), options);
  await client.indexed();
  await client.open(name);
  const write = (text) => client.replace(name, client.text(name), text);
  const ask = async (method, marked) => {
    await write(marked.replace('‸', ''));
    const lines = marked.split('‸')[0].split('\n');
    const position = { line: lines.length - 1, character: lines.at(-1).length };
    return client.request(`textDocument/${method}`, { textDocument: { uri: client.uriOf(name) }, position });
  };
  const item = async (marked, label) => (await ask('completion', marked)).find((each) => each.label === label);
  return {
    client,
    write,
    item,
    labels: async (marked) => (await ask('completion', marked)).map(({ label }) => label),
    hover: async (marked) => (await ask('hover', marked))?.contents.value,
    documentation: async (marked, label) =>
      (await client.request('completionItem/resolve', await item(marked, label))).documentation,
    async accept(marked, label) {
      const { textEdit, additionalTextEdits = [] } = await item(marked, label);
      return client.after({ changes: { [client.uriOf(name)]: [...additionalTextEdits, textEdit] } }, name);
    },
  };
}

test('a built-in field is described in its hover and in its completion', async () => {
  const { hover, documentation } = await editing();
  const shown = await hover(`${CONTAINER}      imagePull‸Policy: Always\n`);
  expect(shown).toContain('Allowed values: Always, IfNotPresent, Never');
  expect(shown).toContain('Image pull policy.');
  expect(await hover(POD.replace('Pod', 'P‸od'))).toContain('Pod is a collection of containers');
  expect(await documentation(`${CONTAINER}      ‸`, 'workingDir')).toMatch(/^Container's working directory/);
});

test('a half-typed line is completed, though the document does not parse', async () => {
  const { accept, labels } = await editing();
  const around = (line) => `${CONTAINER}      ${line}\n      tty: true\n`;
  expect(await accept(around('imagePu‸'), 'imagePullPolicy')).toBe(around('imagePullPolicy: '));
  expect(await labels(around('ports: [{protocol: ‸'))).toEqual(['SCTP', 'TCP', 'UDP']);
});

test('a custom resource is completed and described from its CRD', async () => {
  const { labels, hover, accept, documentation } = await editing({ 'crds/widget.yaml': CRD });
  expect(await labels('apiVersion: example.test/v1\nkind: ‸')).toEqual(['Widget']);
  expect(await labels('apiVersion: ‸\nkind: Widget')).toEqual(['example.test/v1']);
  expect(await accept('kind: Wid‸', 'Widget')).toMatch(/^apiVersion: example.test\/v1\nkind: Widget\n[^]*\n {2}size: /);
  expect(await labels(`${WIDGET}  ‸`)).toEqual(['colour', 'size', 'required fields', 'note']);
  expect(await labels(`${WIDGET}  colour: ‸`)).toEqual(['red', 'green']);
  expect(await hover(`${WIDGET}  col‸our: red`)).toBe(
    'colour: string, required\n\n- Allowed values: red, green\n\nThe colour of the lid.',
  );
  expect(await documentation(`${WIDGET}  ‸`, 'colour')).toBe('The colour of the lid.');
});

test('a kind whose definition is shipped is completed and described', async () => {
  const { labels, hover } = await editing();
  const release = 'apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: web\nspec:\n';
  expect(await labels('apiVersion: helm.toolkit.fluxcd.io/v2\nkind: ‸')).toEqual(['HelmRelease']);
  expect((await labels('apiVersion: ‸\nkind: HelmRelease'))[0]).toBe('helm.toolkit.fluxcd.io/v2');
  expect(await labels(`${release}  install:\n    ‸`)).toContain('createNamespace');
  expect(await hover(`${release}  max‸History: 1`)).toMatch(/^maxHistory: number[^]*revisions/);
});

test('an unsaved edit to a CRD is followed', async () => {
  const { client, labels } = await editing({ 'widget.yaml': CRD });
  expect(await labels(`${WIDGET}  colour: ‸`)).toEqual(['red', 'green']);
  await client.open('widget.yaml');
  await client.replace('widget.yaml', 'green', 'blue');
  expect(await labels(`${WIDGET}  colour: ‸`)).toEqual(['red', 'blue']);
});

test("a CRD's text is never markup, in a hover or in a snippet", async () => {
  const crd = CRD.replaceAll('size', 'size$HOME');
  const { hover, item, documentation } = await editing({ 'widget.yaml': crd }, { capabilities: WITH_SNIPPETS });
  const escaped = String.raw`\[Click\](command:evil) \!\[a\](https\://example.test/a.png) \<b\>bold\</b\> \$(zap)`;
  expect(await hover(`${WIDGET}  no‸te: a`)).toBe(`note: string\n\n- Default: ${escaped}\n\n${escaped}`);
  // The protocol shows a bare string as plain text.
  expect(await documentation(`${WIDGET}  ‸`, 'note')).toBe(MARKUP);
  expect((await item(`${WIDGET}  ‸`, 'required fields')).textEdit.newText).toContain('size\\$HOME');
});

test("a patch is offered fields and its base's names, and no required fields", async () => {
  const files = {
    'base/kustomization.yaml': 'resources: [pod.yaml]',
    'base/pod.yaml': `${CONTAINER}  volumes: [{name: cache, emptyDir: {}}]\n`,
    'prod/kustomization.yaml': 'resources: [../base]\npatches: [{path: patch.yaml}]',
    'prod/patch.yaml': CONTAINER,
  };
  const { labels, hover } = await editing(files, {}, 'prod/patch.yaml');
  const mount = `${CONTAINER}      volumeMounts:\n        - `;
  expect(await labels(`${mount}name: ‸`)).toEqual(['cache']);
  expect(await labels(`${mount}‸`)).toContain('mountPath');
  expect(await labels(`${mount}‸`)).not.toContain('required fields');
  expect(await hover(`${mount}mount‸Path: /cache`)).toContain('Path within the container');
});

test('required fields have tab stops only for a client that takes snippets', async () => {
  const marked = `${POD}  containers:\n    - ‸`;
  const rich = await editing({}, { capabilities: WITH_SNIPPETS });
  expect(await rich.item(marked, 'required fields')).toMatchObject({
    insertTextFormat: 2,
    textEdit: { newText: expect.stringMatching(/^name: \$\{?1.*\n {2}image: \$\{?2/) },
  });
  const plain = await editing();
  expect(await plain.item(marked, 'required fields')).not.toHaveProperty('insertTextFormat');
  expect(await plain.accept(marked, 'required fields')).toBe(`${POD}  containers:\n    - name: \n      image: `);
});

test('.leadline.yaml is completed and described', async () => {
  const { labels, hover } = await editing({}, {}, '.leadline.yaml');
  expect(await labels('rules:\n  api/unk‸')).toContain('api/unknown-field');
  expect(await hover('cr‸ds: []')).toContain('CustomResourceDefinitions');
});

test('leadline.schemaSupport turns off what a schema checker does too, and nothing else', async () => {
  const { client, write, labels, hover } = await editing({ 'settings.yaml': SETTINGS });
  const set = (schemaSupport) =>
    client.notify('workspace/didChangeConfiguration', { settings: { leadline: { schemaSupport } } });
  const faulty = `${CONTAINER}      imagePolicy: Always\n---\n${SETTINGS.replace('settings', 'Not_A_Name')}`;
  await write(faulty);
  const [, other] = await client.shows('edited.yaml', 'api/unknown-field', expect.stringMatching(/^api\//));

  await set(false);
  await client.shows('edited.yaml', other.code);
  expect(await labels(`${CONTAINER}      ‸`)).toEqual([]);
  expect(await hover(`${CONTAINER}      t‸ty: true`)).toBeUndefined();
  expect(await labels(`${CONTAINER}      envFrom:\n        - configMapRef:\n            name: ‸`)).toEqual([
    'settings',
  ]);

  await write(faulty);
  await set(true);
  await client.shows('edited.yaml', 'api/unknown-field', other.code);
  expect(await labels(`${CONTAINER}      ‸`)).toContain('tty');
});
