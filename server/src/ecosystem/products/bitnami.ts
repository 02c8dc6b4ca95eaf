import { defineProduct } from '../product';

export default defineProduct({
  name: 'Bitnami images',
  listens: [{ image: /bitnami/, ports: [8080] }],
});
