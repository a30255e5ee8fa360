import { expose } from 'comlink';
import { languageService } from '../../shared/language/service';

expose(languageService);
