import { defineProduct } from '../product';

export default defineProduct({
  name: 'WordPress',
  listens: [{ image: /wordpress/, ports: [80, 443] }],
});
