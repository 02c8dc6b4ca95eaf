// Follows pkg/apis/core/validation/validation.go: ValidateEnv, ValidateEnvFrom, validateEnvVarValueFrom,
//   validateFileKeySelector.
import type { Field } from '../field';
import { configKey, dnsLabel, dnsSubdomain, pattern, type Format } from '../formats';
import { checkFieldRef, checkResourceFieldRef, ENVIRONMENT_FIELDS } from './downward';
import { isOn } from './features';
import type { Pod } from './parts';
import { noBacksteps } from './paths';

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'];
const ONLY_ONE = 'may not have more than one field specified at a time';

const strictCharacters = pattern(
  '[-._a-zA-Z][-._a-zA-Z0-9]*',
  "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', and must not start with a digit",
  ['my.env-name', 'MY_ENV.NAME', 'MyEnvName1'],
);

const strictName: Format = (text) => {
  if (text === '.' || text === '..') return `must not be '${text}'`;
  return strictCharacters(text) ?? (text.startsWith('..') ? "must not start with '..'" : undefined);
};

const relaxedName: Format = (text) =>
  /^[ -<>-~]+$/.test(text)
    ? undefined
    : "a valid environment variable name must consist only of printable ASCII characters other than '='";

/** The server checks the name in `envFrom` as it does a `generateName`, which may end in a dash. */
const sourceName: Format = (text) => dnsSubdomain(text.replace(/.-$/s, 'a'));

export function checkEnvironment(container: Field, pod: Pod): void {
  const name = isOn('RelaxedEnvironmentVariableValidation', container) ? relaxedName : strictName;
  for (const variable of container.get('env').items) {
    if (variable.get('name').require()) variable.get('name').must(name);
    if (variable.get('valueFrom').isSet) checkValueFrom(variable, pod);
  }
  for (const entry of container.get('envFrom').items) {
    entry.get('prefix').ifGiven(name);
    const sources = entry.setAmong(['configMapRef', 'secretRef']);
    if (sources.length === 0) entry.incomplete('must specify one of: `configMapRef` or `secretRef`');
    if (sources.length > 1) entry.invalid(ONLY_ONE);
    for (const source of sources) if (source.get('name').require()) source.get('name').must(sourceName);
  }
}

function checkValueFrom(variable: Field, pod: Pod): void {
  const from = variable.get('valueFrom');
  const keys = isOn('EnvFiles', from) ? [...SOURCES, 'fileKeyRef'] : SOURCES;
  const sources = from.setAmong(keys);
  if (sources.length === 0) {
    const quoted = keys.map((key) => `\`${key}\``);
    from.incomplete(`must specify one of: ${quoted.slice(0, -1).join(', ')} or ${quoted.at(-1)}`);
  } else if (!variable.get('value').isEmpty)
    from.invalid('may not be specified when `value` is not empty', { against: [variable.get('value')] });
  else if (sources.length > 1) from.invalid(ONLY_ONE, { against: sources });

  for (const source of sources) {
    if (source.name === 'fieldRef') checkFieldRef(source, ENVIRONMENT_FIELDS);
    else if (source.name === 'resourceFieldRef') checkResourceFieldRef(source);
    else if (source.name === 'fileKeyRef') checkFileKeyRef(source, pod);
    else {
      source.get('name').must(dnsSubdomain);
      if (source.get('key').require()) source.get('key').must(configKey);
    }
  }
}

function checkFileKeyRef(source: Field, { spec }: Pod): void {
  const [key, path, name] = [source.get('key'), source.get('path'), source.get('volumeName')];
  if (key.require()) key.must(relaxedName);
  if (path.require()) path.must(noBacksteps);
  if (!name.require() || !name.must(dnsLabel)) return;
  const volume = spec.get('volumes').items.find((candidate) => candidate.get('name').text === name.text);
  if (!volume) name.notFound();
  else if (volume.entries.some((entry) => entry.isSet && !['name', 'emptyDir'].includes(entry.name))) {
    name.invalid('referenced volume must be of type emptyDir');
  }
}
