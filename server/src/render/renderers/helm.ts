import { folderOf, isInside } from '../../model/uris';
import { CHART_FILE, isChartFile } from '../helm/chart';
import { findReleases } from '../helm/releases';
import { defineRenderer } from '../renderer';

export default defineRenderer({
  entryNames: [CHART_FILE],
  survey(input) {
    const entries = input.entries.filter((uri) => isChartFile(input.files, uri));
    const templates = entries.map((chart) => `${folderOf(chart)}/templates`);
    return {
      builds: findReleases({ ...input, entries }),
      isPartial: (uri) => templates.some((folder) => isInside(uri, folder)),
    };
  },
});
