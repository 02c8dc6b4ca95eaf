import { stringAt } from '../../data';
import type { KubeObject } from '../../model/object';

/** The items of a typed list, such as a `RoleList`, may leave both out. */
export function typeOf({ data, path, document }: KubeObject): [apiVersion: string, kind: string] {
  const list = path.length > 0 && !data.apiVersion && !data.kind ? document?.value : undefined;
  const kind = stringAt(list, 'kind')?.replace(/List$/, '') ?? stringAt(data, 'kind');
  // The core group's name is empty, so kubectl takes `/v1` for `v1`.
  return [stringAt(list ?? data, 'apiVersion')?.replace(/^\//, '') ?? '', kind ?? ''];
}
