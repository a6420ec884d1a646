#include "engine/kernel.h"

#include "platform/cpu.h"

// A name ending in _default is the same code under the name "avx512".
extern const Kernel kernel_avx512_512, kernel_avx512_512_default, kernel_avx512_256, kernel_avx512_256_default,
    kernel_avx2, kernel_sse2, kernel_neon, kernel_wasm, kernel_portable;

const Kernel *kernel_for_cpu(unsigned features, size_t index) {
    const Kernel *const kernels[] = {
#if defined(__x86_64__)
        // Where 512-bit instructions run in two halves, the wider planes gain under 7%, and leave the first-level
        // cache.
        features & CPU_SPLITS_512 ? &kernel_avx512_256_default : &kernel_avx512_512_default,
        &kernel_avx512_512,
        &kernel_avx512_256,
        &kernel_avx2,
        &kernel_sse2,
#elif defined(__aarch64__)
        &kernel_neon,
#elif defined(__wasm__)
        &kernel_wasm,
#endif
#ifndef __wasm__ // There, size matters, and SIMD is always present.
        &kernel_portable
#endif
    };
    for (size_t i = 0; i < sizeof kernels / sizeof kernels[0]; i++)
        if (!(kernels[i]->needs & ~features) && index-- == 0) return kernels[i];
    return NULL;
}

const Kernel *kernel_at(size_t index) { return kernel_for_cpu(cpu_features(), index); }

lanedoku_status kernel_find(const char *name, const Kernel **kernel) {
    for (size_t i = 0; kernel_at(i); i++)
        if (!strcmp(name, "auto") || !strcmp(name, kernel_at(i)->name)) {
            *kernel = kernel_at(i);
            return LANEDOKU_OK;
        }
    static const char *const known[] = {"avx512", "avx512-512", "avx512-256", "avx2", "sse2", "neon", "wasm"};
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
