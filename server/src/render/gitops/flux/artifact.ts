// Which files of a repository the source controller leaves out of what Flux deploys from.
// Follows github.com/fluxcd/pkg: sourceignore/sourceignore.go, and SourceIgnoreFilter in artifact/storage.
import { basename, dirname, join, relative, sep } from 'node:path';
import ignore from 'ignore';
import type { Files } from '../../../model/files';
import { fileUri, isWithin } from '../../../model/uris';
import type { Traced } from '../../../provenance/traced';
import type { Written } from '../../../provenance/written';
import { settled, type Part } from '../declared-build';
import { itemsAt, textAt } from '../fields';

const IGNORE_FILE = '.sourceignore';
/** They hold only while the repository and the source have no pattern of their own. */
const DEFAULTS = `*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml
  appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`;

const DEFAULT_NAMES = DEFAULTS.split(/\s+/).map((pattern) => pattern.replace(/^\*|\/$/g, ''));

/** Few paths pass this, which spares each Kustomization the compiling of the patterns. */
const mayBeIgnoredByDefault = (path: string): boolean => DEFAULT_NAMES.some((name) => path.includes(name));

/** Why a file is left out. `pattern` is empty for `sparseCheckout`. */
export interface Exclusion {
  by: '.sourceignore' | 'ignore' | 'default' | 'sparseCheckout';
  pattern: string;
}

interface Pattern extends Exclusion {
  matches(path: string): boolean;
}

/** Each by itself, because unlike git, Flux lets a later `!` bring back what lies in an ignored folder. */
function patternsIn(text: string, base: string, by: Exclusion['by']): Pattern[] {
  return text
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith('#'))
    .map((pattern) => {
      const filter = ignore({ ignorecase: false }).add(pattern.replace(/^!/, ''));
      return { by, pattern, matches: (path) => filter.ignores(relative(base, path).replaceAll(sep, '/')) };
    });
}

const hasIgnoreFile = new WeakMap<Files, Map<string, boolean>>();

export class Artifact {
  private readonly inFolders = new Map<string, Pattern[]>();
  private readonly own: Pattern[];
  private readonly sparse: string[];
  private defaults?: Pattern[];

  /** @param source The fields of the GitRepository. */
  constructor(
    private readonly files: Files,
    readonly root: string,
    source: Traced | undefined,
  ) {
    this.own = patternsIn(textAt(source, 'spec', 'ignore'), root, 'ignore');
    this.sparse = itemsAt(source, 'spec', 'sparseCheckout').map((each) => join(root, textAt(each)));
  }

  /** Undefined if the artifact has the file. */
  exclusionOf(path: string): Exclusion | undefined {
    const { root, sparse } = this;
    if (path === root || !isWithin(path, root)) return undefined;
    if (sparse.length > 0 && !sparse.some((folder) => path.startsWith(folder)))
      return { by: 'sparseCheckout', pattern: '' };
    const patterns = [...this.patternsAt(dirname(path)), ...this.own];
    if (patterns.length === 0 && mayBeIgnoredByDefault(path))
      patterns.push(...(this.defaults ??= patternsIn(DEFAULTS.replace(/\s+/g, '\n'), root, 'default')));
    const last = patterns.findLast(({ matches }) => matches(path));
    if (!last || last.pattern.startsWith('!') || (last.by === 'default' && this.hasIgnoreFile())) return undefined;
    return { by: last.by, pattern: last.pattern };
  }

  private patternsAt(folder: string): Pattern[] {
    if (!this.inFolders.has(folder)) {
      const own = patternsIn(this.files.text(fileUri(join(folder, IGNORE_FILE))) ?? '', folder, IGNORE_FILE);
      const isTop = relative(this.root, folder) === '' || dirname(folder) === folder;
      this.inFolders.set(folder, [...(isTop ? [] : this.patternsAt(dirname(folder))), ...own]);
    }
    return this.inFolders.get(folder)!;
  }

  private hasIgnoreFile(): boolean {
    const { files, root } = this;
    const known = hasIgnoreFile.get(files) ?? new Map<string, boolean>();
    hasIgnoreFile.set(files, known);
    const hasPatterns = ({ path }: { path: string }): boolean =>
      path.endsWith(sep + IGNORE_FILE) && this.patternsAt(dirname(path)).length > 0;
    if (!known.has(root)) known.set(root, [...files.git.listing(root, () => true)].some(hasPatterns));
    return known.get(root)!;
  }
}

/** Undefined unless the artifact lacks one of these paths. */
export function lacking(artifact: Artifact, paths: readonly string[], field: Written): Part | undefined {
  for (const path of paths) {
    const exclusion = artifact.exclusionOf(path);
    if (!exclusion) continue;
    const facts = [{ name: 'excludedFile', data: { field, path, root: artifact.root, exclusion } }] as const;
    return { ...settled({ failure: `Flux does not get ${basename(path)}` }), facts };
  }
  return undefined;
}
