import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  columnsOf,
  type BiLstmWeights,
  type Int8Matrix,
  type LstmWeights,
} from '../../../src/classifier/kernel/weights';
import { loadModel } from '../../../src/classifier/model';
import { readModelFile } from '../../../src/cli/model-files';
import { dequantised } from './dequantised';
import { requirePeer } from './packages';

const SCHEMA = 'onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';

interface Schema {
  onnx: { ModelProto: { encode(model: object): { finish(): Uint8Array } } };
}

// The values of TensorProto.DataType and AttributeProto.AttributeType in onnx.proto.
const [FLOAT, INT8, INT64] = [1, 3, 7];
const [INT, STRING] = [2, 3];

/** PyTorch's gates are in the order i, f, g, o, and ONNX's in the order i, o, f, g. */
function reordered(values: Float32Array | Int8Array): number[] {
  const gate = values.length / 4;
  return [0, 3, 1, 2].flatMap((from) => [...values.subarray(from * gate, (from + 1) * gate)]);
}

function transposed(matrix: Int8Matrix): number[] {
  const [rows, columns] = [matrix.scales.length, columnsOf(matrix)];
  const values = reordered(matrix.values);
  return values.map((_, i) => values[(i % rows) * columns + Math.floor(i / rows)]!);
}

/** The layers as an ONNX graph: with the standard float LSTM, or onnxruntime's own int8 one. */
function graphOf(layers: BiLstmWeights[], int8: boolean): object {
  const initializer: object[] = [];
  function constant(dataType: number, dims: number[], values: number[]): string {
    const name = `constant${initializer.length}`;
    const field = dataType === FLOAT ? 'floatData' : dataType === INT8 ? 'int32Data' : 'int64Data';
    initializer.push({ name, dataType, dims, [field]: values });
    return name;
  }

  function nodesOf({ forward, backward }: BiLstmWeights, index: number): object[] {
    const both = (of: (weights: LstmWeights) => number[]): number[] =>
      [forward, backward].flatMap(of);
    const size = columnsOf(forward.hidden);
    const rows = 4 * size;
    const parts = ['input', 'hidden'] as const;
    const matrices = parts.map((part) =>
      int8
        ? constant(
            INT8,
            [2, columnsOf(forward[part]), rows],
            both((w) => transposed(w[part])),
          )
        : constant(
            FLOAT,
            [2, rows, columnsOf(forward[part])],
            both((w) => reordered(dequantised(w[part]))),
          ),
    );
    const zeros = new Array<number>(rows).fill(0);
    const bias = constant(
      FLOAT,
      [2, 2 * rows],
      both((w) => [...reordered(w.bias), ...zeros]),
    );
    const scales = (int8 ? parts : []).flatMap((part) => [
      constant(
        FLOAT,
        [2, rows],
        both((w) => reordered(w[part].scales)),
      ),
      constant(
        INT8,
        [2, rows],
        both(() => zeros),
      ),
    ]);
    return [
      {
        ...(int8 ? { opType: 'DynamicQuantizeLSTM', domain: 'com.microsoft' } : { opType: 'LSTM' }),
        input: [`x${index}`, ...matrices, bias, '', '', '', '', ...scales],
        output: [`states${index}`],
        attribute: [
          { name: 'direction', type: STRING, s: Buffer.from('bidirectional') },
          { name: 'hidden_size', type: INT, i: size },
        ],
      },
      {
        opType: 'Reshape',
        input: [`states${index}`, constant(INT64, [3], [-1, 1, 2 * size])],
        output: [`x${index + 1}`],
      },
    ];
  }

  const rowsOf = (name: string): object => ({ name, type: { tensorType: { elemType: FLOAT } } });
  const node = layers.flatMap(nodesOf);
  return {
    name: 'text',
    node,
    initializer,
    input: [rowsOf('x0')],
    output: ['x1', 'x2'].map(rowsOf),
  };
}

/** Writes the shipped text model's layers into a copy of the extension, as float.onnx and int8.onnx. */
export async function addOnnxModels(extension: string): Promise<void> {
  const { ModelProto } = ((await requirePeer(SCHEMA)) as Schema).onnx;
  const { layers } = (await loadModel(readModelFile)).text;
  for (const type of ['float', 'int8']) {
    const file = ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 14 }, { domain: 'com.microsoft', version: 1 }],
      graph: graphOf(layers, type === 'int8'),
    });
    await writeFile(join(extension, `models/${type}.onnx`), file.finish());
  }
}
