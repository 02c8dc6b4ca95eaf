import type { Publications } from '../model/scope';
import type { Dependency } from './dependencies';

/** It changes when a published definition does. */
export type Published = Publications & Dependency;

export const NOTHING_PUBLISHED: Publications = { definitions: () => [], shippedKinds: () => [] };
