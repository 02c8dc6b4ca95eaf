/** Each is well above what real repositories hold. docs/configuration.md lists them for users. */
export const LIMITS = {
  fileBytes: 32 * 1024 * 1024,
  dumpBytes: 256 * 1024 * 1024,
  /** Keeps one document's parse inside a 512 MB heap. */
  documentTokens: 1_000_000,
  nesting: 200,
  /** Values that aliases may add to one document. */
  aliasExpansion: 200_000,
  numberDigits: 400,
  findingsPerFile: 1000,
  renderSeconds: 60,
};

export class LimitExceeded extends Error {
  static tooManyTokens(): LimitExceeded {
    return new LimitExceeded(`it has more than ${LIMITS.documentTokens.toLocaleString('en')} YAML tokens`);
  }
}
