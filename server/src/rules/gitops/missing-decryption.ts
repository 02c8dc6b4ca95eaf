import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { childOf, plain } from '../../provenance/traced';
import { below } from '../../provenance/written';
import { FLUX_KUSTOMIZATION } from '../../render/gitops/declaration';
import { kindOf, type Deployed } from '../../render/gitops/deployed';
import { textAt, writtenAt } from '../../render/gitops/fields';
import { set } from '../../syntax/edit';

const say = defineMessages({
  encrypted:
    'This Kustomization has no decryption, so Flux stops at {secrets}: "is SOPS encrypted, configuring decryption is required for this secret to be reconciled".',
});

export default defineRule({
  id: 'gitops/missing-decryption',
  severity: 'warning',
  summary: 'A Flux Kustomization deploys a Secret that SOPS has encrypted, and has no `decryption`.',
  explanation: `
Flux decrypts only for a Kustomization that has \`decryption\`, and a Kustomization does not inherit that from the one that
deploys it. Without it, Flux applies none of the Kustomization's objects. Add \`decryption\` with \`provider: sops\` and the
Secret that holds the key.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *declaration({ declaration, declaredBuild, all }) {
      const { fields, cluster } = declaration;
      if (kindOf(declaration) !== FLUX_KUSTOMIZATION || cluster.isDetached) return;
      if (textAt(fields, 'spec', 'decryption', 'provider')) return;
      const secrets = declaredBuild.parts.flatMap(({ unsubstituted = [] }) => unsubstituted.filter(isEncrypted));
      if (secrets.length === 0) return;
      const [model] = all
        .filter((other) => other.declaration.cluster === cluster)
        .filter((other) => other.declaration.identity.namespace === declaration.identity.namespace)
        .flatMap((other) => childOf(other.declaration.fields, 'spec', 'decryption') ?? []);
      const spec = writtenAt(fields, ['spec']);
      const edits = [set([...spec.path, 'decryption'], plain(model) ?? { provider: 'sops' })];
      const names = listed(secrets.map(({ identity }) => quote(identity.name)));
      yield reportAt(spec, {
        key: true,
        ...say.encrypted({ secrets: `the Secret${secrets.length > 1 ? 's' : ''} ${names}` }),
        related: secrets.map(({ written }) => ({ ...below(written, 'metadata', 'name'), message: 'It is encrypted' })),
        fixes: [{ id: 'add-decryption', title: 'Add decryption', edits }],
      });
    },
  },
});

function isEncrypted({ identity, written, fields }: Deployed): boolean {
  if (identity.kind !== 'Secret' || identity.group !== '' || !written.object.piece.text.includes('sops')) return false;
  const switched = textAt(fields(), 'metadata', 'annotations', 'kustomize.toolkit.fluxcd.io/decrypt');
  return childOf(fields(), 'sops') !== undefined && switched.toLowerCase() !== 'disabled';
}
