// What scripts/build.mjs provides to the bundles.
declare const LEADLINE_VERSION: string;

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
