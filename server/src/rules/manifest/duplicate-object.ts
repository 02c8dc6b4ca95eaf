import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown } from '../../data';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Derived } from '../../model/scope';
import { addToList } from '../../kubernetes/label-indexes';

const HOOKS = ['helm.sh/hook', 'argocd.argoproj.io/hook'];

const say = defineMessages({
  differs:
    'This build has {object} twice, with different contents. The install fails, or one replaces the other. Rename or remove one.',
  repeated: 'This build has {object} twice, with the same contents. Remove one.',
});

/** The key is a kind and a render's folder. The cluster's objects play no part. */
const byName: Derived<Map<string | undefined, KubeObject[]>> = (scope, key) => {
  const [kind, ...folder] = key.split(' ');
  const named = new Map<string | undefined, KubeObject[]>();
  for (const object of scope.inFolder(kind!, folder.join(' '))) addToList(named, object.name, object);
  return named;
};

export default defineRule({
  id: 'manifest/duplicate-object',
  severity: 'warning',
  summary: 'One render has two objects of the same kind, namespace and name.',
  explanation: `
A cluster holds one object of each kind, namespace and name. \`helm template\` prints both without complaint, but the install can
fail with \`already exists\`. Argo CD applies only the last, and shows a \`RepeatedResourceWarning\`. The usual cause is a copied
template whose name was not changed.

Two copies with the same contents are an info, and so are two in an Application with several sources, where one may be meant to
replace the other. Hooks are not compared, because each exists at its own time. Kustomize refuses such a
build itself, which \`manifest/build\` reports.`,
  kinds: '*',
  reads: 'scope',
  *check(object, { scope }) {
    const { kind, name, namespace, origin } = object;
    if (origin.type !== 'render' || !name || isUnknown(name) || !isLasting(object)) return;
    const twins = (scope.derive(byName, `${kind} ${origin.folder}`).get(name) ?? []).filter(
      (other) => other.origin.uri === origin.uri && other.namespace === namespace && isLasting(other),
    );
    if (twins.indexOf(object) < 1) return;
    const first = twins[0]!;
    const isSame = isDeepStrictEqual(first.data, object.data);
    yield {
      path: ['metadata', 'name'],
      severity: isSame || origin.delivery?.joinsSources ? 'info' : undefined,
      ...(isSame ? say.repeated : say.differs)({ object: describe(object) }),
      related: [{ object: first, path: ['metadata', 'name'], message: 'The other one' }],
    };
  },
});

/** Helm skips a definition in `crds/` that is there already, so several subcharts may bring the same one. */
function isLasting({ kind, host, data }: KubeObject): boolean {
  const isHook = HOOKS.some((key) => at(data, 'metadata', 'annotations', key) !== undefined);
  return !host && !isHook && kind !== 'CustomResourceDefinition';
}
