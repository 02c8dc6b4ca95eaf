import type { FileObject } from '../model/file-object';
import type { ObjectScope } from './queries';
import type { Settings } from '../config/settings';
import { SourceFile, type FileContent, type Reading } from '../files/source-file';
import { Verdict, type Checking } from './verdict';
import type { RuleReport } from '../model/rule';
import type { Computation } from './dependencies';

/** A file whose objects stand in a scope and have verdicts. */
export class CheckedFile extends SourceFile {
  private readonly verdicts = new Map<FileObject, Verdict>();

  constructor(
    reading: Reading,
    readonly scope: ObjectScope,
    private readonly onStale: () => void,
  ) {
    super(reading);
  }

  setContent(content: FileContent): void {
    const { definitions } = this;
    const { added, removed } = this.update(content);
    this.scope.replaceDefinitions(definitions, this.definitions);
    for (const object of removed) {
      this.verdicts.get(object)?.forget();
      this.verdicts.delete(object);
      this.scope.store.delete(object);
    }
    for (const object of added) this.scope.store.add(object);
  }

  reports(object: FileObject, settings: Settings, checking: Checking): RuleReport[] {
    let verdict = this.verdicts.get(object);
    if (!verdict) this.verdicts.set(object, (verdict = new Verdict(object, this.onStale)));
    return verdict.reports(this.scope, settings, checking);
  }

  /** Those of the verdicts that have been asked for. */
  get computations(): Computation[] {
    return Array.from(this.verdicts.values(), ({ computation }) => computation);
  }

  forgetVerdicts(): void {
    for (const verdict of this.verdicts.values()) verdict.forget();
  }
}

/** Another engine's file, without a second parse. An edit would move the objects that they share, so it takes none. */
export class BorrowedFile extends CheckedFile {
  private readonly borrowed: FileObject[];

  constructor(original: CheckedFile, scope: ObjectScope) {
    super(original.reading, scope, () => {});
    this.content = original.content;
    this.borrowed = original.objects;
    this.definitions = original.definitions;
    scope.replaceDefinitions([], this.definitions);
    for (const object of this.borrowed) scope.store.add(object);
  }

  override get objects(): FileObject[] {
    return this.borrowed;
  }

  /** Called only as it leaves its engine. */
  override setContent(): void {
    this.forgetVerdicts();
    this.scope.replaceDefinitions(this.definitions, []);
    for (const object of this.borrowed) this.scope.store.delete(object);
  }
}
