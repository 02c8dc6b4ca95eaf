import { placeOf } from '../ide/navigation/mentions';
import { NameIndex } from '../ide/navigation/name-index';
import { definitionsAt, referencesAt } from '../ide/navigation/navigate';
import { rename, renameable } from '../ide/navigation/rename';
import { findSymbols, type ObjectSymbol } from '../ide/navigation/symbols';
import type { FileEdit } from '../model/finding';
import type { Place } from '../model/place';
import type { LineIndex } from '../syntax/text';
import type { Workspace } from './workspace';

export { RenameRefused } from '../ide/navigation/rename';

export interface Located {
  uri: string;
  range: ReturnType<LineIndex['range']>;
}

/** Definitions, references, symbols and rename. */
export class Navigation {
  constructor(private readonly workspace: Workspace) {}

  definitions(uri: string, offset: number): Located[] {
    return this.located(definitionsAt(this.surveyed(), uri, offset));
  }

  references(uri: string, offset: number, withDefinitions: boolean): Located[] {
    return this.located(referencesAt(this.surveyed(), uri, offset, withDefinitions));
  }

  symbols(query: string): (Pick<ObjectSymbol, 'title' | 'kind' | 'namespace'> & { place: Place })[] {
    return findSymbols(this.surveyed(), query).map((symbol) => {
      const { title, kind, namespace } = symbol;
      return { title, kind, namespace, place: placeOf(symbol) };
    });
  }

  /** Throws `RenameRefused`, as `rename` does. */
  renameable(uri: string, offset: number): { place: Place; name: string } {
    return renameable(this.surveyed(), uri, offset);
  }

  rename(uri: string, offset: number, newName: string): FileEdit[] {
    return rename(this.surveyed(), uri, offset, newName);
  }

  private surveyed(): Workspace {
    this.workspace.survey();
    return this.workspace;
  }

  /** A build may read files that are not checked, such as an ignored base. */
  private located(places: Place[]): Located[] {
    const index = new NameIndex(this.workspace);
    return places.map((place) => ({ uri: place.uri, range: index.linesOf(place.uri).range(place) }));
  }
}
