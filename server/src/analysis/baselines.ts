import { createHash } from 'node:crypto';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { BASELINE_FILE, keyOf, merged, parseBaseline, type BaselineEntry } from '../config/baseline-file';
import { repositoryOf } from '../files/git';
import { foldersUpFrom } from '../files/gitignore';
import type { Storage } from '../files/storage';
import type { MovedFinding } from '../findings/projected';
import { subjectsIn } from '../findings/subjects';
import { addToList } from '../kubernetes/label-indexes';
import type { Build } from '../model/build';
import type { Finding } from '../model/finding';
import { isFileUri, isWithin, pathOf, STDIN_NAME } from '../model/uris';
import { limitRule, notUnderstoodRule, renderRule } from '../engine/rules';
import { secretsOf } from './secrets';
import type { Workspace } from './workspace';

/** Of a folder or of a file's folder, so that an entry is the same through any link that leads to the project. */
export function realFolder(disk: Storage, folder: string): string {
  return disk.answersTo(folder) ? disk.realPath(folder) : folder;
}

/** A link leads it out of its repository, or out of its folder where there is no git. */
export function isLinkedOut(disk: Storage, path: string): boolean {
  const home = repositoryOf(disk, dirname(path)) ?? dirname(path);
  return !isWithin(disk.realPath(path), disk.realPath(home));
}

const ANY_BUILD = '*';
const GAP_RULES = [renderRule, limitRule, notUnderstoodRule];

/** It says that something was not checked, which no baseline can excuse. */
const isGap = ({ rule }: Finding): boolean => GAP_RULES.includes(rule);
export const isOfGap = ({ rule }: BaselineEntry): boolean => GAP_RULES.some(({ id }) => id === rule);

/** One finding, as baselines know it. */
interface Listing {
  finding: Finding;
  /** What is written at its place. */
  text: string;
  /** One, or one for each build in which it goes wrong. */
  entries: BaselineEntry[];
  /** Those that a baseline must have to know it. */
  required: BaselineEntry[];
}

/** A baseline as it is on disk. */
export class Baseline {
  readonly entries: BaselineEntry[] = [];
  readonly text: string | undefined;
  /** Why it cannot be used, as the rest of a sentence about it. */
  readonly fault?: string;
  readonly folder: string;
  private readonly byKey: Map<string, BaselineEntry>;

  /** @param isOutside It lies beyond the repository, so it is neither read nor written. */
  constructor(
    private readonly disk: Storage,
    readonly path: string,
    readonly isOutside = false,
  ) {
    const content = isOutside ? undefined : disk.textFile(path);
    this.text = content?.text;
    this.folder = realFolder(disk, dirname(path));
    try {
      if (isOutside) throw new Error('leads outside the repository. Name that file with --baseline to use it');
      if (!content) throw new Error(disk.answersTo(path) ? 'is not a file' : 'does not exist');
      if (content.refusal) throw new Error(`is not read: ${content.refusal}`);
      this.entries = parseBaseline(content.text);
    } catch (error) {
      this.fault = (error as Error).message;
    }
    const anywhere = merged(
      this.entries.map((entry) => ({ ...entry, deployment: ANY_BUILD })),
      Math.max,
    );
    this.byKey = new Map([...this.entries, ...anywhere].map((entry) => [keyOf(entry), entry]));
  }

  /** The `file` of a document's entries. */
  nameOf(uri: string): string {
    const path = pathOf(uri);
    if (basename(path) === STDIN_NAME) return STDIN_NAME;
    const name = relative(this.folder, join(realFolder(this.disk, dirname(path)), basename(path)));
    // macOS may spell an accent as two characters.
    return name.replaceAll(sep, '/').normalize();
  }

  /** The `deployment` of an entry. */
  nameOfBuild({ entry, title, ownValues = [] }: Build): string {
    return [this.nameOf(entry), ...ownValues.map((uri) => this.nameOf(uri)), ...(title ? [title] : [])].join(', ');
  }

  /** The paths that the `deployment` of an entry names. A title among them is no file. */
  filesOfBuild(name: string): string[] {
    return name === '' ? [] : name.split(', ').map((file) => resolve(this.folder, file));
  }

  /** For each finding, whether it is known. Past the count of its kind, it is not. */
  knows(findings: readonly Listing[]): boolean[] {
    const seen = new Map<string, number>();
    const takeKey = (key: string): boolean =>
      seen.set(key, (seen.get(key) ?? 0) + 1).get(key)! <= (this.byKey.get(key)?.count ?? 0);
    const take = (entry: BaselineEntry): boolean => keysFor(entry).some(takeKey);
    const isKnown = ({ required }: Listing): boolean =>
      required.every(take) || (required[0]!.deployment !== ANY_BUILD && take({ ...required[0]!, deployment: '' }));
    const isMarked = ({ required: [entry] }: Listing): boolean =>
      keysFor({ ...entry!, deployment: ANY_BUILD }).some((key) =>
        entry!.marks.some((mark) => this.byKey.get(key)?.marks.includes(mark)),
      );

    const known = new Set(findings.filter(isMarked).filter(isKnown));
    const kinds = new Map<string, Listing[]>();
    for (const finding of findings.filter((each) => !isMarked(each)))
      addToList(kinds, finding.required.map(keyOf).join(), finding);
    for (const alike of kinds.values()) {
      const counted = alike.filter(isKnown);
      // Some of them are new, and nothing tells which. To dim the wrong one would hide it.
      const isUndecided = counted.length < alike.length && alike.some(({ text }) => text !== alike[0]!.text);
      if (!isUndecided) for (const finding of counted) known.add(finding);
    }
    return findings.map((finding) => known.has(finding));
  }
}

/** A warning may have become an info, but not the other way round. */
function keysFor(entry: BaselineEntry): string[] {
  return [keyOf(entry), ...(entry.severity === '' ? [] : [keyOf({ ...entry, severity: '' })])];
}

/** Which baseline holds for a file, and which of its findings that knows. */
export class Baselines {
  private readonly loaded = new Map<string, Baseline>();
  /** For each folder, the nearest file of the conventional name. */
  private readonly nearest = new Map<string, string | undefined>();

  /** @param chosen The path of one for all files. */
  constructor(
    private readonly workspace: Workspace,
    private readonly chosen?: string,
  ) {}

  /** `fallback` is the path to use if the file has none. */
  for(uri: string, fallback?: string): Baseline | undefined {
    if (!isFileUri(uri)) return undefined;
    const configured = this.workspace.settings.baselineFor(uri);
    const path =
      this.chosen ??
      (configured && resolve(pathOf(configured.folder), configured.path)) ??
      this.nearestTo(dirname(pathOf(uri))) ??
      fallback;
    if (path === undefined) return undefined;
    if (!this.loaded.has(path)) {
      const { boundary, disk } = this.workspace.view;
      const isOutside = configured ? boundary.isOutside(path) : isLinkedOut(disk, path);
      this.loaded.set(path, new Baseline(disk, path, isOutside && this.chosen === undefined));
    }
    return this.loaded.get(path);
  }

  /** What a baseline records of these findings of a file. */
  entriesOf(baseline: Baseline, uri: string, findings: readonly Finding[]): BaselineEntry[] {
    return this.listingsOf(baseline, uri, findings).flatMap(({ entries }) => entries);
  }

  /** Takes all the findings of a file. */
  mark(uri: string, findings: Finding[]): Finding[] {
    const baseline = findings.length > 0 ? this.for(uri) : undefined;
    if (!baseline) return findings;
    const listings = this.listingsOf(baseline, uri, findings);
    const verdicts = baseline.knows(listings);
    const known = new Set(listings.filter((_, index) => verdicts[index]).map(({ finding }) => finding));
    return findings.map((finding) => ({ ...finding, known: known.has(finding) }));
  }

  private listingsOf(baseline: Baseline, shownIn: string, findings: readonly MovedFinding[]): Listing[] {
    const { workspace } = this;
    const subjects = new Map<string, ReturnType<typeof subjectsIn>>();
    return findings
      .filter((finding) => !isGap(finding))
      .map((finding) => {
        const { rule, severity, builds = [] } = finding;
        const { uri, start, end } = finding.arisesAt ?? { ...finding, uri: shownIn };
        const file = workspace.files.get(uri)!;
        if (!subjects.has(uri)) subjects.set(uri, subjectsIn(file));
        const subject = subjects.get(uri)!(start);
        const text = file.text.slice(start, end) + /^[^,\]}#\r\n]*/.exec(file.text.slice(end, end + 200))![0].trimEnd();
        const isMarked = subject.field.includes('[]') && this.isPublic(uri, { ...finding, start, end });
        const entryIn = (deployment: string): BaselineEntry => ({
          file: baseline.nameOf(uri),
          rule: rule.id,
          ...subject,
          deployment,
          severity: severity === 'info' ? severity : '',
          count: 1,
          marks: isMarked ? [createHash('sha256').update(text.replaceAll('\r', '')).digest('hex').slice(0, 8)] : [],
        });
        const entriesIn = (builds: readonly Build[], otherwise: string): BaselineEntry[] =>
          builds.length > 0 ? builds.map((build) => entryIn(baseline.nameOfBuild(build))) : [entryIn(otherwise)];
        // Not every run sees what is rendered only while it is open or named, and no one has listed a guessed release.
        const regular = builds.filter(({ onlyFor, unconfigured }) => !onlyFor && !unconfigured);
        return { finding, text, entries: entriesIn(builds, ''), required: entriesIn(regular, ANY_BUILD) };
      });
  }

  /** A hash of a short secret would give it away. */
  private isPublic(uri: string, finding: Finding): boolean {
    const { text } = this.workspace.files.get(uri)!;
    return (
      secretsOf(this.workspace)
        .about(uri, { ...finding, related: [] })
        .quotable(text) !== undefined
    );
  }

  mayBeAt(path: string): boolean {
    return basename(path) === BASELINE_FILE || this.loaded.has(path);
  }

  /** Reads the disk again. Returns whether anything has changed. */
  reload(): boolean {
    const { disk } = this.workspace.view;
    const hasChanged =
      [...this.nearest].some(([folder, path]) => findNearest(disk, folder) !== path) ||
      [...this.loaded].some(([path, { text, isOutside }]) => !isOutside && disk.textFile(path)?.text !== text);
    if (hasChanged) for (const cache of [this.nearest, this.loaded]) cache.clear();
    return hasChanged;
  }

  private nearestTo(folder: string): string | undefined {
    if (!this.nearest.has(folder)) this.nearest.set(folder, findNearest(this.workspace.view.disk, folder));
    return this.nearest.get(folder);
  }
}

function findNearest(disk: Storage, folder: string): string | undefined {
  return foldersUpFrom(disk, folder)
    .map((above) => join(above, BASELINE_FILE))
    .find((path) => disk.answersTo(path));
}
