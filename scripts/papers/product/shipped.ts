import { loadModel } from '../../../src/classifier/model';
import { readModelFile } from '../../../src/cli/model-files';

export const shipped = await loadModel(readModelFile);
