// ConfigMaps and Secrets.
// Follows pkg/apis/core/validation/validation.go: ValidateConfigMap, ValidateSecret.
import { isMap } from '../../../../data';
import type { Field } from '../field';
import { configKey } from '../formats';
import { defineKinds } from '../kind-checks';

const MOST_BYTES = 1024 * 1024;

const encodingOf = (entry: Field): BufferEncoding =>
  entry.parent!.name === (entry.run.kind === 'Secret' ? 'data' : 'binaryData') ? 'base64' : 'utf8';
const bytesOf = (entry: Field): Buffer => Buffer.from(entry.text, encodingOf(entry));

function checkSize(entries: Field[]): void {
  // Not through `text`: a script that holds `${X}` is about as long when it is filled in.
  const sizeOf = (entry: Field): number => {
    const map = entry.parent!.value;
    return Buffer.byteLength(String((isMap(map) && map[entry.name]) || ''), encodingOf(entry));
  };
  const size = entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
  if (size > MOST_BYTES) entries[0]!.parent!.refuse(`Too long: may not be more than ${MOST_BYTES} bytes`);
}

function checkConfigMap(configMap: Field): void {
  const [texts, binaries] = [configMap.get('data').entries, configMap.get('binaryData').entries];
  for (const { key } of [...texts, ...binaries]) key.must(configKey);
  const binaryKeys = new Set(binaries.map(({ name }) => name));
  for (const { name, key } of texts) if (binaryKeys.has(name)) key.invalid('duplicate of key present in binaryData');
  checkSize([...texts, ...binaries]);
}

function isJsonObject(entry: Field): boolean {
  try {
    const parsed: unknown = JSON.parse(bytesOf(entry).toString());
    return parsed === null || isMap(parsed);
  } catch {
    return false;
  }
}

function checkSecretType(secret: Field, entries: Map<string, Field>): void {
  const home = secret.get(secret.get('data').isEmpty && secret.get('stringData').isSet ? 'stringData' : 'data');
  const need = (key: string): Field | undefined => {
    if (!entries.has(key)) home.get(key).required();
    return entries.get(key);
  };
  const needJson = (key: string): void => {
    const entry = need(key);
    // The server's own words would quote a character of the value.
    if (entry && !isJsonObject(entry)) entry.invalid('must be a JSON object');
  };
  switch (secret.get('type').text) {
    case 'kubernetes.io/service-account-token':
      secret.get('metadata', 'annotations', 'kubernetes.io/service-account.name').require();
      break;
    case 'kubernetes.io/dockercfg':
      needJson('.dockercfg');
      break;
    case 'kubernetes.io/dockerconfigjson':
      needJson('.dockerconfigjson');
      break;
    case 'kubernetes.io/basic-auth':
      if (!entries.has('username')) need('password');
      break;
    case 'kubernetes.io/ssh-auth':
      need('ssh-privatekey')?.require();
      break;
    case 'kubernetes.io/tls':
      need('tls.crt');
      need('tls.key');
  }
}

function checkSecret(secret: Field): void {
  // `stringData` is written over `data`.
  const written = [...secret.get('data').entries, ...secret.get('stringData').entries];
  const entries = new Map(written.map((entry) => [entry.name, entry]));
  for (const { key } of written) key.must(configKey);
  checkSize([...entries.values()]);
  checkSecretType(secret, entries);
}

export default defineKinds({ ConfigMap: { check: checkConfigMap }, Secret: { check: checkSecret } });
