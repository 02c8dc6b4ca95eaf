import type { NameSign } from '../../graph/names/evidence';
import { at, type Path } from '../../data';
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import type { Reference } from '../../kubernetes/references';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { addDocument, set } from '../../syntax/edit';
import { isComplete } from '../../graph/deployed';
import { listed, quote } from '../../model/wording';
import { missingNames } from '../../graph/names/edges';
import { NAME_NEEDS, WIRING_KINDS } from '../../graph/names/kinds';
import { effectOf, isSubject, nameOf } from './shared/effects';
import type { Released } from '../../graph/names/released';

const NAME = ['metadata', 'name'];

const say = defineMessages({
  unlisted:
    '{target} is in {file}, which no kustomization lists under resources. Unless it is applied by itself, {effect}.',
  forgotten: 'This build makes no {target}, so {effect}. Another overlay of {object} makes its own.',
  notReleased: 'The {by} makes no {target}, so {effect}. It makes {made}.',
  absent: '{lack} {target}, so {effect}.{hint}',
});

export default defineRule({
  id: 'reference/missing-object',
  severity: 'warning',
  summary: 'A build names an object as its own, and does not make it.',
  explanation: `
This covers ConfigMaps, Secrets, ServiceAccounts, claims, backends, roles and what an autoscaler scales. A name that is
only missing from the files is not reported. It is reported when:

- a chart or a top overlay names it after its release, or after the object that uses it;
- an unused object deployed with it has the same name except for a word such as \`-svc\`, or the same name and another kind;
- its file is next to an overlay's sources, and no kustomization lists it;
- the other overlays of the same object make it;
- it is a Service that is named after a rendered HelmRelease or Application, which makes others.

Nothing is reported if another build makes the object, or if an operator, an unrendered release or the build's own pods may.
A Secret that may well be made by hand gets an info. With cluster checks, a pod's account and claims are left to the
\`admission/\` and \`schedule/\` rules.`,
  kinds: WIRING_KINDS,
  reads: 'scope',
  live: NAME_NEEDS,
  *check(object, { scope }) {
    for (const sign of missingNames(object, scope)) {
      const { reference } = sign;
      if (sign.type === 'unlisted') yield unlisted(object, reference, sign.other);
      if (sign.type === 'forgotten') yield forgotten(object, reference, sign.other);
      if (sign.type === 'released') yield notReleased(object, reference, sign);
      if (sign.type === 'absent' || sign.type === 'otherKind' || sign.type === 'otherName')
        yield absent(object, reference, sign);
    }
  },
});

function unlisted(object: KubeObject, reference: Reference, other: KubeObject): Report {
  const file = decodeURIComponent(other.origin.uri.split('/').at(-1)!);
  return {
    path: reference.path,
    severity: reference.kind === 'Secret' ? 'info' : 'warning',
    ...say.unlisted({ target: nameOf(reference), file, effect: effectOf(object, reference) }),
    related: [{ object: other, path: NAME, message: 'It is not deployed' }],
  };
}

function forgotten(object: KubeObject, reference: Reference, other: KubeObject): Report {
  return {
    path: reference.path,
    severity: reference.kind === 'Secret' ? 'info' : 'warning',
    ...say.forgotten({ target: nameOf(reference), effect: effectOf(object, reference), object: describe(object) }),
    related: [{ object: other, path: NAME, message: 'The other overlay has this one' }],
  };
}

function notReleased(object: KubeObject, reference: Reference, { by, made, meant }: Released): Report {
  return {
    path: reference.path,
    ...say.notReleased({
      by,
      target: nameOf(reference),
      effect: effectOf(object, reference),
      made: listed(made.map(({ name }) => quote(name))),
    }),
    related: meant && [{ object: meant, path: NAME, message: 'Possibly the intended object' }],
    fixes: (meant ? [meant] : made.slice(0, 3)).map((other) => changeName(reference.path, other)),
  };
}

function absent(object: KubeObject, reference: Reference, sign: Exclude<NameSign, { type: 'released' }>): Report {
  const { path } = reference;
  const { other } = sign;
  const lack = isComplete(object) ? 'This build makes no' : 'These files have no';
  return {
    path,
    severity: sign.type === 'absent' && sign.mayBeByHand ? 'info' : 'warning',
    ...say.absent({
      lack,
      target: nameOf(reference),
      effect: effectOf(object, reference),
      hint: other ? ` There is ${describe(other)}.` : '',
    }),
    related: other && [{ object: other, path: NAME, message: 'Possibly the intended object' }],
    fixes: [
      ...(other ? [sign.type === 'otherKind' ? changeKind(object, path, other) : changeName(path, other)] : []),
      ...addAccount(object, reference),
    ],
  };
}

function changeName(path: Path, other: KubeObject): Fix {
  const name = other.name!.replace(GENERATED_SUFFIX, '');
  return { id: `use:${name}`, title: `Change to ${quote(name)}`, edits: [set(path, name)] };
}

function changeKind(object: KubeObject, path: Path, { data }: KubeObject): Fix {
  const holder = path.slice(0, -1);
  const version = at(object.data, ...holder, 'apiVersion');
  const isOtherGroup = holder[0] !== 'roleRef' && (version ?? 'apps/v1') !== data.apiVersion;
  return {
    id: 'change-kind',
    title: `Change the kind to ${String(data.kind)}`,
    edits: [
      set([...holder, 'kind'], data.kind!),
      ...(isOtherGroup ? [set([...holder, 'apiVersion'], data.apiVersion!)] : []),
    ],
  };
}

function addAccount(object: KubeObject, reference: Reference): Fix[] {
  const { kind, name, namespace } = reference;
  if (kind !== 'ServiceAccount' || isSubject(reference) || object.origin.type !== 'file') return [];
  const metadata = { name, ...(namespace && { namespace }) };
  return [
    { id: 'add-account', title: 'Add the ServiceAccount', edits: [addDocument({ apiVersion: 'v1', kind, metadata })] },
  ];
}
