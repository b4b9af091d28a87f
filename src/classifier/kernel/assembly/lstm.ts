// One direction of an LSTM layer. ../fused-lstm.ts lays out the memory and packs the weights.
//
// A block is four units: four vectors, one for each gate (i, f, g, o). A packed matrix holds, for
// each block and each pair of inputs, those four vectors with two i16 weights in every lane, which
// is the shape that the dot product instruction takes.
import { addProducts, rescale, sigmoid, storeRounded, tanh, V } from './vectors';

const BLOCK: usize = 4 * V;

/** Inputs and states are rounded to this many steps, so that a sum of 1,024 products fits an i32. */
const STEPS: f32 = 16383;

/** Rounds each row of floats to i16, with a scale of its own. `width` is a multiple of 4. */
export function quantise(from: usize, to: usize, scales: usize, rows: usize, width: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const end = from + width * 4;
    let peaks = f32x4.splat(1e-20);
    for (let at = from; at < end; at += V) peaks = f32x4.pmax(peaks, f32x4.abs(v128.load(at)));
    peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
    const peak = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1));
    store<f32>(scales + row * 4, peak / STEPS);

    const factor = f32x4.splat(STEPS / peak);
    for (; from < end; from += V, to += V / 2) storeRounded(to, f32x4.mul(v128.load(from), factor));
  }
}

function storeGates(
  to: usize,
  base: usize,
  scales: usize,
  by: v128,
  i: v128,
  f: v128,
  g: v128,
  o: v128,
): void {
  v128.store(to, rescale(v128.load(base), i, f32x4.mul(v128.load(scales), by)));
  v128.store(to, rescale(v128.load(base, 16), f, f32x4.mul(v128.load(scales, 16), by)), 16);
  v128.store(to, rescale(v128.load(base, 32), g, f32x4.mul(v128.load(scales, 32), by)), 32);
  v128.store(to, rescale(v128.load(base, 48), o, f32x4.mul(v128.load(scales, 48), by)), 48);
}

/**
 * The input's share of the gates, for all steps as one product. A block's weights stay in the
 * first-level cache while the rows pass, two at a time. `rows` is even.
 */
export function project(
  inputs: usize,
  inputScales: usize,
  rows: usize,
  width: usize,
  weights: usize,
  scales: usize,
  bias: usize,
  blocks: usize,
  gates: usize,
): void {
  const rowBytes = width * 2;
  const gateBytes = blocks * BLOCK;
  for (let block: usize = 0; block < gateBytes; block += BLOCK) {
    for (let row: usize = 0; row < rows; row += 2) {
      let i0 = i32x4.splat(0),
        f0 = i0,
        g0 = i0,
        o0 = i0,
        i1 = i0,
        f1 = i0,
        g1 = i0,
        o1 = i0;
      let x = inputs + row * rowBytes;
      let w = weights;
      const end = x + rowBytes;
      let y = end;
      do {
        let first = v128.load32_splat(x);
        let second = v128.load32_splat(y);
        let gate = v128.load(w);
        i0 = addProducts(i0, gate, first);
        i1 = addProducts(i1, gate, second);
        gate = v128.load(w, 16);
        f0 = addProducts(f0, gate, first);
        f1 = addProducts(f1, gate, second);
        gate = v128.load(w, 32);
        g0 = addProducts(g0, gate, first);
        g1 = addProducts(g1, gate, second);
        gate = v128.load(w, 48);
        o0 = addProducts(o0, gate, first);
        o1 = addProducts(o1, gate, second);
        first = v128.load32_splat(x, 4);
        second = v128.load32_splat(y, 4);
        gate = v128.load(w, 64);
        i0 = addProducts(i0, gate, first);
        i1 = addProducts(i1, gate, second);
        gate = v128.load(w, 80);
        f0 = addProducts(f0, gate, first);
        f1 = addProducts(f1, gate, second);
        gate = v128.load(w, 96);
        g0 = addProducts(g0, gate, first);
        g1 = addProducts(g1, gate, second);
        gate = v128.load(w, 112);
        o0 = addProducts(o0, gate, first);
        o1 = addProducts(o1, gate, second);
        w += 2 * BLOCK;
        x += 8;
        y += 8;
      } while (x < end);

      const to = gates + row * gateBytes + block;
      const by = inputScales + row * 4;
      storeGates(to, bias + block, scales + block, v128.load32_splat(by), i0, f0, g0, o0);
      storeGates(
        to + gateBytes,
        bias + block,
        scales + block,
        v128.load32_splat(by, 4),
        i1,
        f1,
        g1,
        o1,
      );
    }
    weights += (width / 2) * BLOCK;
  }
}

/** One step's gates: the input's share and the last state's. */
function addState(
  state: usize,
  weights: usize,
  scales: usize,
  blocks: usize,
  input: usize,
  gates: usize,
): void {
  const by = f32x4.splat(1 / STEPS);
  const end = state + blocks * 8;
  for (let block: usize = 0; block < blocks * BLOCK; block += BLOCK) {
    let i = i32x4.splat(0),
      f = i,
      g = i,
      o = i;
    let h = state;
    do {
      let pair = v128.load32_splat(h);
      i = addProducts(i, v128.load(weights), pair);
      f = addProducts(f, v128.load(weights, 16), pair);
      g = addProducts(g, v128.load(weights, 32), pair);
      o = addProducts(o, v128.load(weights, 48), pair);
      pair = v128.load32_splat(h, 4);
      i = addProducts(i, v128.load(weights, 64), pair);
      f = addProducts(f, v128.load(weights, 80), pair);
      g = addProducts(g, v128.load(weights, 96), pair);
      o = addProducts(o, v128.load(weights, 112), pair);
      weights += 2 * BLOCK;
      h += 8;
    } while (h < end);
    storeGates(gates + block, input + block, scales + block, by, i, f, g, o);
  }
}

/** Runs the steps over the `projected` rows that `order` lists. A row of `output` has room for both directions. */
export function recur(
  projected: usize,
  order: usize,
  steps: usize,
  backward: bool,
  weights: usize,
  scales: usize,
  blocks: usize,
  scratch: usize,
  output: usize,
): void {
  const cells = scratch + blocks * BLOCK;
  const state = cells + blocks * V;
  memory.fill(cells, 0, blocks * V);
  for (let step: usize = 0; step < steps; step++) {
    const row = backward ? steps - 1 - step : step;
    const input = projected + load<u32>(order + row * 4) * blocks * BLOCK;
    const rowGates = step > 0 ? scratch : input;
    const rowOutput = output + (row * 2 + usize(backward)) * blocks * V;
    if (step > 0) addState(state, weights, scales, blocks, input, rowGates);

    // Two short loops keep more of these long chains in flight than one would.
    for (let block: usize = 0; block < blocks; block++) {
      const at = rowGates + block * BLOCK;
      const added = f32x4.mul(sigmoid(v128.load(at)), tanh(v128.load(at, 32)));
      const kept = f32x4.mul(sigmoid(v128.load(at, 16)), v128.load(cells + block * V));
      v128.store(cells + block * V, f32x4.add(kept, added));
    }
    for (let block: usize = 0; block < blocks; block++) {
      const open = sigmoid(v128.load(rowGates + block * BLOCK, 48));
      const hidden = f32x4.mul(open, tanh(v128.load(cells + block * V)));
      v128.store(rowOutput + block * V, hidden);
      storeRounded(state + block * 8, f32x4.mul(hidden, f32x4.splat(STEPS)));
    }
  }
}

/** The mean and the maximum of each column of the states. A row's `bytes` are whole vectors. */
export function pool(states: usize, steps: usize, bytes: usize, means: usize, maxima: usize): void {
  memory.copy(means, states, bytes);
  memory.copy(maxima, states, bytes);
  for (let step: usize = 1; step < steps; step++) {
    for (let at: usize = 0; at < bytes; at += V) {
      const state = v128.load(states + step * bytes + at);
      v128.store(means + at, f32x4.add(v128.load(means + at), state));
      v128.store(maxima + at, f32x4.pmax(v128.load(maxima + at), state));
    }
  }
  const share = f32x4.splat(1 / f32(steps));
  for (let at = means; at < means + bytes; at += V) v128.store(at, f32x4.mul(v128.load(at), share));
}
