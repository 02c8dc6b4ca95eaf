import { CERTIFICATE, ISSUER_ANNOTATIONS } from '../../ecosystem/products/cert-manager';
import { missingNames } from '../../graph/names/edges';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { renameKey, set } from '../../syntax/edit';
import { quote } from '../../model/wording';

const NOT_ISSUED = `This asks for the {kind} {name}, so the certificate is not issued: 'Referenced "{kind}" not found'.`;

const say = defineMessages({
  otherKind: `${NOT_ISSUED} The files have that name only as {otherKind}.`,
  otherNamespace: `${NOT_ISSUED} An Issuer serves only its own namespace, and that one is in {namespace}.`,
  misspelt: `${NOT_ISSUED} There is {other}.`,
});

const bareKind = ({ kind }: { kind: string }): string => kind.split('.')[0]!;

export default defineRule({
  id: 'reference/issuer',
  severity: 'warning',
  summary: "A certificate asks for cert-manager's issuer under the wrong kind, namespace or name.",
  explanation: `
An \`issuerRef\` with no \`kind\`, like the annotation \`cert-manager.io/issuer\`, means an Issuer in the same namespace. It does not
find a ClusterIssuer, and the certificate is never issued. The rule needs the issuer that is meant to be in the files, and reports nothing
if any file has the one that is asked for. External issuers are not checked.`,
  kinds: [CERTIFICATE, 'Ingress', 'Gateway'],
  reads: 'scope',
  *check(object, { scope }) {
    for (const sign of missingNames(object, scope, ({ family }) => family === 'issuer')) {
      if (sign.type === 'released' || !sign.other) continue;
      const { other, reference } = sign;
      const { path } = reference;
      const wanted = { kind: bareKind(reference), name: quote(reference.name) };
      const found = {
        path,
        related: [{ object: other, path: ['metadata', 'name'], message: 'Possibly the intended object' }],
      };
      if (sign.type === 'namespace')
        yield { ...found, ...say.otherNamespace({ ...wanted, namespace: quote(other.namespace) }), fixes: [] };
      if (sign.type === 'misspelt') {
        const fix = { id: 'change-name', title: `Change to ${quote(sign.meant)}`, edits: [set(path, sign.meant)] };
        yield { ...found, ...say.misspelt({ ...wanted, other: describe(other) }), fixes: [fix] };
      }
      if (sign.type === 'otherKind') {
        const otherKind = bareKind(other);
        const edit =
          object.kind === CERTIFICATE
            ? set([...path.slice(0, -1), 'kind'], otherKind)
            : renameKey(path, ISSUER_ANNOTATIONS[otherKind]!);
        const fix = { id: 'change-kind', title: `Ask for the ${otherKind}`, edits: [edit] };
        yield { ...found, ...say.otherKind({ ...wanted, otherKind }), fixes: [fix] };
      }
    }
  },
});
