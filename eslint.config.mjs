import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import globals from 'globals';
import { preProcessFile } from 'typescript';
import typescript from 'typescript-eslint';

/** Each imports only from those before it, so there can be no cycle between folders. */
const LAYERS = [
  ...[
    'cache',
    'syntax',
    'ecosystem',
    'kubernetes',
    'model',
    'predictions',
    'graph',
    'commands',
    'formats',
    'config',
    'files',
  ],
  ...['provenance', 'render', 'secrets', 'rules', 'engine'],
  ...['findings', 'fixes', 'ide', 'analysis', 'cluster/client', 'cluster/reports', 'cluster/session', 'lsp', 'cli'],
];
/** Kubernetes and its add-ons know nothing of text, and the two shells nothing of each other. */
const STRANGERS = { ecosystem: 'syntax', kubernetes: 'syntax', cli: 'lsp' };
/** What a shell may ask of these, it asks of `Analysis`. */
const BEHIND_FACADE =
  /^(files|model\/(build|finding|object|file-object|files|scope)$|engine|render|findings|fixes|ide|analysis\/workspace$)/;
/** They hold functions or other objects of an analysis. A shell gets plain data in their place. */
const INNER_TYPES = [
  'Workspace',
  'Finding',
  'OfferedFix',
  'Build',
  'Rule',
  'Report',
  'KubeObject',
  'FileObject',
  'Files',
];
const SHELLS = ['cli', 'lsp'];
const SOURCE = join(fileURLToPath(import.meta.url), '../server/src');

const layerOf = (path) =>
  LAYERS.find((layer) => `${relative(SOURCE, path).replaceAll(sep, '/')}/`.startsWith(`${layer}/`));

/** It resolves each path, because folders of one name, such as `formats`, stand in several places. */
const layers = {
  create(context) {
    const own = layerOf(context.filename);
    const check = ({ source, specifiers = [] }) => {
      for (const node of SHELLS.includes(own) && source?.value?.startsWith('.') ? specifiers : [])
        if (INNER_TYPES.includes((node.imported ?? node.local).name))
          context.report({ node, message: `${own} gets only plain data from Analysis, such as a PlainFinding.` });
      const other = source?.value?.startsWith('.') && layerOf(join(dirname(context.filename), source.value));
      const path = other && relative(SOURCE, join(dirname(context.filename), source.value)).replaceAll(sep, '/');
      if (other && SHELLS.includes(own) && BEHIND_FACADE.test(path))
        context.report({ node: source, message: `${own} may not import ${path}. Ask Analysis instead.` });
      else if (other === 'rules' && !['rules', 'engine'].includes(own))
        context.report({ node: source, message: 'Only the engine imports rules. Ask engine/rules or Analysis.' });
      else if (other && (LAYERS.indexOf(other) > LAYERS.indexOf(own) || STRANGERS[own] === other))
        context.report({
          node: source,
          message: `${own ?? 'This file'} may not import ${other}. See docs/architecture.md.`,
        });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const fileNamed = (from, path) => ['.ts', '/index.ts'].map((end) => join(dirname(from), path + end)).find(existsSync);
const imports = new Map();

function importsOf(file) {
  if (!imports.has(file)) {
    const paths = preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);
    imports.set(
      file,
      paths.flatMap((path) => (path.startsWith('.') && fileNamed(file, path)) || []),
    );
  }
  return imports.get(file);
}

function leadsTo(file, target) {
  const reached = new Set([file]);
  for (const each of reached) for (const next of importsOf(each)) reached.add(next);
  return reached.has(target);
}

/** An import of types counts too, which the usual plugins pass over. */
const circles = {
  create: (context) => ({
    'ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration'({ source }) {
      const other = source?.value.startsWith('.') && fileNamed(context.filename, source.value);
      if (other && leadsTo(other, context.filename))
        context.report({ node: source, message: 'That file leads back to this one. Move what they share to a third.' });
    },
  }),
};

const io = { regex: '^node:(fs|net|http|https|child_process|worker_threads)', message: 'This layer does no I/O.' };
const editor = { regex: '^vscode(-language.*)?$', message: 'Only lsp/ and the client know of LSP and VS Code.' };
const kubernetesClient = { regex: '^@kubernetes/', allowTypeImports: true, message: 'Only its types are used here.' };
const disk = {
  regex: '^(node:)?fs(/|$)|/files/(?!(file-view|source-file)$)',
  message: "Ask `Files` for the repository's files.",
};
/** They start the tools, or keep the cache of downloads and the temporary copies. */
const RENDER_IO =
  'server/src/render/{run,temporary,tree-copy,staging-folder,fingerprint,tool-identity,helm/cache,helm/pull,remote/cache,remote/downloads,remote/draft,remote/git}.ts';

const SENTENCE = '[type="MemberExpression"][property.name=/^(message|title)$/]';
const readsSentence = [
  `CallExpression > MemberExpression[property.name=/^(includes|startsWith|endsWith|match|matchAll|search|indexOf|replace|replaceAll|split)$/] > ${SENTENCE}.object`,
  `CallExpression[callee.property.name=/^(test|exec|startsWith|includes)$/] > ${SENTENCE}.arguments`,
  `BinaryExpression[operator=/^[!=]==$/] > ${SENTENCE}`,
].map((selector) => ({ selector, message: 'Sentences are for people. Ask the code, arguments, tags or id.' }));
/** They read what a library, Node or Kubernetes itself says. */
const FOREIGN_SENTENCES = 'server/src/{syntax/**,kubernetes/api/**,analysis/replace-file.ts}';

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const PURE =
  '{syntax,ecosystem,kubernetes,model,predictions,graph,commands,rules,formats,config,provenance,engine,findings,fixes}';
const browserOnly = Object.keys(globals.browser).filter((name) => !(name in globals.node));

export default typescript.config(
  { ignores: ['dist', '.vscode-test', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['client/src/**', 'server/src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  // tsc knows the DOM everywhere, but only a webview's page has one.
  {
    files: ['client/src/**', 'server/src/**'],
    ignores: ['client/src/nodes-table/page/**'],
    rules: { 'no-restricted-globals': ['error', ...browserOnly] },
  },
  { plugins: { leadline: { rules: { layers, circles } } } },
  { files: ['client/src/**', 'server/src/**'], rules: { 'leadline/circles': 'error' } },
  { files: ['server/src/**'], rules: { 'leadline/layers': 'error' } },
  {
    files: ['server/src/**'],
    ignores: [FOREIGN_SENTENCES],
    rules: { 'no-restricted-syntax': ['error', ...readsSentence] },
  },
  forbid(['server/src/**'], editor, kubernetesClient),
  forbid([`server/src/${PURE}/**`], io, editor, kubernetesClient),
  { ...forbid(['server/src/render/**'], disk, editor, kubernetesClient), ignores: [RENDER_IO] },
  forbid(['server/src/{lsp,protocol}/**'], kubernetesClient),
  forbid(
    ['client/src/**'],
    { regex: 'server/src/(?!protocol$)', message: 'The client imports only protocol/.' },
    kubernetesClient,
  ),
);
