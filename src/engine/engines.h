// The source of both engines, on the primitives that the compiler's flags allow.
#pragma once

#if defined(KERNEL_PORTABLE)
#define PLANE_BYTES 8
#include "engine/simd/generic.h"
#elif defined(__AVX2__)
#include "engine/simd/avx2.h"
#else
#define PLANE_BYTES 16
#include "engine/simd/generic.h"
#endif

#include "engine/kernel.h"
#include "engine/lanes/search.h"
#include "engine/masks/search.h"

#define STATE_SIZE(type) (sizeof(type) + -sizeof(type) % STATE_ALIGNMENT)
