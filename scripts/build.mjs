import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import picomatch from 'picomatch';
import { writeDefinitions } from './definitions.mjs';
import { writeDescriptions } from './descriptions.mjs';
import { notices } from './notices.mjs';

const root = resolve(dirname(fileURLToPath(import.meta.url)), '..');
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Two builds of one version may judge differently, so each has its own entries in the user's cache. */
function sourceHash() {
  const hash = createHash('sha256').update(readFileSync(join(root, 'package.json')));
  const entries = readdirSync(join(root, 'server'), { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath ?? entry.path, entry.name));
  for (const file of [join(root, 'package-lock.json'), ...files.sort()].filter(existsSync))
    hash.update(readFileSync(file));
  return hash.digest('hex');
}

/** Gives the bundles Vitest's eager `import.meta.glob`, so that a new rule or format needs no entry in any list. */
const globImports = {
  name: 'glob-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]server[\\/]src[\\/].+[\\/]all\.ts$/ }, ({ path }) => {
      const folder = dirname(path);
      const written = readFileSync(path, 'utf8');
      const [call, glob] = /import\.meta\.glob<\w+>\('([^']+)'[^)]*\)/.exec(written);
      const matches = picomatch(glob);
      const files = readdirSync(folder, { recursive: true })
        .map((file) => file.replaceAll('\\', '/'))
        .filter((file) => matches(file))
        .map((file) => `./${file}`);
      const imports = files.map((file, index) => `import module${index} from '${file}';`).join('');
      const modules = files.map((file, index) => `'${file}': module${index}`).join(',');
      const source = written.replace(call, `({${modules}})`);
      return { contents: imports + source, loader: 'ts' };
    });
  },
};

/** Few runs need these, so each is a file of its own that is compiled only when it is required. */
const LATE_LIBRARIES = {
  cel: ['@bufbuild/cel', '@bufbuild/cel/ext'],
  re2: ['@bufbuild/re2'],
  tar: ['tar'],
  semver: ['semver'],
  proxies: ['http-proxy-agent', 'https-proxy-agent', 'socks-proxy-agent'],
  globs: ['picomatch'],
};

/** A lone module may be a function, which `export *` would lose. */
const sourceOf = (modules) =>
  modules.length === 1
    ? `module.exports = require('${modules[0]}');`
    : modules.map((module) => `export * from '${module}';`).join('');

const lateLibraries = (ownName) => ({
  name: 'late-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, importer }) => {
      // The language client has a semver of its own.
      if (!/libraries\.ts$|@bufbuild/.test(importer)) return undefined;
      const name = Object.keys(LATE_LIBRARIES).find((each) => LATE_LIBRARIES[each].includes(path));
      return name && name !== ownName ? { path: `./${name}.js`, external: true } : undefined;
    });
  },
});

const lateChildProcess = {
  name: 'late-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:)?child_process$/ }, ({ importer }) =>
      /[\\/](commander|vscode-languageserver)[\\/]lib[\\/]/.test(importer)
        ? { path: join(root, 'server/src/late-child-process.ts') }
        : undefined,
    );
  },
};

const entryPoints = {
  extension: 'client/src/extension.ts',
  server: 'server/src/lsp/launcher.ts',
  'server-bundle': 'server/src/lsp/main.ts',
  cli: 'server/src/cli/launcher.ts',
  'cli-bundle': 'server/src/cli/main.ts',
  spawner: 'server/src/render/spawner-process.ts',
  'validation-worker': 'server/src/analysis/validation-worker.ts',
  'cluster-worker': 'server/src/cluster/client/worker.ts',
};

const common = {
  absWorkingDir: root,
  outdir: 'dist',
  bundle: true,
  minify: !process.argv.includes('--debug'),
  sourcemap: true,
  metafile: true,
  logLevel: 'warning',
};

const forNode = { ...common, platform: 'node', target: 'node20', format: 'cjs' };

const builds = await Promise.all([
  ...Object.entries(LATE_LIBRARIES).map(([name, modules]) =>
    build({
      ...forNode,
      stdin: { contents: sourceOf(modules), resolveDir: root },
      outdir: undefined,
      outfile: `dist/${name}.js`,
      plugins: [lateLibraries(name)],
    }),
  ),
  build({
    ...forNode,
    entryPoints,
    external: ['vscode'],
    loader: { '.jsonl': 'text' },
    define: { LEADLINE_VERSION: JSON.stringify(version), LEADLINE_BUILD: JSON.stringify(sourceHash()) },
    plugins: [globImports, lateLibraries(), lateChildProcess],
  }),
  build({
    ...common,
    entryPoints: { 'nodes-table': 'client/src/nodes-table/page/main.ts' },
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
  }),
]);

const outputs = builds.flatMap(({ metafile }) => Object.values(metafile.outputs));
const bundled = outputs.flatMap(({ inputs }) => Object.keys(inputs));
const quoted = [writeDescriptions(root), ...(await writeDefinitions(root))];
writeFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), notices(root, [...bundled, ...quoted]));

// One wide character in a regular expression would make V8 hold the whole source at two bytes a character.
for (const bundle of ['dist/server-bundle.js', 'dist/cli-bundle.js'].map((file) => join(root, file))) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}
