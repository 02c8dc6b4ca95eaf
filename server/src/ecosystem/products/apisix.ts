import { defineProduct } from '../product';

export default defineProduct({
  name: 'Apache APISIX',
  ingress: { images: ['apisix'] },
});
