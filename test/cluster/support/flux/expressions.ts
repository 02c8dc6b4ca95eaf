// Text with Flux's `${…}` in it, in the shell's forms and in those of other tools.

export const VARIABLES = {
  HOST: 'shop.eu.example',
  PORT: '8080',
  EMPTY: '',
  FLAG: 'true',
  MIXED: 'aBc/dÉf',
  PAIR: 'a: b',
  LINES: 'one\ntwo',
};

const NAMES = [...Object.keys(VARIABLES), 'HOST', 'HOST', 'UNSET', '1'];
const OPERATIONS =
  String.raw`:=b :-b =b :?b :+b :- :=$$ ^ ^^ , ,, ,^ :2 :2:3 :0:99 :40 :x :1::2 #*. ##*. %.* %%.* #s?o %e #
  #[a-z] /./- //./- //. //./ /#shop/x /%example/x /#shop/ //\//- /e/$$ /o/$&`.split(/\s+/);
const FOREIGN = ['${A-x}', '${A+x}', '${A?}', '${ARGS[@]}', '${{ github.sha }}', '${a.b}', '${}', '${ A }', '${!A}'];
const UNFINISHED = ['${A', '${A:', '${A:}', '${#}', '${#A:-b}', '${A:-b', '${A^^^}', '${A/b}'];

/** @param faulty How likely a form is that the shell or another tool has. */
export function expression(random, faulty) {
  const { pick, chance } = random;
  if (chance(faulty)) return pick(['', '', '$', '$$']) + pick([...FOREIGN, ...UNFINISHED]);
  const name = pick(NAMES);
  return pick([
    () => `\${${name}}`,
    () => `\${${name}}`,
    () => `\${${name}${pick(OPERATIONS)}}`,
    () => `\${${name}${pick(OPERATIONS)}}`,
    () => `\${${name}${pick([':=', ':-a', '#', '/./'])}${expression(random, faulty)}}`,
    () => pick([`\${#${name}}`, `$\${${name}}`, `$$\${${name}}`, `$${name}`, `$(${name})`, '$$', '$']),
  ])();
}
