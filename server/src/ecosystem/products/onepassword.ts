import { defineProduct } from '../product';

export default defineProduct({
  name: '1Password',
  secretMakers: [{ kind: 'OnePasswordItem.onepassword.com' }],
});
