// What a run has learnt from outside itself. Given the same answers, a later run would come to the same result.
import { digestOf } from './digest';

/** One question, such as whether a path is a folder, with its answer. */
export type Observation = [question: string, subject: string, answer: string];

/** As long as a digest. */
const LONGEST_ANSWER = 43;

export const shortened = (answer: string | Uint8Array): string =>
  typeof answer === 'string' && answer.length <= LONGEST_ANSWER ? answer : digestOf(answer);

interface Notes {
  answers: Map<string, Map<string, string>>;
  /** Each was asked because of those before it, so a later run that stops at the first change reads nothing that it should not. */
  inOrder: Observation[];
  isRepeatable: boolean;
}

let current: Notes | undefined;

/** Takes note of an answer, if `observing` is at work. */
export function observe(question: string, subject: string, answer: () => string | Uint8Array): void {
  if (!current?.isRepeatable) return;
  const bySubject = current.answers.get(question) ?? new Map<string, string>();
  const [earlier, now] = [bySubject.get(subject), shortened(answer())];
  if (earlier === now) return;
  // A file has changed under the run.
  if (earlier !== undefined) return unrepeatable();
  current.answers.set(question, bySubject.set(subject, now));
  current.inOrder.push([question, subject, now]);
}

/** Something has happened that no answer accounts for, such as a tool that ran out of time. */
export function unrepeatable(): void {
  if (current) current.isRepeatable = false;
}

/** Gives no observations if they do not account for the result. All that the process asks meanwhile counts. */
export async function observing<T>(work: () => Promise<T>): Promise<{ result: T; observations?: Observation[] }> {
  const isShared = current !== undefined;
  unrepeatable();
  const own: Notes = (current = { answers: new Map(), inOrder: [], isRepeatable: !isShared });
  try {
    const result = await work();
    return { result, observations: own.isRepeatable ? own.inOrder : undefined };
  } finally {
    if (current === own) current = undefined;
  }
}
