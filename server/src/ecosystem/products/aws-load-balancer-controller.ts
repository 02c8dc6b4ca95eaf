import { stringAt } from '../../data';
import { defineProduct } from '../product';

const PREFIX = 'alb.ingress.kubernetes.io/';

export default defineProduct({
  name: 'AWS Load Balancer Controller',
  ingress: {
    sharingAnnotations: [`${PREFIX}canary`],
    sharingPrefixes: [`${PREFIX}conditions.`],
    balancer: {
      controllers: ['ingress.k8s.aws/alb', 'eks.amazonaws.com/alb'],
      classes: ['alb'],
      annotationPrefix: PREFIX,
      parameterKinds: ['IngressClassParams.elbv2.k8s.aws', 'IngressClassParams.eks.amazonaws.com'],
      sharedAs(annotations, parameters) {
        const own = (key: string): string | undefined => stringAt(annotations, PREFIX + key);
        const group = stringAt(parameters, 'spec', 'group', 'name') ?? own('group.name');
        const port = own('certificate-arn') ? '[{"HTTPS":443}]' : '[{"HTTP":80}]';
        return group && `${group} ${(own('listen-ports') ?? port).replace(/\s/g, '')}`;
      },
    },
  },
});
