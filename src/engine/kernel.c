#include "engine/kernel.h"

#if defined(__x86_64__)
static const Kernel *const kernels[] = {&kernel_avx512, &kernel_avx2, &kernel_sse2, &kernel_portable};

// The compiler's probe also checks that the operating system saves the wider registers.
static size_t first_usable(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("popcnt"))
        return 2;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")
               ? 0
               : 1;
}
#else
#if defined(__aarch64__)
static const Kernel *const kernels[] = {&kernel_neon, &kernel_portable};
#else
static const Kernel *const kernels[] = {&kernel_portable};
#endif

static size_t first_usable(void) { return 0; }
#endif

const Kernel *kernel_at(size_t index) {
    size_t first = first_usable(), count = sizeof kernels / sizeof kernels[0];
    return index < count - first ? kernels[first + index] : NULL;
}

lanedoku_status kernel_find(const char *name, const Kernel **kernel) {
    for (size_t i = 0; kernel_at(i); i++)
        if (!strcmp(name, "auto") || !strcmp(name, kernel_at(i)->name)) return *kernel = kernel_at(i), LANEDOKU_OK;
    static const char *const known[] = {"avx512", "avx2", "sse2", "neon"};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++)
        if (!strcmp(name, known[i])) return LANEDOKU_ERROR_UNSUPPORTED;
    return LANEDOKU_ERROR_ARGUMENT;
}

const char *lanedoku_kernel_name(size_t index) { return kernel_at(index) ? kernel_at(index)->name : NULL; }

void kernel_search(const Kernel *kernel, const Request *request, const Results *results) {
    MasksState state;
    Search search = search_new(request, results, &state);
    kernel->masks.start(&search);
    while (!kernel->masks.advance(&search)) continue;
}
