// What scripts/build.mjs provides to the bundles.
declare const LEADLINE_VERSION: string;
/** A hash of all that the bundles are built from. */
declare const LEADLINE_BUILD: string;

interface ImportMeta {
  glob<T>(pattern: string, options: { eager: true; import: 'default' }): Record<string, T>;
}

declare module '*?raw' {
  const text: string;
  export default text;
}

declare module 'which' {
  const which: { sync(command: string, options: { nothrow: true }): string | null };
  export default which;
}
