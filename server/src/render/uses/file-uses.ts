import type { FileView } from '../../files/file-view';
import type { Files } from '../../model/files';
import { FLAWED_DOCUMENT, type FileUse } from '../../model/object';
import { folderOf, isFileUri, isInside, nameOf, relativePath } from '../../model/uris';
import { childrenOf } from '../helm/chart';
import { objectsOf } from '../sources';
import type { Naming } from './naming';
import { GENERATOR_FILE, GENERATOR_TEXT, namingsOfGenerator } from './scaffolds';
import { isTestCode, namingsOfTestCode } from './test-code';
import { namingsOfScript, SCRIPT_FILE } from './scripts';
import { namingsOfTerraform, TERRAFORM_FILE } from './terraform';
import { namingsOfTest, TEST_API, TEST_FILE } from './tests';

/** A whole value in round brackets. */
const EXPRESSION = /(?::|^[ \t]*-) +(?:[|>]-?\s+)?["']?\(.*(?:\$|\w\()/m;

const isReader = (name: string): boolean =>
  [SCRIPT_FILE, GENERATOR_FILE, TERRAFORM_FILE].some((pattern) => pattern.test(name)) || isTestCode(name);

/**
 * Which files a test, a script or a generator takes for something other than a manifest. It knows the tests that are loaded, and
 * looks for more in the folders above each file, so that a file which is checked alone is read as in a whole run.
 */
export class FileUses {
  private readonly byReader = new Map<string, Naming[]>();
  private readonly byFolder = new Map<string, Set<Naming>>();
  private readonly readerOf = new WeakMap<Naming, string>();
  /** Of each file, until a reader changes or is to be searched for again. */
  private readonly namings = new Map<string, Naming[]>();
  private roots?: readonly string[];
  private readonly searched = new Set<string>();
  private readonly tops = new Map<string, string | undefined>();
  private readonly identities = new Map<string, string[]>();

  /** @param onChange The use of any file may have changed. */
  constructor(
    private readonly view: FileView,
    private readonly onChange: () => void,
  ) {}

  of(uri: string): FileUse | undefined {
    const all = this.namingsOf(uri).filter(({ use }) => use);
    const namings = all.every(({ isImplied }) => isImplied) ? all : all.filter(({ isImplied }) => !isImplied);
    const applying = namings.filter(({ use }) => use === 'manifest');
    const isFilledIn = all.some(({ use, hasBindings }) => hasBindings && (use === 'manifest' || use === 'patch'));
    if (isFilledIn && EXPRESSION.test(this.view.content(uri)?.text ?? '')) return 'template';
    if (applying.length > 0) return applying.every((naming) => this.isUpdate(uri, naming)) ? 'patch' : undefined;
    return (['patch', 'assertion', 'sample'] as const).find((use) => namings.some((naming) => naming.use === use));
  }

  /** The words that a script replaces in a file, with spaces between them. */
  placeholdersIn(uri: string): string | undefined {
    return (
      this.namingsOf(uri)
        .flatMap(({ placeholders = [] }) => placeholders)
        .join(' ') || undefined
    );
  }

  /** Wherever it lies, a file is a test's if only that test can make sense of it. */
  ownerOf(uri: string): Naming['owner'] {
    const namings = this.namingsOf(uri);
    const owner = namings.find((naming) => naming.owner)?.owner;
    if (owner || namings.length === 0) return owner;
    const use = this.of(uri);
    return use === 'assertion' || use === 'template' ? 'test' : undefined;
  }

  /** The nearest folder that holds a file and all the tests that own or apply it, unless that is the whole repository. */
  testedIn(uri: string): string | undefined {
    const tests = this.namingsOf(uri)
      .filter(({ owner, use }) => owner === 'test' || use === 'manifest')
      .map((naming) => this.readerOf.get(naming)!);
    if (tests.length === 0) return undefined;
    const belowTop = this.foldersAbove(uri).slice(0, -1);
    return belowTop.find((folder) => tests.every((test) => isInside(test, folder)));
  }

  fileChanged(uri: string): void {
    if (!isFileUri(uri)) return;
    this.identities.delete(uri);
    const text = this.view.content(uri)?.text ?? '';
    const isGenerator = GENERATOR_FILE.test(nameOf(uri)) || GENERATOR_TEXT.test(text);
    if (this.byReader.has(uri) || TEST_API.test(text) || isGenerator) this.read(uri);
  }

  /** Scripts are not watched, so those around a file are read again when it is opened. */
  searchAgainAround(uri: string): void {
    this.namings.clear();
    if (isFileUri(uri)) for (const folder of this.foldersAbove(uri)) this.searched.delete(folder);
  }

  private namingsOf(uri: string): Naming[] {
    if (!isFileUri(uri)) return [];
    if (this.roots !== this.view.roots) this.namings.clear();
    this.roots = this.view.roots;
    if (this.namings.has(uri)) return this.namings.get(uri)!;
    const folders = this.foldersAbove(uri);
    for (const folder of folders) this.search(folder);
    const found = folders.flatMap((folder) => {
      const [namings, path] = [this.byFolder.get(folder), relativePath(uri, folder)];
      return namings ? [...namings].filter(({ matches }) => matches(path)) : [];
    });
    this.namings.set(uri, found);
    return found;
  }

  private search(folder: string): void {
    if (this.searched.has(folder)) return;
    this.searched.add(folder);
    for (const uri of childrenOf(this.view.snapshot(), folder))
      if (isReader(nameOf(uri)) || (TEST_FILE.test(nameOf(uri)) && !this.view.content(uri))) this.read(uri);
  }

  private read(uri: string): void {
    const [before, after] = [this.byReader.get(uri) ?? [], this.namingsBy(uri)];
    if (before.length + after.length === 0) return;
    for (const naming of before) this.byFolder.get(naming.folder)!.delete(naming);
    for (const naming of after)
      this.byFolder.set(naming.folder, (this.byFolder.get(naming.folder) ?? new Set<Naming>()).add(naming));
    for (const naming of after) this.readerOf.set(naming, uri);
    this.byReader.set(uri, after);
    this.namings.clear();
    this.onChange();
  }

  private namingsBy(uri: string): Naming[] {
    const files = this.view.snapshot();
    const [text, name, top] = [files.text(uri), nameOf(uri), this.foldersAbove(uri).at(-1)!];
    if (text === undefined) return [];
    if (TERRAFORM_FILE.test(name)) return namingsOfTerraform(text, uri);
    if (isTestCode(name)) return namingsOfTestCode(files, uri, top);
    if (GENERATOR_FILE.test(name) || (!SCRIPT_FILE.test(name) && GENERATOR_TEXT.test(text)))
      return namingsOfGenerator(files, uri);
    return [...(TEST_API.test(text) ? namingsOfTest(files, uri, top) : []), ...namingsOfScript(text, uri, top)];
  }

  /** A test sends an object that it has made before as a merge patch. */
  private isUpdate(uri: string, { appliedBefore }: Naming): boolean {
    const earlier = (appliedBefore?.(uri) ?? []).filter((other) => other !== uri);
    if (earlier.length === 0) return false;
    const files = this.view.snapshot();
    const made = new Set(earlier.flatMap((other) => this.identitiesIn(files, other)));
    return this.identitiesIn(files, uri).some((identity) => made.has(identity));
  }

  private identitiesIn(files: Files, uri: string): string[] {
    if (!this.identities.has(uri)) {
      const named = objectsOf(files, uri).filter(({ kind, name, host }) => name && !host && kind !== FLAWED_DOCUMENT);
      this.identities.set(
        uri,
        named.map(({ kind, namespace, name }) => `${kind} ${namespace} ${name}`),
      );
    }
    return this.identities.get(uri)!;
  }

  /** From the file's own up to its repository's, or with none, to its workspace folder. */
  private foldersAbove(uri: string): string[] {
    const folders = [folderOf(uri)];
    const top = this.repositoryOf(folders[0]!) ?? this.view.rootOf(uri) ?? folders[0]!;
    while (folders.at(-1)!.length > top.length) folders.push(folderOf(folders.at(-1)!));
    return folders;
  }

  private repositoryOf(folder: string): string | undefined {
    if (folder.length <= 'file://'.length) return undefined;
    if (!this.tops.has(folder))
      this.tops.set(
        folder,
        this.view.snapshot().exists(`${folder}/.git`) ? folder : this.repositoryOf(folderOf(folder)),
      );
    return this.tops.get(folder);
  }
}
