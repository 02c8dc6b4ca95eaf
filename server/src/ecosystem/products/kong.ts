import { defineProduct } from '../product';

export default defineProduct({
  name: 'Kong',
  ingress: {
    images: ['kong', 'kong-gateway'],
    sharingAnnotations: ['konghq.com/methods', 'konghq.com/snis'],
    sharingPrefixes: ['konghq.com/headers.'],
    sharedClasses: ['kong'],
  },
});
