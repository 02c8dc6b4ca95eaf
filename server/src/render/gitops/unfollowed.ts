import { settled, type DeclaredBuild } from './declared-build';
import type { Declaration } from './declaration';

/** Stands for what a declaration deploys past one of our limits, so that it is counted and said. */
export function unfollowed({ identity: { kind, name }, cluster }: Declaration, skipped: string): DeclaredBuild {
  return { kind, name, parts: [settled({ skipped })], destination: cluster, delivery: {} };
}
