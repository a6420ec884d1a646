// KERNEL_NEEDS lists the CPU features that this file's compiler flags allow the compiler to use. Taking them from the
// compiler's own macros means that a kernel's flags and its check cannot drift apart.
#pragma once

#include "platform/cpu.h"

// A compiler defines each of these macros as 1 or not at all. The text of an undefined one is its own name.
#define TEXT_OF_MACRO(text) #text
#define IF_DEFINED(macro, feature) (sizeof TEXT_OF_MACRO(macro) == sizeof "1" ? (feature) : 0)

#define KERNEL_NEEDS                                                                                                   \
    (IF_DEFINED(__SSE3__, CPU_SSE4) | IF_DEFINED(__POPCNT__, CPU_POPCNT) | IF_DEFINED(__AVX__, CPU_AVX) |              \
     IF_DEFINED(__AVX2__, CPU_AVX2) | IF_DEFINED(__FMA__, CPU_FMA) | IF_DEFINED(__F16C__, CPU_F16C) |                  \
     IF_DEFINED(__BMI__, CPU_BMI1) | IF_DEFINED(__BMI2__, CPU_BMI2) | IF_DEFINED(__AVX512F__, CPU_AVX512F) |           \
     IF_DEFINED(__AVX512DQ__, CPU_AVX512DQ) | IF_DEFINED(__AVX512BW__, CPU_AVX512BW) |                                 \
     IF_DEFINED(__AVX512VL__, CPU_AVX512VL) | IF_DEFINED(__GFNI__, CPU_GFNI))
