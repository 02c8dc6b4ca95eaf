import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { proxyConfig } from '../support/manifests';
import { snippet } from '../support/manual';
import { CHECKOUT, project, run } from '../support/project';

const FIX_AND_SAVE = `
vim.cmd.edit('proxy.yaml')
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 1 end), 'no diagnostic')
vim.diagnostic.jump({ count = 1 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end), 'not fixed')
vim.cmd.write()
`;

test("with the manual's set-up, Neovim shows a finding and applies its fix", async () => {
  const cwd = project({
    '.leadline.yaml': '',
    'proxy.yaml': proxyConfig('nodePortAddresses: 10.0.0.0/8'),
    'init.lua': snippet('ci-and-editors.md', 'lua'),
    'steps.lua': FIX_AND_SAVE,
  });
  mkdirSync(join(cwd, 'bin'));
  symlinkSync(join(CHECKOUT, 'dist/server.js'), join(cwd, 'bin/leadline-server'));
  const env = { HOME: cwd, PATH: join(cwd, 'bin') + delimiter + process.env.PATH };
  expect(await run('nvim', ['--headless', '-u', 'init.lua', '-l', 'steps.lua'], { cwd, env })).toMatchObject({
    status: 0,
  });
  expect(readFileSync(join(cwd, 'proxy.yaml'), 'utf8')).toBe(proxyConfig('nodePortAddresses: [10.0.0.0/8]'));
});
