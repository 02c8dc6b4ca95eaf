import { defineProduct } from '../product';

export default defineProduct({
  name: 'Linkerd',
  injects: { containers: ['linkerd-proxy'], ports: ['linkerd-proxy', 'linkerd-admin'] },
});
