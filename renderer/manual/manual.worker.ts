import files from 'clwb:manual';
import { expose } from 'comlink';
import readme from '../../README.md';
import { Book } from './book';

expose(new Book(readme, files));
