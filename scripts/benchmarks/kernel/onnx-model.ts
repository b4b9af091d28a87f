import schema from '../../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
import type { BiLstmWeights, Int8Matrix, LstmWeights } from '../../../src/classifier/kernel/lstm';
import { columnsOf } from '../../../src/classifier/kernel/weights';
import { dequantised, LAYERS, STEPS, WIDTH } from './layers';

const { ModelProto, TensorProto, AttributeProto } = schema.onnx;
const { FLOAT, INT8, INT64 } = TensorProto.DataType;
const { INT, STRING } = AttributeProto.AttributeType;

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

/** The layers as an ONNX file: with the standard float LSTM, or onnxruntime's own int8 one. */
export function onnxModel(int8: boolean): Uint8Array {
  const initializer: schema.onnx.ITensorProto[] = [];
  function constant(dataType: number, dims: number[], values: number[]): string {
    const name = `constant${initializer.length}`;
    const field = dataType === FLOAT ? 'floatData' : dataType === INT8 ? 'int32Data' : 'int64Data';
    initializer.push({ name, dataType, dims, [field]: values });
    return name;
  }

  function nodesOf({ forward, backward }: BiLstmWeights, index: number): schema.onnx.INodeProto[] {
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
        input: [`states${index}`, constant(INT64, [3], [STEPS, 1, 2 * size])],
        output: [`x${index + 1}`],
      },
    ];
  }

  const value = (name: string, dims: number[]): schema.onnx.IValueInfoProto => ({
    name,
    type: {
      tensorType: { elemType: FLOAT, shape: { dim: dims.map((dimValue) => ({ dimValue })) } },
    },
  });
  const node = LAYERS.flatMap(nodesOf);
  const [input, output] = [[value('x0', [STEPS, 1, WIDTH])], [value('x2', [STEPS, 1, 64])]];
  return ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 14 }, { domain: 'com.microsoft', version: 1 }],
    graph: { name: 'text', node, initializer, input, output },
  }).finish();
}
