import { expose } from 'comlink';
import { languageService } from './analysis/service';

expose(languageService);
