import type { Build } from '../../model/build';
import { abandonedFolders } from '../gitops/abandoned';
import { keyOf } from '../gitops/address';
import { buildsOf } from '../gitops/builds';
import { Learnt } from '../gitops/learning';
import { isAmong, sourcesOf } from '../gitops/writers';
import { defineRenderer } from '../renderer';

const API_VERSION =
  /apiVersion["']?: *["']?((\w+\.)*(toolkit|extensions)\.fluxcd\.io|fluxcd\.controlplane\.io|argoproj\.io)\//;
const KIND =
  /kind["']?: *["']?(Kustomization|Helm\w+|(Git|OCI)Repository|Bucket|ArtifactGenerator|FluxInstance|ResourceSet(InputProvider)?|Application(Set)?|AppProject)\b/;

const hasObjects = (text: string): boolean =>
  (text.includes('fluxcd.') || text.includes('argoproj.io/')) && API_VERSION.test(text) && KIND.test(text);

/** No controller reads these, whatever their delimiters. */
const JINJA_FILE = /\.(j2|jinja2?)$/;

const isTemplate = (uri: string, text: string): boolean =>
  JINJA_FILE.test(uri) || (uri.includes('/templates/') && text.includes('{{'));

const configuresArgoCd = (text: string): boolean =>
  text.includes('LoadRestrictionsNone') || /argocd\.argoproj\.io\/secret-type["']?: *["']?cluster/.test(text);

export default defineRenderer({
  entryNames: [],
  declares: (uri, text) => (hasObjects(text) || configuresArgoCd(text)) && !isTemplate(uri, text),
  mayDeclare: (uri, text) => uri.includes('/templates/') && !JINJA_FILE.test(uri) && hasObjects(text),
  survey({ files, entries, templates, found, isPartial, chartFolders, carried }) {
    const learnt = carried instanceof Learnt ? carried : new Learnt();
    const input = { files, declaring: entries, found, isPartial, chartFolders, writings: new Map(learnt.writings) };
    const { builds, patched, followed, writingRoots } = buildsOf(input);
    learnt.keepOnly(new Set([...found.map(({ id }) => id), ...[...followed.values()].map(keyOf)]));
    const deployed = new Set(builds.flatMap(({ id, sources }) => deployedBy(id) ?? sources));
    // A chart that writes a declaration has a say in its build, and is not deployed by it.
    function deployedBy(id: string): string[] | undefined {
      const { writer, declaredBuild } = followed.get(id)!;
      return writer && declaredBuild.parts.flatMap(({ sources }) => sources);
    }
    const inParts = new Set([...followed.values()].flatMap(sourcesOf));
    // An overlay that only holds roots is applied by hand, and nothing else renders its other objects.
    const hasOwnObjects = ({ entry, ownValues, onlyFor, sources }: Build): boolean =>
      !ownValues && !onlyFor && !inParts.has(entry) && sources.some((uri) => !deployed.has(uri));
    const isWriter = (build: Build): boolean => {
      const readers = followed.get(build.id)?.declaredBuild.parts ?? (build.ownValues ? [build] : []);
      return readers.some(({ reads }) => reads !== undefined && templates.some(reads));
    };
    return {
      builds,
      abandoned: abandonedFolders([...followed.values()]),
      supersedes: (other) => !writingRoots.has(other.id) && isAmong(deployed, other) && !hasOwnObjects(other),
      isPartial: (uri) => patched.has(uri),
      isWriter,
      learn: (renders) => learnt.add(renders, followed),
      carried: learnt,
    };
  },
});
