import { defineProduct } from '../product';

export default defineProduct({
  name: 'HAProxy Kubernetes Ingress Controller',
  ingress: {
    images: ['haproxytech/kubernetes-ingress'],
    sharingAnnotations: ['haproxy.org/route-acl'],
    sharedClasses: ['haproxy'],
  },
});
