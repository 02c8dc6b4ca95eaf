// The Services that a string names by their addresses.
import type { Path, Span } from '../../data';
import type { Mention } from './mention';

const LABEL = '[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?';
const ADDRESS = new RegExp(
  `(?<![\\w.$}*/@:-])(?:(?<scheme>[a-z][a-z0-9+]{1,20})://(?:[^\\s/@]{1,200}@)?)?(?<name>${LABEL})` +
    `(?:\\.(?<namespace>${LABEL})(?<suffix>\\.svc(?:\\.cluster\\.local\\.?)?)?)?(?::(?<port>\\d{2,5}))?(?=$|[\\s/,;?"'])`,
  'dg',
);
const USUAL_PORTS: Record<string, number> = { http: 80, https: 443, ws: 80, wss: 443 };
/** Names to answer to or to match, and prose. Nothing connects to them. */
const NOT_DIALLED =
  /^(dnsNames|commonName|hostnames?|hosts|no_?proxy|_example|description|summary|message|expr|regex|image|repository|audiences?)$|allowed|trusted|whitelist|origins?$|issuer|server_?name/i;
const LONGEST = 20_000;

/** @param label The key or the variable that has this value. */
export function addressesIn(text: string, path: Path, label: string, own: string | undefined): Mention[] {
  if (text.length > LONGEST || !/\.svc|:\/\/|:\d\d/.test(text) || NOT_DIALLED.test(label)) return [];
  return [...text.matchAll(ADDRESS)].flatMap((match): Mention[] => {
    const { scheme, name, namespace, suffix, port } = match.groups!;
    const isComment = /(^|\s)(#|\/\/)/.test(text.slice(text.lastIndexOf('\n', match.index) + 1, match.index));
    const isUrl = scheme !== undefined && (port !== undefined || scheme in USUAL_PORTS);
    if (isComment || name === 'localhost' || !(suffix || isUrl || (namespace && port))) return [];
    const spanOf = (group: string): Span | undefined => {
      const [start, end] = match.indices!.groups![group] ?? [];
      return start === undefined ? undefined : { start: start - match.index, end: end! - match.index };
    };
    // A key for a host alone usually has one for the port beside it.
    const number = port ? Number(port) : /host(name)?$/i.test(label) ? undefined : USUAL_PORTS[scheme ?? ''];
    return [
      {
        path,
        kind: 'Service',
        name: name!,
        namespace: namespace ?? own,
        namespaceAt: namespace ? path : undefined,
        inString: { text: match[0], name: spanOf('name')!, namespace: spanOf('namespace'), port: spanOf('port') },
        port: number === undefined ? undefined : { path, value: number },
        isAddress: true,
        mayBeOutside: !suffix,
      },
    ];
  });
}
