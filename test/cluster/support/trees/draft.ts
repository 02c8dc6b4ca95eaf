import { FAULTS } from './faults';

/**
 * A tree whose files hold a mark for each word that a test may change: a site, where a fault can be injected, or a
 * name, which can be renamed. So the line of each is known without parsing anything.
 */
export function draft() {
  const words = [];
  const mark = (word) => `§${words.push(word) - 1}§`;
  const files = {};

  function sitesAt(place, faults) {
    const sites = faults.map((fault) => ({ place, fault }));
    words.push(...sites);
    return sites;
  }

  return {
    files,
    /** The command line of each build. */
    builds: [],
    sites: () => words.filter(({ fault }) => fault),
    mentions: () => words.filter(({ object }) => object),

    /** One word that is healthy as `text`, and that any of `faults` can spoil. */
    site: (place, text, ...faults) => mark({ text: String(text), sites: sitesAt(place, faults) }),

    /** A word that is spoilt along with a site, as a patch that was written to suit a faulty base is. */
    echo: (siteMark) => mark({ ...words[Number(siteMark.slice(1, -1))], isEcho: true }),

    /** One mention of an object's name. The mentions of one object share `object`. It may be a site too. */
    name: (object, place, ...faults) => mark({ text: object.name, object, sites: sitesAt(place, faults) }),

    /** The files, with a fault at `site` or with `renamed` called `newName`, and where each site and mention is. */
    write({ site, renamed, newName } = {}) {
      const positions = new Map();
      const spell = ({ text, sites, object }) => {
        if (sites.includes(site)) return FAULTS[site.fault].spoil(text);
        return object && object === renamed ? newName : text;
      };
      const fill = (file, text, line) =>
        text.replace(/§(\d+)§/g, (_, index, character) => {
          const word = words[index];
          if (!word.isEcho) for (const each of [word, ...word.sites]) positions.set(each, { file, line, character });
          return spell(word);
        });
      const filled = Object.entries(files).map(([file, text]) => [
        file,
        text
          .split('\n')
          .map((text, line) => fill(file, text, line))
          .join('\n'),
      ]);
      return { files: Object.fromEntries(filled), positions };
    },
  };
}
