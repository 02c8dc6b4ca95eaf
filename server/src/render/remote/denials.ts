// What a server has said that it does not have. It holds until the next download or the end of the process, because
// the version may be published at any time.
import type { RemoteChart, RemoteRepository } from '../../model/build';
import { withoutLogin } from '../offline';
import { pinOf } from './cache';

/** The server was reached, and has answered that there is no such thing. */
export class Denial extends Error {
  /** @param lacks Whether the chart or the repository is there, and only its version or ref is not. */
  constructor(
    message: string,
    readonly lacks: 'name' | 'version',
  ) {
    super(message);
  }
}

type Asked = RemoteChart | RemoteRepository;

const denials = new Map<string, Denial>();

const keyOf = (asked: Asked): string =>
  'ref' in asked ? pinOf(asked) : [asked.repository.replace(/\/+$/, ''), asked.name, asked.version].join(' ');

export async function keepingDenial<T>(asked: Asked, download: Promise<T>): Promise<T> {
  denials.delete(keyOf(asked));
  return download.catch((error: unknown) => {
    if (error instanceof Denial) denials.set(keyOf(asked), error);
    throw error;
  });
}

/** Why a build fails, if the last download of this was denied. */
export function denialOf(asked: Asked): { failure: string; lacks: Denial['lacks'] } | undefined {
  const { lacks } = denials.get(keyOf(asked)) ?? {};
  if (!lacks) return undefined;
  if ('ref' in asked)
    return { lacks, failure: `The repository ${withoutLogin(asked.url)} has no branch, tag or commit ${asked.ref}` };
  const what = lacks === 'name' ? `chart ${asked.name}` : `version ${asked.version} of the chart ${asked.name}`;
  return { lacks, failure: `The repository ${withoutLogin(asked.repository)} has no ${what}` };
}
