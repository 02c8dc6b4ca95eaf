import type { Build } from '../../model/build';
import { buildsOf } from '../gitops/builds';
import { defineRenderer } from '../renderer';

const API_VERSION =
  /apiVersion["']?: *["']?((\w+\.)*(toolkit|extensions)\.fluxcd\.io|fluxcd\.controlplane\.io|argoproj\.io)\//;
const KIND =
  /kind["']?: *["']?(Kustomization|Helm\w+|(Git|OCI)Repository|Bucket|ArtifactGenerator|ResourceSet|Application(Set)?|AppProject)\b/;

export default defineRenderer({
  entryNames: [],
  declares: (uri, text) =>
    (text.includes('fluxcd.') || text.includes('argoproj.io/')) &&
    API_VERSION.test(text) &&
    KIND.test(text) &&
    !(uri.includes('/templates/') && text.includes('{{')),
  survey({ files, entries, found, isPartial, chartFolders }) {
    if (entries.length === 0) return { builds: [], isPartial: () => false };
    const { builds, patched } = buildsOf({ files, declaring: entries, found, isPartial, chartFolders });
    const deployed = new Set(builds.flatMap(({ sources }) => sources));
    // Values that were configured, named or opened are still tried, unless a declaration has them.
    const supersedes = ({ entry, ownValues = [] }: Build): boolean =>
      deployed.has(entry) && ownValues.every((uri) => deployed.has(uri));
    return { builds, supersedes, isPartial: (uri) => patched.has(uri) };
  },
});
