import { defineProduct } from '../product';

export default defineProduct({
  name: 'PHP',
  listens: [{ image: /php/, ports: [80, 443] }],
});
