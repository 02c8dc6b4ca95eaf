import { at, mapAt, stringAt, type ValueMap } from '../../data';
import { INSTALLERS } from '../../ecosystem/installers';
import { PROXY_API_VERSION } from '../../kubernetes/proxy/schema';
import { readDocument } from '../../syntax/document';
import { addDocument, remove, renameKey } from '../../syntax/edit';
import { splitDocuments } from '../../syntax/split';
import { isNearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Context, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { PROXY_CONFIG } from '../../predictions/proxy/config';
import { movesIntact } from './shared/moving';

const say = defineMessages({
  misspeltKey: 'The installer reads {meant}, not {key}, so these settings never reach kube-proxy.',
  laterDocument: 'kube-proxy reads only the first YAML document of its file, so this one is ignored.',
  nestedInKubeadm: `kubeadm does not read {key} here: it warns of an unknown field, and kube-proxy gets its defaults. The settings belong in a ${PROXY_CONFIG} document.`,
});

export default defineRule({
  id: 'proxy/misplaced-settings',
  severity: 'warning',
  summary: 'Settings for kube-proxy are in a place where the installer does not look for them.',
  explanation: `
| Installer | Where they belong |
| --- | --- |
| kubeadm, kind | A \`KubeProxyConfiguration\` document of its own, not a key of \`ClusterConfiguration\` |
| kube-proxy's ConfigMap | The first YAML document of the file; later ones are never read |
| k3s, RKE2 | \`kube-proxy-arg\` |
| RKE1 | \`services.kubeproxy.extra_args\` |
| Talos | \`cluster.proxy.extraArgs\` |`,
  kinds: ['ClusterConfiguration', 'InitConfiguration', PROXY_CONFIG, ...INSTALLERS.keys()],
  reads: 'scope',
  checksPartial: true,
  *check(object, context) {
    if (object.kind === PROXY_CONFIG) return yield* laterDocument(object);
    const place = INSTALLERS.get(object.kind)?.proxyFlags;
    if (!place) return yield* nestedInKubeadm(object, context);
    for (const [depth, meant] of place.keys.entries()) {
      const parent = [...place.section, ...place.keys.slice(0, depth)];
      const map = mapAt(object.data, ...parent) ?? {};
      const keys = Object.keys(map).filter((written) => isNearMiss(written, meant) && !written.endsWith('+'));
      for (const key of keys) {
        const path = [...parent, key];
        const fixes =
          meant in map
            ? []
            : [
                {
                  id: `rename:${meant}`,
                  title: `Rename to ${meant}`,
                  safe: keys.length === 1,
                  edits: [renameKey(path, meant)],
                },
              ];
        yield {
          path,
          key: true,
          ...say.misspeltKey({ meant, key: quote(key) }),
          fixes,
        };
      }
    }
  },
});

function* laterDocument({ host }: KubeObject): Generator<Report> {
  if (!host?.document || !host.object.name?.startsWith('kube-proxy')) return;
  const earlier = splitDocuments(stringAt(host.object.data, ...host.path) ?? '').slice(0, host.document);
  if (earlier.some(({ text }) => readDocument(text).value !== null)) yield { ...say.laterDocument() };
}

function* nestedInKubeadm(object: KubeObject, { scope }: Context): Generator<Report> {
  for (const [key, value] of Object.entries(object.data)) {
    const isSection = /^(kube-?)?proxy(config(uration)?)?$/i.test(key);
    // kubeadm has a proxy.disabled of its own.
    if (
      isSection ? Object.keys(mapAt(value) ?? {}).every((inner) => inner === 'disabled') : key !== 'nodePortAddresses'
    )
      continue;
    const settings: ValueMap = isSection ? (mapAt(value, 'config') ?? mapAt(value)!) : { [key]: value };
    const hasOwn = scope
      .inFolder(PROXY_CONFIG, object.origin.folder)
      .some(({ origin }) => origin.uri === object.origin.uri);
    const leavesSome =
      at(value, 'disabled') !== undefined || (mapAt(value, 'config') && Object.keys(mapAt(value)!).length > 1);
    const canMove = !hasOwn && !object.host && !object.partial && !leavesSome && movesIntact(object, [key]);
    const edits = [remove([key]), addDocument({ apiVersion: PROXY_API_VERSION, kind: PROXY_CONFIG, ...settings })];
    yield {
      path: [key],
      key: true,
      ...say.nestedInKubeadm({ key }),
      fixes: canMove ? [{ id: 'move', title: `Move them to a ${PROXY_CONFIG} document`, edits }] : [],
    };
  }
}
