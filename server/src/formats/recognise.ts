import { isMap, type Path, type ValueMap } from '../data';
import { FLAWED_DOCUMENT, RESOLV_CONF, type Origin } from '../model/object';
import type { FileObject } from '../model/file-object';
import { sharedDocument, type YamlDocument } from '../syntax/document';
import { splitDocuments, type Piece } from '../syntax/split';
import { embeddings } from './embedded';
import { deliveredNamespace, identify, kindOf, objectsIn, untypedIn } from './kinds';
import { isWorthParsing } from './relevance';
import { diagnosisOf } from './slips';

interface Setting {
  host?: FileObject['host'];
  partial: boolean;
  impliedKind?: string;
  guessed?: boolean;
  readsAll?: boolean;
}

/** Finds the objects in one document of a file, by content, with those that its strings hold. */
export class Recogniser {
  readonly objects: FileObject[] = [];

  constructor(
    private readonly piece: Piece,
    private readonly origin: Origin,
  ) {}

  resolvConf(text: string, encoding: string | undefined, setting: Setting): void {
    this.add(RESOLV_CONF, encoding ? { text, encoding } : { text }, [], undefined, setting);
  }

  yaml(text: string, outer: Setting): void {
    if (outer.impliedKind ? text.trim() === '' : !isWorthParsing(text, outer.readsAll)) return;
    const read = sharedDocument(text);
    const { slips, value, isGuessed } = diagnosisOf(read, outer.impliedKind, this.origin.type === 'file');
    const document = isGuessed ? { ...read, slips, duplicates: [] } : read;
    const setting = document.isTemplate ? { ...outer, partial: true } : outer;
    const kind = kindOf(value) ?? (isMap(value) ? setting.impliedKind : undefined);
    const isFlawed = document.limit ?? document.earlyEnd ?? document.problems[0] ?? document.duplicates[0] ?? slips[0];
    if (isFlawed && (kind !== undefined || looksLikeManifest(text))) {
      this.add(FLAWED_DOCUMENT, kind === undefined ? {} : { kind }, [], document, setting);
    }
    for (const { kind, data, path } of objectsIn(value, setting.impliedKind))
      this.add(kind, data, path, document, isGuessed ? { ...setting, partial: true, guessed: true } : setting);
    if (isFlawed || setting.partial || setting.host || setting.impliedKind) return;
    for (const { kind, data, path } of untypedIn(value)) this.add(kind, data, path, document, setting);
  }

  private add(
    kind: string,
    data: ValueMap,
    path: Path,
    document: YamlDocument | undefined,
    { host, partial, guessed }: Setting,
  ): void {
    const { piece, origin } = this;
    // A spread here makes each of many thousand objects larger and slower.
    const { name, namespace } = identify(data, kind);
    const object: FileObject = {
      kind,
      name,
      namespace: namespace ?? (host ? undefined : deliveredNamespace(origin, kind, data)),
      data,
      partial,
      guessed,
      origin,
      host,
      document,
      path,
      piece,
      ordinal: this.objects.length,
    };
    this.objects.push(object);
    // Only manifests hold files, so strings cannot nest without end.
    if (host || guessed) return;
    for (const { format, text, path, impliedKind, partial } of embeddings(object)) {
      const setting = { partial: partial === true || object.partial, impliedKind };
      if (format === 'resolv.conf') this.resolvConf(text, undefined, { ...setting, host: { object, path } });
      else {
        for (const [index, inner] of splitDocuments(text).entries()) {
          this.yaml(inner.text, { ...setting, host: { object, path, document: index } });
        }
      }
    }
  }
}

/** For a document too broken or too large to say what it is. */
function looksLikeManifest(text: string): boolean {
  return /^[ \t{]*["']?apiVersion\b/m.test(text) && /^[ \t]*["']?kind\b|,\s*"kind":/m.test(text);
}
