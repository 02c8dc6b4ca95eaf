import { at, listAt, stringAt, type Path, type Value } from '../data';

export interface NodeAddress {
  address: string;
  path: Path;
}

export function nodeAddresses(node: Value, type: 'InternalIP' | 'ExternalIP'): NodeAddress[] {
  return listAt(node, 'status', 'addresses').flatMap((entry, index) => {
    const address = at(entry, 'type') === type ? stringAt(entry, 'address') : undefined;
    return address === undefined ? [] : [{ address, path: ['status', 'addresses', index, 'address'] }];
  });
}
