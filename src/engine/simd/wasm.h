// Primitives for WebAssembly's 128-bit vectors, where its compiler would not find the instruction by itself.
#pragma once

#include <wasm_simd128.h>

#define PLANE_BYTES 16
#define AND_NOT(a, b) ((Plane)wasm_v128_andnot((v128_t)(a), (v128_t)(b)))
#define PLANE_IS_EMPTY(plane) (!wasm_v128_any_true((v128_t)(plane)))

#include "engine/simd/generic.h"

// Returns whether every byte is `zero` to `zero` + 9, or `blank`.
#define HAS_ARE_CELLS
INLINE bool are_cells(const Bytes parts[3], uint8_t zero, uint8_t blank) {
    v128_t are_all = wasm_i8x16_splat(-1);
    UNROLLED (half, 6) {
        v128_t bytes = wasm_v128_load((const v128_t *)parts + half);
        are_all &= wasm_u8x16_le(wasm_i8x16_sub(bytes, wasm_u8x16_splat(zero)), wasm_u8x16_splat(9)) |
                   wasm_i8x16_eq(bytes, wasm_u8x16_splat(blank));
    }
    return wasm_i8x16_all_true(are_all);
}
