import type { RemoteChart } from '../../../model/build';
import type { Written } from '../../../provenance/written';
import type { HelmOptions } from '../../helm/release-view';
import type { Values } from '../values';

export interface ChartUse {
  /** A folder's path, or a chart in a repository. */
  chart: string | RemoteChart;
  /** The field that names the chart. */
  origin: Written;
  /** The field that gives the version of a chart in a repository. */
  version?: Written;
  name: string;
  namespace?: string;
  values: Values;
  /** Where the declaration sets values for itself alone. */
  ownValues: Written;
  /** Other places in declarations and their patches that hold values, or could. */
  alsoInPlace: readonly (Written & { isString?: boolean })[];
  /** Other files that decide which chart it is. */
  inputs?: readonly string[];
  /** For `helm template`. They win over the usual ones. */
  flags?: readonly string[];
  options?: HelmOptions;
  /** The chart's own values.yaml does not count. */
  withoutDefaults?: boolean;
}
