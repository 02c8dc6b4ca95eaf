// Words what is wrong with the names in a declaration's objects and values, among all that its cluster gets.
import type { Path, Span } from '../../../data';
import type { Mention, Site } from '../../../graph/cluster/mention';
import type { ClusterSign } from '../../../graph/cluster/search';
import { signOf } from '../../../graph/cluster/signs';
import { POD_KINDS } from '../../../kubernetes/kinds';
import { REFERRING_KINDS } from '../../../kubernetes/references';
import type { Files } from '../../../model/files';
import { defineMessages, type Message } from '../../../model/message';
import { reportAt, type BuildReport, type Fix } from '../../../model/rule';
import { nameOf } from '../../../model/uris';
import { listed, quote } from '../../../model/wording';
import { nearMiss } from '../../../near-miss';
import { valueOf } from '../../../provenance/written';
import type { Planned } from '../../../render/gitops/facts';
import { isPrerequisite } from '../../../render/gitops/flux/prerequisites';
import { replaceText, set } from '../../../syntax/edit';
import { inventoryOf } from './cluster-inventory';
import { inGeneratorFile } from './generator-file';

const NONE = 'The cluster gets no {kind} {name}{where}.';

const say = defineMessages({
  misspeltInCluster: `${NONE} Did you mean {meant}?`,
  underOtherName: `${NONE} It gets {others}.`,
  inOtherNamespace: `${NONE} That name is deployed to {other}.`,
  underOtherKind: `${NONE} The object of that name is a {other}.`,
  unlistedMaker: `${NONE} {file} would make it, but nothing deploys that file. List it in the kustomization.`,
  ofOtherApp: "{kind} {name} is named after another release, and nothing uses this one's {meant}. Did you mean that?",
  notInCluster: `${NONE} Correct the name, or deploy the object.`,
  noSuchNamespace: 'Nothing is deployed to the namespace {namespace}, so the cluster gets no {kind} {name} there.',
  lacksPort: 'Service {name} has no port {port}, so connections to it fail. It has {ports}.',
  lacksListener: 'Gateway {name} has no listener {key}. It has {keys}.',
  lacksKey: '{kind} {name} has no key {key}. It has {keys}.',
});

/** The kinds that the graph follows from a rendered object. */
const FOLLOWED = /^(Secret|ConfigMap|PersistentVolumeClaim|Service|Gateway|Deployment|StatefulSet|(Cluster)?Issuer)$/;

export function* faultyMentions(planned: Planned, isWanted: (mention: Mention) => boolean): Generator<BuildReport> {
  const inventory = inventoryOf(planned, planned.all);
  for (const { site, mention } of inventory.mentions.get(planned.declaredBuild) ?? []) {
    const sign = isWanted(mention) ? signOf(mention, site, inventory) : undefined;
    if (sign?.type === 'namespace' && isPrerequisite(mention, planned)) continue;
    const report =
      sign &&
      !isLeftToRender(sign, mention, site, planned) &&
      reportOf(sign, mention, site, planned.surroundings.files);
    if (report) yield report;
  }
}

/** The rules about objects tell of what they can see. */
function isLeftToRender(sign: ClusterSign, mention: Mention, site: Site, { isRendered }: Planned): boolean {
  const other = 'other' in sign ? sign.other : 'others' in sign ? sign.others[0] : undefined;
  const isBeside = other?.site.build === site.build;
  if (mention.isAddress) {
    const isRead = site.kind === undefined || site.kind === 'ConfigMap' || POD_KINDS.includes(site.kind);
    const isSeen = sign.type === 'namespace' || (sign.type === 'port' && mention.inString?.port !== undefined);
    return isRendered === true && isBeside && isRead && isSeen;
  }
  if (!isRendered || mention.inString || sign.type === 'ofOtherApp') return false;
  if (mention.path.at(-2) === 'dataSourceRef') return false;
  // They look for another namespace only within one build.
  if (sign.type === 'namespace' && !isBeside) return false;
  if (mention.kind === 'Gateway' && sign.type === 'key')
    return site.kind === undefined || REFERRING_KINDS.includes(site.kind);
  if (site.kind === undefined) return FOLLOWED.test(mention.kind) && mention.kind !== 'Gateway';
  const isFollowed = REFERRING_KINDS.includes(site.kind) || /Issuer$/.test(mention.kind);
  if (!isFollowed || mention.kind === 'Gateway') return false;
  // They know nothing of what a chart that is not downloaded makes.
  return other !== undefined && (isBeside || !other.isForeseen || other.site.kind !== undefined);
}

interface Fault {
  message: Message;
  /** What to underline. */
  piece: 'name' | 'namespace' | 'port' | 'key';
  meant?: string | number;
}

function faultOf(sign: ClusterSign, mention: Mention): Fault {
  const { kind, namespace, port, key } = mention;
  const name = quote(mention.name);
  const args = { kind, name, where: namespace ? ` in the namespace ${quote(namespace)}` : '' };
  switch (sign.type) {
    case 'misspelt':
      return {
        message: say.misspeltInCluster({ ...args, meant: quote(sign.meant) }),
        piece: 'name',
        meant: sign.meant,
      };
    case 'otherName':
      return { message: say.underOtherName({ ...args, others: quote(sign.meant) }), piece: 'name', meant: sign.meant };
    case 'ofOtherApp':
      return { message: say.ofOtherApp({ kind, name, meant: quote(sign.meant) }), piece: 'name', meant: sign.meant };
    case 'unlisted': {
      const file = nameOf(sign.other.site.locate([]).object.origin.uri);
      return { message: say.unlistedMaker({ ...args, file }), piece: 'name' };
    }
    case 'otherKind':
      return { message: say.underOtherKind({ ...args, other: sign.other.kind }), piece: 'name' };
    case 'namespace': {
      const message = say.inOtherNamespace({ ...args, other: quote(sign.other.namespace) });
      return mention.namespaceAt
        ? { message, piece: 'namespace', meant: sign.other.namespace }
        : { message, piece: 'name' };
    }
    case 'noNamespace':
      return { message: say.noSuchNamespace({ kind, name, namespace: quote(namespace) }), piece: 'namespace' };
    case 'port': {
      const message = say.lacksPort({ name, port: port!.value, ports: listed(sign.ports.map(String)) });
      return { message, piece: 'port', meant: sign.ports.length === 1 ? sign.ports[0] : undefined };
    }
    case 'key': {
      const message = (kind === 'Gateway' ? say.lacksListener : say.lacksKey)({
        kind: sign.other.kind,
        name,
        key: quote(key!.value),
        keys: listed(sign.keys),
      });
      return { message, piece: 'key', meant: nearMiss(key!.value, sign.keys) };
    }
    case 'absent': {
      const others = listed(sign.others.map((each) => quote(each.name)));
      return { message: others ? say.underOtherName({ ...args, others }) : say.notInCluster(args), piece: 'name' };
    }
  }
}

function reportOf(sign: ClusterSign, mention: Mention, site: Site, files: Files): BuildReport | undefined {
  const { message, piece, meant } = faultOf(sign, mention);
  const { inString } = mention;
  const path: Path = {
    name: mention.path,
    namespace: mention.namespaceAt,
    port: mention.port?.path,
    key: mention.key?.path,
  }[piece]!;
  const entry = site.locate(path);
  const field = (inString && inGeneratorFile(files, entry, inString.text)) ?? entry;
  const written = valueOf(field);
  const fixOf = (edit: Fix['edits'][number]): Fix[] =>
    meant === undefined ? [] : [{ id: `use:${meant}`, title: `Change to ${quote(meant)}`, edits: [edit] }];
  const other = 'other' in sign ? sign.other : undefined;
  const related = other && [
    { ...other.site.locate(other.path ?? (other.site.kind ? ['metadata', 'name'] : [])), message: 'What is deployed' },
  ];
  if (!inString) {
    const value = {
      name: mention.name,
      namespace: mention.namespace,
      port: mention.port?.value,
      key: mention.key?.value,
    }[piece];
    return reportAt(field, {
      ...message,
      related,
      fixes: written === value ? fixOf(set(field.path, meant ?? '')) : [],
    });
  }
  // A generator's file that is not YAML has no field to point at.
  const offset = typeof written === 'string' ? written.indexOf(inString.text) : -1;
  if (offset < 0) return undefined;
  const own = piece === 'key' ? undefined : inString[piece];
  const { start, end } = own ?? { start: inString.name.start, end: inString.text.length };
  const span: Span = { start: offset + start, end: offset + end };
  const text = own ? String(meant) : `${inString.text.slice(start)}:${meant}`;
  return reportAt(field, { ...message, span, related, fixes: fixOf(replaceText(span, text, field.path)) });
}
