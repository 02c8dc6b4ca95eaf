// What every kind of Argo CD source is read with.
import { childOf, type Traced } from '../../../provenance/traced';
import type { Surroundings } from '../declaration';
import { itemsAt, textAt } from '../fields';
import { isMainBranch, type GitSource } from '../repository';

/** What a source needs to know of its Application. */
export interface Setting extends Surroundings {
  name: string;
  namespace: string;
  project: string;
  sources: readonly Traced[];
  /** They are listed under `sources`, even if there is only one. */
  hasSources: boolean;
  /** A hydrator renders it, which asks no cluster for its APIs. */
  isHydrated?: boolean;
  declaredIn: string;
  /** Takes the reasons why Argo CD may render some values differently. */
  gaps: string[];
}

/** What a hydrator commits, and Argo CD then syncs, is the render of its dry source. */
export function sourcesOf(application: Traced): Pick<Setting, 'sources' | 'hasSources' | 'isHydrated'> {
  const [dry, listed] = [
    childOf(application, 'spec', 'sourceHydrator', 'drySource'),
    itemsAt(application, 'spec', 'sources'),
  ];
  if (!dry && listed.length > 0) return { sources: listed, hasSources: true };
  return {
    sources: [dry ?? childOf(application, 'spec', 'source') ?? []].flat(),
    hasSources: false,
    isHydrated: dry !== undefined,
  };
}

export const gitSourceOf = (source: Traced | undefined, key = 'targetRevision'): GitSource => ({
  url: textAt(source, 'repoURL'),
  isPinned: !isMainBranch(textAt(source, key)),
  ref: textAt(source, key),
});

const VARIABLE = /\$(?:\{(\w+)\}|([A-Za-z_]\w*|[\d*#$@!?-]))/g;

/**
 * With the variables of Argo CD's build environment. It empties any other, but one that looks like a variable of
 * Flux or of a script may be filled in before that, so it stays.
 */
export function withEnvironment(field: Traced, source: Traced, setting: Setting): Traced {
  if (typeof field.content !== 'string') return field;
  const known = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', setting.name],
    ['ARGOCD_APP_NAMESPACE', setting.namespace],
    ['ARGOCD_APP_PROJECT_NAME', setting.project],
    ['ARGOCD_APP_SOURCE_PATH', textAt(source, 'path')],
    ['ARGOCD_APP_SOURCE_REPO_URL', textAt(source, 'repoURL')],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', textAt(source, 'targetRevision')],
  ]);
  const content = field.content.replace(VARIABLE, (whole, inBraces: string | undefined, bare: string) => {
    const name = inBraces ?? bare;
    if (known.has(name) || !(inBraces || /^[A-Z_][A-Z\d_]+$/.test(name))) return known.get(name) ?? '';
    setting.gaps.push('it uses a variable whose value is not in these files');
    return whole;
  });
  return { from: field.from, content };
}
