import { defineProduct } from '../product';

export default defineProduct({
  name: 'hello-app',
  listens: [{ image: /hello-app/, ports: [8080] }],
});
