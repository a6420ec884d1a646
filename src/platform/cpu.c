#include "platform/cpu.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

enum { SAVES_256 = 0x06, SAVES_512 = 0xe6 };

#define BIT(n) (UINT32_C(1) << (n))

static unsigned if_all(uint64_t word, uint64_t bits, unsigned feature) { return (word & bits) == bits ? feature : 0; }

unsigned cpu_decode(const CpuReport *report) {
    enum { ZEN4_FAMILY = 25 };
    // The bits are those of CPUID leaves 1 and 7, in the Intel and AMD manuals.
    uint32_t basic = report->leaf1_ecx, extended = report->leaf7_ebx;
    unsigned plain = if_all(basic, BIT(0) | BIT(9) | BIT(19) | BIT(20), CPU_SSE4) | if_all(basic, BIT(23), CPU_POPCNT) |
                     if_all(extended, BIT(3), CPU_BMI1) | if_all(extended, BIT(8), CPU_BMI2) |
                     if_all(report->leaf7_ecx, BIT(8), CPU_GFNI);
    unsigned with_256 = if_all(basic, BIT(28), CPU_AVX) | if_all(basic, BIT(12), CPU_FMA) |
                        if_all(basic, BIT(29), CPU_F16C) | if_all(extended, BIT(5), CPU_AVX2);
    unsigned with_512 = if_all(extended, BIT(16), CPU_AVX512F) | if_all(extended, BIT(17), CPU_AVX512DQ) |
                        if_all(extended, BIT(30), CPU_AVX512BW) | if_all(extended, BIT(31), CPU_AVX512VL);
    unsigned family = (report->leaf1_eax >> 8 & 15) + (report->leaf1_eax >> 20 & 255);
    bool splits = !memcmp(report->vendor, "AuthenticAMD", sizeof report->vendor) && family == ZEN4_FAMILY;
    return plain | if_all(report->saved_state, SAVES_256, with_256) | if_all(report->saved_state, SAVES_512, with_512) |
           (splits ? CPU_SPLITS_512 : 0);
}

#if defined(__APPLE__) && defined(__x86_64__)
// macOS turns AVX-512 on for a thread at its first such instruction, so until then XCR0 does not show it. Before
// Darwin 21.3 (macOS 12.2), a signal could destroy the mask registers.
static bool darwin_saves_512(void) {
    char release[32] = "";
    int has_512 = 0, major = 0, minor = 0;
    sysctlbyname("hw.optional.avx512f", &has_512, &(size_t){sizeof has_512}, NULL, 0);
    sysctlbyname("kern.osrelease", release, &(size_t){sizeof release - 1}, NULL, 0);
    sscanf(release, "%d.%d", &major, &minor);
    return has_512 && (major > 21 || (major == 21 && minor >= 3));
}
#endif

static CpuReport ask_cpu(void) {
    CpuReport report = {0};
#ifdef __x86_64__
    enum { HAS_XGETBV = 27 };
    unsigned vendor[3] = {0}, ignored;
    __get_cpuid(0, &ignored, &vendor[0], &vendor[2], &vendor[1]);
    memcpy(report.vendor, vendor, sizeof vendor);
    __get_cpuid(1, &report.leaf1_eax, &ignored, &report.leaf1_ecx, &ignored);
    __get_cpuid_count(7, 0, &ignored, &report.leaf7_ebx, &report.leaf7_ecx, &ignored);
    if (report.leaf1_ecx & BIT(HAS_XGETBV)) {
        uint32_t low, high;
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
        report.saved_state = (uint64_t)high << 32 | low;
#ifdef __APPLE__
        report.saved_state = (low & SAVES_256) | (darwin_saves_512() ? SAVES_512 & ~SAVES_256 : 0);
#endif
    }
#endif
    return report;
}

// CPUID takes microseconds in a virtual machine, so the answer is kept. Threads that race store the same value.
unsigned cpu_features(void) {
    static const unsigned IS_KNOWN = BIT(31);
    static unsigned kept;
    unsigned features = __atomic_load_n(&kept, __ATOMIC_RELAXED);
    if (!features) {
        CpuReport report = ask_cpu();
        features = cpu_decode(&report) | IS_KNOWN;
        __atomic_store_n(&kept, features, __ATOMIC_RELAXED);
    }
    return features & ~IS_KNOWN;
}

void cpu_name(char *name, size_t size) {
    if (size) *name = 0;
#ifdef __x86_64__
    unsigned words[4][4] = {0}, signature, ignored;
    for (unsigned i = 0; i < 3; i++)
        if (!__get_cpuid(0x80000002 + i, &words[i][0], &words[i][1], &words[i][2], &words[i][3])) return;
    if (!__get_cpuid(1, &signature, &ignored, &ignored, &ignored)) return;
    const char *brand = (const char *)words + strspn((const char *)words, " ");
    int length = (int)strlen(brand);
    while (length && brand[length - 1] == ' ') length--;
    // Virtual machines often give only a brand, so the numbers go along.
    snprintf(name, size, "%.*s (family %u, model %u)", length, brand, (signature >> 8 & 15) + (signature >> 20 & 255),
             (signature >> 4 & 15) | (signature >> 12 & 0xf0));
#endif
}
