// A disk whose answers are noted, so that a later run can ask the same questions.
import { observe } from '../cache/observations';
import type { BinaryFile, FolderEntry } from '../model/files';
import type { Storage } from './storage';

type Question = Exclude<keyof Storage, 'isInPlace'>;

const ofEntries = (entries: FolderEntry[]): string =>
  entries.map((entry) => `${Number(entry.isDirectory())}${Number(entry.isSymbolicLink())}${entry.name}`).join('/');

/** Each answer as text. */
const WORDING: { [Name in Question]: (answer: ReturnType<Storage[Name]>, path: string) => string } = {
  list: ofEntries,
  entriesOf: ofEntries,
  isFile: String,
  isFolder: String,
  answersTo: String,
  linkTarget: (target) => target ?? '',
  realPath: (real, path) => (real === path ? '' : real),
  binaryFile: (file) => (file ? `${file.size} ${file.isExecutable}` : ''),
  textFile: (content) => (content ? `${content.encoding} ${content.refusal} ${content.text}` : ''),
};
const QUESTIONS = Object.keys(WORDING) as Question[];
const FAILED = 'it failed';

const worded = (question: Question, answer: unknown, path: string): string =>
  (WORDING[question] as (answer: unknown, path: string) => string)(answer, path);

function noting<T>(question: string, path: string, ask: () => T, word: (answer: T) => string | Uint8Array): T {
  try {
    const answer = ask();
    observe(question, path, () => word(answer));
    return answer;
  } catch (error) {
    observe(question, path, () => FAILED);
    throw error;
  }
}

export function observed(disk: Storage): Storage {
  const asking = (question: Question) => (path: string) =>
    noting<unknown>(
      question,
      path,
      () => disk[question](path),
      (answer) => worded(question, answer, path),
    );
  const noted = { ...disk, ...Object.fromEntries(QUESTIONS.map((question) => [question, asking(question)])) };
  const binaryFile = (path: string): BinaryFile | undefined => {
    const file = noted.binaryFile(path);
    return file && { ...file, read: () => noting('bytes', path, file.read, (bytes) => bytes) };
  };
  return { ...noted, binaryFile };
}

/** What the disk says now. Undefined if that is not a question for a disk. */
export function answerOf(disk: Storage, question: string, path: string): string | Uint8Array | undefined {
  try {
    if (question === 'bytes') return disk.binaryFile(path)?.read();
    return question in WORDING ? worded(question as Question, disk[question as Question](path), path) : undefined;
  } catch {
    return FAILED;
  }
}
