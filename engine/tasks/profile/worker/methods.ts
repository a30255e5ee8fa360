export { countJob } from '../../../counting/worker/methods';
