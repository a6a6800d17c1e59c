import { expose } from 'comlink';
import { createWorkerApi } from '../src/engine/engine';

expose(createWorkerApi());
