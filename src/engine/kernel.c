#include "engine/kernel.h"

#include "kernel_list.h"
#include "platform/cpu.h"

#define DECLARATION(name) extern const Kernel kernel_##name;
#define ADDRESS(name) &kernel_##name,
EACH_KERNEL(DECLARATION)
// These are the same code under the name "avx512".
extern const Kernel kernel_avx512_512_default, kernel_avx512_256_default;

const Kernel *kernel_for_cpu(unsigned features, size_t index) {
    const Kernel *const kernels[] = {
#if defined(__x86_64__)
        // Where 512-bit instructions run in two halves, the wider planes gain under 7%, and leave the first-level
        // cache.
        features & CPU_SPLITS_512 ? &kernel_avx512_256_default : &kernel_avx512_512_default,
#endif
        EACH_KERNEL(ADDRESS)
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
    static const char *const known[] = {"avx512", KNOWN_KERNEL_NAMES};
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
