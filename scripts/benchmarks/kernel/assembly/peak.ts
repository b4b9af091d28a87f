import { addProducts } from '../../../../src/classifier/kernel/assembly/vectors';

const SCRATCH = memory.data(13 * 16, 16);

/**
 * The core's peak for WebAssembly: the kernel's multiply-and-add, on values that never leave their
 * registers. Each product takes a sum that has changed, so that none can be hoisted out of the loop.
 */
export function multiply(products: i32): void {
  const weights = v128.load(SCRATCH);
  let a = v128.load(SCRATCH, 16),
    b = v128.load(SCRATCH, 32),
    c = v128.load(SCRATCH, 48),
    d = v128.load(SCRATCH, 64),
    e = v128.load(SCRATCH, 80),
    f = v128.load(SCRATCH, 96),
    g = v128.load(SCRATCH, 112),
    h = v128.load(SCRATCH, 128),
    i = v128.load(SCRATCH, 144),
    j = v128.load(SCRATCH, 160),
    k = v128.load(SCRATCH, 176),
    l = v128.load(SCRATCH, 192);
  // Twelve chains hide the instructions' latency, and each instruction makes eight products.
  for (; products > 0; products -= 12 * 8) {
    a = addProducts(a, weights, a);
    b = addProducts(b, weights, b);
    c = addProducts(c, weights, c);
    d = addProducts(d, weights, d);
    e = addProducts(e, weights, e);
    f = addProducts(f, weights, f);
    g = addProducts(g, weights, g);
    h = addProducts(h, weights, h);
    i = addProducts(i, weights, i);
    j = addProducts(j, weights, j);
    k = addProducts(k, weights, k);
    l = addProducts(l, weights, l);
  }
  const first = v128.xor(v128.xor(v128.xor(a, b), v128.xor(c, d)), v128.xor(e, f));
  const second = v128.xor(v128.xor(v128.xor(g, h), v128.xor(i, j)), v128.xor(k, l));
  v128.store(SCRATCH, v128.xor(first, second));
}
