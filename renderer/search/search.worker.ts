import { expose } from 'comlink';
import { matcher } from './match';

expose(matcher);
