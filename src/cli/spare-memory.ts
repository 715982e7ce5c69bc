import { setFlagsFromString } from 'node:v8';

/** V8's defaults suit a process that has the machine to itself, and not for long. */
export function spareMemory(): void {
  // It would let garbage grow to three times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=50');

  // The only WebAssembly here is the HTTP parser of `fetch`. Optimising it takes 17 MB that are never given back.
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
}
