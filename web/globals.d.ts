// What miniquad's gl.js, a classic script, leaves in the global scope.

interface MiniquadImports {
  env: Record<string, (...values: number[]) => number | void>;
}

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  run_between_frames(): void;
}

declare const importObject: MiniquadImports;
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: GameExports | undefined;
declare function add_missing_functions_stabs(code: WebAssembly.Module): void;
