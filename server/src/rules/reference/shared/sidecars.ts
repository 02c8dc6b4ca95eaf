// What the webhooks of meshes and agents add to a pod, so that no manifest shows it.
import { facts } from '../../../ecosystem/all';

export const INJECTED_PORTS = facts((product) => product.injects?.ports);
export const INJECTED_CONTAINERS = facts((product) => product.injects?.containers);
