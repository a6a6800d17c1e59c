import { expose } from 'comlink';
import { createWorkerApi } from '../src/engine/worker-api';

expose(createWorkerApi());
