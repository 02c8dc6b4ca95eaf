import { defineProduct } from '../product';

export default defineProduct({
  name: 'Tailscale',
  ingress: { balancer: { controllers: ['tailscale.com/ts-ingress'], classes: ['tailscale'] } },
});
