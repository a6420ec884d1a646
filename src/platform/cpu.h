// The platform folder holds what differs between processors and operating systems.
//
// This file tells which instructions the CPU has and the operating system allows, whoever made the CPU.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    CPU_SSE4 = 1 << 0, // SSE3, SSSE3, SSE4.1 and SSE4.2
    CPU_POPCNT = 1 << 1,
    CPU_AVX = 1 << 2,
    CPU_AVX2 = 1 << 3,
    CPU_FMA = 1 << 4,
    CPU_F16C = 1 << 5,
    CPU_BMI1 = 1 << 6,
    CPU_BMI2 = 1 << 7,
    CPU_AVX512F = 1 << 8,
    CPU_AVX512DQ = 1 << 9,
    CPU_AVX512BW = 1 << 10,
    CPU_AVX512VL = 1 << 11,
    CPU_GFNI = 1 << 12,
    CPU_SPLITS_512 = 1 << 13 // it runs a 512-bit instruction as two halves, as Zen 4 does
};

// What the CPUID and XGETBV instructions report.
typedef struct {
    char vendor[12];
    uint32_t leaf1_eax, leaf1_ecx, leaf7_ebx, leaf7_ecx;
    uint64_t saved_state; // XCR0, the registers that the operating system saves; 0 where it cannot be read
} CpuReport;

unsigned cpu_decode(const CpuReport *report);

// Of this CPU. It is 0 on any but x86-64.
unsigned cpu_features(void);

// The name that an x86-64 processor gives itself. On any other it is empty.
void cpu_name(char *name, size_t size);
