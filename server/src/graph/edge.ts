import type { Path } from '../data';
import type { Relation } from '../kubernetes/references';
import type { Message } from '../model/message';
import type { KubeObject } from '../model/object';

export interface Resolved {
  state: 'resolved';
  /** Several are alternatives for a name, and all count for a selector. None, if Kubernetes itself makes the object. */
  targets: readonly KubeObject[];
}

export interface Missing<Sign> {
  state: 'missing';
  /** What shows that the files were meant to have it. A rule words each. */
  signs: readonly Sign[];
}

export interface Unknown {
  state: 'unknown';
  /** Its sentence also says what would make the edge known. */
  reason: Message;
}

export type Result<Sign> = Resolved | Missing<Sign> | Unknown;

/** A field in which one object asks for others. Its answers are worked out when they are first read, and then kept. */
export interface Edge<Asked, Sign> {
  readonly relation: Relation;
  readonly from: KubeObject;
  readonly path: Path;
  readonly asks: Asked;
  /** The whole objects of the scope that it finds. Unlike `result`, this reads nothing else. */
  readonly targets: readonly KubeObject[];
  readonly result: Result<Sign>;
}

/** One reason why an edge that finds nothing may be right all the same. */
export type Doubt<Of> = (edge: Of) => Unknown | undefined;

/** One way in which the files show that an edge should have found something. */
export type Evidence<Of, Sign> = (edge: Of) => Missing<Sign> | undefined;

export const resolved = (targets: readonly KubeObject[]): Resolved => ({ state: 'resolved', targets });
export const missing = <Sign>(...signs: Sign[]): Missing<Sign> => ({ state: 'missing', signs });
export const unknown = (reason: Message): Unknown => ({ state: 'unknown', reason });

/** The first answer counts, so a doubt outweighs the evidence that is listed after it. */
export function weigh<Of, Sign>(
  edge: Of,
  steps: readonly (Doubt<Of> | Evidence<Of, Sign>)[],
): Missing<Sign> | Unknown | undefined {
  for (const step of steps) {
    const answer = step(edge);
    if (answer) return answer;
  }
  return undefined;
}

export function signsOf<Sign>({ result }: Pick<Edge<unknown, Sign>, 'result'>): readonly Sign[] {
  return result.state === 'missing' ? result.signs : [];
}
