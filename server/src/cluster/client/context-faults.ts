// What makes kubectl refuse a context before it sends anything. Each fault completes "The cluster …" or "The user …".
import { mapAt, stringAt, type ValueMap } from '../../data';
import { quote } from '../../model/wording';

const EXEC_V1 = 'client.authentication.k8s.io/v1';
const EXEC_VERSIONS = [EXEC_V1, `${EXEC_V1}beta1`];
const INTERACTIVE_MODES = ['Never', 'IfAvailable', 'Always'];
const REPLACED_PROVIDERS = new Map([
  ['gcp', 'gke-gcloud-auth-plugin'],
  ['azure', 'kubelogin'],
]);

const has = (entry: ValueMap, field: string): boolean => Boolean(entry[field] || entry[`${field}-data`]);

function givenTwice(entry: ValueMap, ...fields: string[]): string | undefined {
  const field = fields.find((name) => entry[name] && entry[`${name}-data`]);
  return field && `has both ${field} and ${field}-data`;
}

export function clusterFault(cluster: ValueMap, isSecure: boolean): string | undefined {
  if (isSecure && cluster['insecure-skip-tls-verify'] && has(cluster, 'certificate-authority'))
    return 'has both a certificate authority and insecure-skip-tls-verify';
  return givenTwice(cluster, 'certificate-authority');
}

export function userFault(user: ValueMap): string | undefined {
  const [exec, provider] = [mapAt(user, 'exec'), mapAt(user, 'auth-provider')];
  const hasCertificate = has(user, 'client-certificate');
  if (!(exec || provider || hasCertificate || user.token || user.tokenFile || user.username))
    return 'has no credentials';
  if (user.token && (user.username || user.password)) return 'has both a token and a username or password';
  if (hasCertificate && !has(user, 'client-key')) return 'has a client certificate and no client-key';
  if (exec && provider) return 'has both exec and auth-provider';
  const details = [user['as-uid'] ?? '', user['as-groups'] ?? [], user['as-user-extra'] ?? {}];
  if (!user.as && details.some((detail) => Object.keys(detail).length > 0))
    return 'has as-groups, as-uid or as-user-extra without "as"';
  return (
    givenTwice(user, 'client-certificate', 'client-key') ??
    (exec ? execFault(exec) : provider && providerFault(provider))
  );
}

function execFault(exec: ValueMap): string | undefined {
  if (!stringAt(exec, 'command')) return 'has an exec plugin with no command';
  if (!EXEC_VERSIONS.includes(String(exec.apiVersion)))
    return `has an exec plugin whose apiVersion is not ${EXEC_VERSIONS.join(' or ')}`;
  const needsMode = exec.interactiveMode || exec.apiVersion === EXEC_V1;
  if (needsMode && !INTERACTIVE_MODES.includes(String(exec.interactiveMode)))
    return 'has an exec plugin that needs an interactiveMode of Never, IfAvailable or Always';
  return undefined;
}

function providerFault(provider: ValueMap): string | undefined {
  const name = stringAt(provider, 'name') ?? '';
  const plugin = REPLACED_PROVIDERS.get(name);
  if (plugin) return `has the auth-provider ${name}, which kubectl has replaced with the ${plugin} plugin`;
  if (name !== 'oidc') return `has the unknown auth-provider ${quote(name)}`;
  const missing = ['idp-issuer-url', 'client-id'].find((field) => !stringAt(provider, 'config', field));
  return missing && `has an oidc auth-provider with no ${missing}`;
}
