import { test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/misspelt-annotation');
const annotated = (key) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations:\n    ${key}: a\n`;

test('a near miss of a known annotation', () => {
  check(annotated('⟦reloader.stakatr.com/auto⟧'));
  fix(annotated('argocd.argoproj.io/syncwave'), 'Rename', annotated('argocd.argoproj.io/sync-wave'));
});

test.each(['cert-manager.io/issuer', 'cert-manager.io/issuer-kind', 'nginx.ingress.kubernetes.io/auth-type'])(
  '%s is none',
  (key) => void check(annotated(key)),
);
