import { defineProduct } from '../product';

export default defineProduct({
  name: 'nginx',
  gatewayService: /-nginx$/,
  listens: [
    { image: /nginx/, ports: [80, 443] },
    { image: /unprivileged/, ports: [8080] },
  ],
});
