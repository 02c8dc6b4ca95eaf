import { isDeepStrictEqual } from 'node:util';

/** Why some objects of a cluster could not be read. */
export interface Lack {
  explanation: string;
  /** Set if a dump holds none of their kind. */
  notInDump?: { dump: string; plural: string };
}

export const explanationsOf = (lacks: readonly Lack[]): string[] => lacks.map(({ explanation }) => explanation);

const isSame = (a: Lack, b: Lack): boolean =>
  a.notInDump || b.notInDump ? isDeepStrictEqual(a.notInDump, b.notInDump) : a.explanation === b.explanation;

/** Each once, and none that has been said already. */
export function distinctLacks(lacks: readonly Lack[], said: readonly Lack[] = []): Lack[] {
  return lacks.filter((lack, index) => ![...said, ...lacks.slice(0, index)].some((other) => isSame(lack, other)));
}
