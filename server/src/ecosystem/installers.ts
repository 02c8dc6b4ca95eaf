import { facts } from './all';
import type { Installer } from './product';

/** By the kind of their file. */
export const INSTALLERS: ReadonlyMap<string, Installer> = new Map(
  facts((product) => product.installer).map((installer) => [installer.kind, installer]),
);
