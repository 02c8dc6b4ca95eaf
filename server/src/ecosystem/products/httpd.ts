import { defineProduct } from '../product';

export default defineProduct({
  name: 'Apache HTTP Server',
  listens: [{ image: /httpd|apache/, ports: [80, 443] }],
});
