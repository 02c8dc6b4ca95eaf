import { defineProduct } from '../product';

export default defineProduct({
  name: 'Caddy',
  listens: [{ image: /caddy/, ports: [80, 443] }],
});
