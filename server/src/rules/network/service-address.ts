import { resolveName, workspaceOf } from '../../graph/resolve';
import { at, hasUnknown, select, type Path } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { replaceText } from '../../syntax/edit';
import { beside, certainNamespace, isFinal, operatorOf, namespaceOf } from '../../graph/deployed';
import { containersOf } from '../../predictions/pods';
import { faultyMentions } from '../reference/shared/cluster-mentions';
import { servicePorts } from '../ports';
import { listed, quote } from '../../model/wording';

/** A whole value, flag or list item that is `name[.namespace[.svc…]][:port]`, with or without a scheme. */
const ADDRESS =
  /(?<=^|[=,])(?<lead>[a-z][a-z0-9+:]{0,20}:\/\/(?:[^\s/@]{1,200}@)?)?(?<name>[a-z][a-z0-9-]{0,62})(?:\.(?<namespace>[a-z][a-z0-9-]{0,62})(?<suffix>\.svc(?:\.cluster\.local\.?)?)?)?(?::(?<port>\d{2,5}))?(?=$|[/,?])/dg;
const LONGEST = 500;

const say = defineMessages({
  otherNamespace:
    'This looks for {service} in namespace {wanted}, and it is in {actual}, so the name does not resolve.',
  noPort: '{service} has no port {port}, so connections to this address fail. It has {ports}{hint}.',
});

export default defineRule({
  id: 'network/service-address',
  severity: 'warning',
  summary: "An address in a pod's settings has the wrong port or namespace for the Service that it names.",
  explanation: `
A Service answers only on its own \`port\`, not on its \`targetPort\` or \`nodePort\`. Its bare name resolves only in its own
namespace. The rule reads URLs and \`host:port\` values in arguments, the environment and one-line ConfigMap entries, and
compares them with the Services of the same folder or render. A headless Service has no ports of its own to miss.

Where Flux or Argo CD deploys, it also reads custom resources and the values of charts, and compares each address with the Services and
releases of the whole cluster. A URL with no port has that of its scheme.`,
  kinds: [...POD_KINDS, 'ConfigMap'],
  reads: 'scope',
  needs: ['Service'],
  checkBuild: { declaration: (planned) => faultyMentions(planned, ({ isAddress }) => isAddress === true) },
  *check(object, { scope }) {
    if (!isFinal(object) || beside(object, 'Service', scope).length === 0) return;
    const settings =
      object.kind === 'ConfigMap'
        ? select(object.data, 'data.*')
        : containersOf(object).flatMap(({ path }) =>
            ['command.*', 'args.*', 'env.*.value'].flatMap((pattern) => select(object.data, pattern, path)),
          );
    for (const { path, value } of settings) {
      if (typeof value !== 'string' || value.length > LONGEST || !/:|\.svc/.test(value) || value.includes('\n'))
        continue;
      // An image and its tag look the same.
      if (
        /image/i.test(
          `${String(path.at(-1))} ${String(at(object.data, ...path.slice(0, -1), 'name'))} ${value.split('=')[0]}`,
        )
      )
        continue;
      for (const match of value.matchAll(ADDRESS)) {
        const report = checkAddress(object, path, match, scope);
        if (report) yield report;
      }
    }
  },
});

function checkAddress(object: KubeObject, path: Path, match: RegExpMatchArray, scope: Scope): Report | undefined {
  const { lead, name = '', namespace, suffix, port } = match.groups!;
  if (!(port || suffix || /^(https?|grpc):/.test(lead ?? ''))) return undefined;
  const own = beside(object, 'Service', scope, name);
  if (own.length === 0 || own.some(({ partial }) => partial)) return undefined;
  const spanOf = (group: string): { start: number; end: number } => {
    const [start, end] = match.indices!.groups![group]!;
    return { start, end };
  };
  // `name.com` is not a Service.
  if (namespace && !suffix && !own.some((service) => service.namespace === namespace)) return undefined;
  const wanted = namespace ?? object.namespace;
  const reached = resolveName({ kind: 'Service', name, namespace: wanted }, workspaceOf(object, scope)).filter(
    (service) => !(service.partial && object.origin.type === 'render'),
  );
  const service = own.find((each) => reached.includes(each));
  if (!service) {
    const actual = namespaceOf(own[0]!);
    if (reached.length > 0 || !actual || !certainNamespace(object, wanted) || operatorOf(object, name, scope))
      return undefined;
    const span = spanOf(namespace ? 'namespace' : 'name');
    const text = namespace ? actual : `${name}.${actual}`;
    return {
      path,
      span,
      ...say.otherNamespace({ service: describe(own[0]!), wanted: quote(wanted), actual: quote(actual) }),
      related: [{ object: own[0]!, path: ['metadata', 'name'], message: 'The Service' }],
      fixes: [{ id: 'change-namespace', title: `Change to ${quote(text)}`, edits: [replaceText(span, text, path)] }],
    };
  }

  const isDirect = ({ data }: KubeObject): boolean =>
    at(data, 'spec', 'clusterIP') === 'None' || at(data, 'spec', 'type') === 'ExternalName';
  const numbers = [...new Set(reached.flatMap(servicePorts).map(({ number }) => number ?? null))];
  if (!port || reached.some(isDirect) || numbers.length === 0 || hasUnknown(numbers) || numbers.includes(Number(port)))
    return undefined;
  const ports = servicePorts(service);
  const meant = ports.filter(({ target }) => target === Number(port));
  const span = spanOf('port');
  return {
    path,
    span,
    ...say.noPort({
      service: describe(service),
      port,
      ports: listed(ports.map(({ number }) => quote(number))),
      hint: meant.length > 0 ? `, and ${port} is the port of its pods` : '',
    }),
    related: [{ object: service, path: ['spec', 'ports'], message: "The Service's ports" }],
    fixes: [...new Set((meant.length > 0 ? meant : ports).map(({ number }) => number))].slice(0, 3).map((number) => ({
      id: `use:${String(number)}`,
      title: `Change to ${quote(number)}`,
      edits: [replaceText(span, String(number), path)],
    })),
  };
}
