/** The minor number of a 1.x release: 34 is Kubernetes 1.34. */
export type Version = number;

export const DEFAULT_VERSION: Version = 34;

/** Reads `1.30`, `v1.30.2` and `v1.30.2-eks-1a2b`. */
export function parseVersion(text: string | undefined): Version | undefined {
  const minor = /^v?1\.(\d{1,3})(?:$|[.+-])/.exec(text ?? '')?.[1];
  return minor === undefined ? undefined : Number(minor);
}
