import { defineProduct } from '../product';

export default defineProduct({
  name: 'OpenStack',
  ingress: { balancer: { classes: ['openstack'], annotationPrefix: 'octavia.ingress.kubernetes.io/' } },
});
