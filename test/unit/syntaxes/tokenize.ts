import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import manifest from '../../../package.json';

const require = createRequire(import.meta.url);
const { grammars } = manifest.contributes;
const files = Object.fromEntries([
  ...grammars.map(({ scopeName, path }) => [scopeName, require.resolve(`../../../${path}`)]),
  ['source.yaml', require.resolve('tm-grammars/grammars/yaml.json')],
]);

// Wired from the manifest, as VS Code does it.
const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')))
    .then(() => oniguruma),
  loadGrammar: async (scope) => files[scope] && JSON.parse(readFileSync(files[scope], 'utf8')),
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
});

/** The tokens that are not blank, as `[text, innermost scope]`. */
export async function tokenize(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex).trim(), scopes.at(-1)])
      .filter(([word]) => word !== '');
  });
}
