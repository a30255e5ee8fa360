export { describeFile } from '../../../data/formats';
