import { defineProduct } from '../product';

export default defineProduct({
  name: 'Apache Tomcat',
  listens: [{ image: /tomcat/, ports: [8080] }],
});
