import type { Build } from '../model/build';
import type { Files } from '../model/files';
import type { Place } from '../model/place';
import { nameOf } from '../model/uris';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';

interface Fault {
  failure: string;
  isInvalidYaml: true;
  place: Place;
}

/**
 * A kustomization that is half typed lists nothing, so its patches would pass for whole objects and its base for an
 * overlay. Until it parses again or is saved, builds keep the shape that its last sound text gave them.
 */
export class HalfTypedEntries {
  /** For each entry that does not parse, the text to survey in its place. */
  readonly standIns = new Map<string, string>();
  private sound = new Map<string, string>();
  private faults: Fault[] = [];

  update(files: Files, entries: readonly string[]): void {
    const before = this.sound;
    this.sound = new Map();
    this.standIns.clear();
    this.faults = [];
    for (const uri of entries) {
      const earlier = before.get(uri);
      const text = files.text(uri) ?? '';
      const fault = files.unsaved.has(uri) ? faultIn(uri, text) : undefined;
      if (fault && earlier !== undefined) {
        this.standIns.set(uri, earlier);
        this.faults.push(fault);
      }
      this.sound.set(uri, this.standIns.get(uri) ?? text);
    }
  }

  /** No tool is run on a text that was not surveyed, because it could name something to download. */
  guard(build: Build): Build {
    const fault = this.faults.find(({ place }) => build.reads(place.uri));
    return fault ? { ...build, recipe: JSON.stringify(fault), render: async () => fault } : build;
  }
}

function faultIn(uri: string, text: string): Fault | undefined {
  for (const piece of splitDocuments(text)) {
    const [problem] = parseDocument(piece.text).problems;
    if (!problem) continue;
    const place = { uri, start: piece.offset + problem.span.start, end: piece.offset + problem.span.end };
    return { failure: `${nameOf(uri)} is not valid YAML: ${problem.message}`, isInvalidYaml: true, place };
  }
  return undefined;
}
