import {
  ChartColumn,
  ChartLine,
  Flame,
  Grid3x3,
  Image,
  List,
  type LucideIcon,
  Sigma,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { MAX_LANES } from '../../../shared/results/queries';
import type { ViewName } from '../../../shared/results/views';
import {
  AlphaOption,
  ColoursOption,
  HexOption,
  LaneOption,
  LogOption,
  SheetOption,
} from '../Options';
import type { TileProps, ViewProps } from '../tile-props';
import { Grid } from './Grid';
import { Histogram } from './Histogram';
import { Picture } from './Picture';
import { Plot } from './Plot';
import { Statistics } from './Statistics';
import { LANES_AT_ONCE, ValuesTable } from './ValuesTable';
import './views.css';

interface View {
  readonly title: string;
  readonly icon: LucideIcon;
  readonly component: ComponentType<ViewProps>;
  readonly options: readonly ComponentType<TileProps>[];
  /** Whether an element can be selected in it. */
  readonly showsElements?: boolean;
}

const lanesBy = (size: number) => (viewState: TileProps) => (
  <LaneOption {...viewState} size={size} />
);

export const VIEWS: Readonly<Record<ViewName, View>> = {
  table: {
    title: 'Table',
    icon: List,
    component: ValuesTable,
    options: [lanesBy(LANES_AT_ONCE), HexOption],
    showsElements: true,
  },
  grid: {
    title: 'Grid',
    icon: Grid3x3,
    component: Grid,
    options: [LaneOption, SheetOption, HexOption],
    showsElements: true,
  },
  plot: {
    title: 'Plot',
    icon: ChartLine,
    component: Plot,
    options: [LaneOption],
    showsElements: true,
  },
  histogram: {
    title: 'Histogram',
    icon: ChartColumn,
    component: Histogram,
    options: [LaneOption, LogOption],
  },
  heat: {
    title: 'Heat map',
    icon: Flame,
    component: Picture,
    options: [LaneOption, SheetOption, ColoursOption],
    showsElements: true,
  },
  image: {
    title: 'Image',
    icon: Image,
    component: Picture,
    options: [SheetOption, AlphaOption],
    showsElements: true,
  },
  stats: { title: 'Statistics', icon: Sigma, component: Statistics, options: [lanesBy(MAX_LANES)] },
};
