// The source of the engines that use vectors, on the primitives that the compiler's flags allow.
#pragma once

#if defined(KERNEL_PORTABLE)
#define PLANE_BYTES 8
#include "engine/simd/generic.h"
#elif defined(__AVX2__) || defined(EMULATED_INTRINSICS)
#include "engine/simd/x86.h"
#elif defined(__wasm_simd128__)
#include "engine/simd/wasm.h"
#else
#define PLANE_BYTES 16
#include "engine/simd/generic.h"
#endif

#include "engine/columns/search.h"
#include "engine/kernel.h"
#include "engine/lanes/search.h"
#include "engine/masks/search.h"
