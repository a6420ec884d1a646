#include "platform/fork.h"

static bool has_forked;

bool is_forked_child(void) { return has_forked; }

#ifdef __linux__
#include <link.h>
#include <stdio.h>
#include <string.h>

// The kernel sets this flag in a forked child, and clears it on exec.
static bool kernel_says_forked(void) {
    enum { PF_FORKNOEXEC = 0x40 };
    char line[512];
    unsigned flags = 0;
    FILE *file = fopen("/proc/self/stat", "re");
    const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (name_end) sscanf(name_end, ") %*c %*d %*d %*d %*d %*d %u", &flags); // NOLINT(cert-err34-c)
    if (file) fclose(file);
    return flags & PF_FORKNOEXEC;
}

enum { FOUND_RUNTIME = 1, FOUND_THIS_LIBRARY };

// Objects are visited in the order in which they were loaded.
static int find_first(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    (void)context;
    for (int i = 0; i < object->dlpi_phnum; i++)
        if ((size_t)&has_forked - object->dlpi_addr - object->dlpi_phdr[i].p_vaddr < object->dlpi_phdr[i].p_memsz)
            return FOUND_THIS_LIBRARY;
    return strstr(object->dlpi_name, "libgomp") ? FOUND_RUNTIME : 0;
}

// A worker of a data loader may load this library only after the fork.
static bool was_loaded_after_fork(void) {
    return dl_iterate_phdr(find_first, NULL) == FOUND_RUNTIME && kernel_says_forked();
}
#else
static bool was_loaded_after_fork(void) { return false; }
#endif

#if defined(__unix__) || defined(__APPLE__)
#include <pthread.h>

static void note_fork(void) { has_forked = true; }
#endif

__attribute__((constructor)) static void watch_for_forks(void) {
    has_forked = was_loaded_after_fork();
#if defined(__unix__) || defined(__APPLE__)
    pthread_atfork(NULL, NULL, note_fork);
#endif
}
