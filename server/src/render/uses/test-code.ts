// The files and folders that the code of a test loads from beside itself.
import type { Files } from '../../model/files';
import { folderOf, isInside, nameOf } from '../../model/uris';
import { childrenOf } from '../helm/chart';
import { allAt, uriFrom, type Naming } from './naming';

interface Language {
  /** The files that its test runners load. */
  tests: RegExp;
  sources: RegExp;
  /** Expressions for a path from the file's own folder. The first group holds the path, in one string or several. */
  paths: RegExp;
}

const STRINGS = String.raw`((?:\s*\)?\s*[,/]\s*["'][^"'\n]+["'])+)`;

const LANGUAGES: Language[] = [
  {
    tests: /_test\.go$/,
    sources: /\.go$/,
    // Go runs a test in its package's folder.
    paths:
      /(?:\bJoin|ReadFile|ReadDir|Open|Glob|DirFS|Walk(?:Dir)?)\(("[^"\n]+"(?:, "[^"\n]+")*)|("(?:\.\/)?testdata)\b/g,
  },
  {
    tests: /^(?:conftest|test_.+|.+_test)\.py$/,
    sources: /\.py$/,
    paths: new RegExp(
      String.raw`(?:Path\(__file__\)(?:\.(?:resolve|absolute)\(\))?\.parent|(?<!dirname\((?:os\.path\.)?)dirname\((?:__file__|[\w.]+path\(__file__\))\))${STRINGS}`,
      'g',
    ),
  },
  {
    tests: /\.(?:test|spec)\.[cm]?[jt]s$/,
    sources: /\.[cm]?[jt]s$/,
    paths: new RegExp(
      String.raw`(?:__dirname|import\.meta\.dirname)${STRINGS}|new URL\((["'][^"'\n]+["']), import\.meta\.url`,
      'g',
    ),
  },
  { tests: /\.bats$/, sources: /\.(?:sh|bash)$/, paths: /BATS_TEST_DIRNAME\}?"?\/([\w./-]+)/g },
];

export const isTestCode = (name: string): boolean => LANGUAGES.some(({ tests }) => tests.test(name));

/**
 * A test may take what is really deployed as its input. So it owns nothing outside its folder, nothing from the top of
 * the repository, and nothing that other code beside it names too.
 */
export function namingsOfTestCode(files: Files, uri: string, top: string): Naming[] {
  const folder = folderOf(uri);
  const { tests, sources, paths } = LANGUAGES.find((language) => language.tests.test(nameOf(uri)))!;
  const written = [...(files.text(uri) ?? '').matchAll(paths)].map(([, first, second]) =>
    (first ?? second!).match(/[^"',/\s)]+/g)?.filter((step) => step !== '.'),
  );
  const isShared = (step: string): boolean =>
    childrenOf(files, folder)
      .filter((other) => sources.test(other) && !tests.test(nameOf(other)))
      .some((other) =>
        files
          .text(other)
          ?.split(/[\s"'`/:]+/)
          .includes(step),
      );
  return [...new Set(written.flatMap((steps) => steps?.join('/') ?? []))].flatMap((path): Naming[] => {
    const first = path.split('/')[0]!;
    // The go tool sets this folder aside for tests.
    const isReserved = first === 'testdata' && uri.endsWith('.go');
    if (!isInside(uriFrom(folder, path), folder) || !files.exists(uriFrom(folder, first))) return [];
    return isReserved || (folder !== top && !isShared(first)) ? [{ ...allAt(folder, path), owner: 'test' }] : [];
  });
}
