#include "platform/groups.h"

#ifdef _WIN32
#include <windows.h>

static WORD first_group;

// A process that has threads in several groups gets two masks of 0, so the first answer is kept.
static BOOL CALLBACK count_cpus(INIT_ONCE *once, void *count, void **unused) {
    (void)once;
    (void)unused;
    DWORD_PTR allowed, all;
    GROUP_AFFINITY own;
    if (GetActiveProcessorGroupCount() < 2 || !GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) ||
        allowed != all || !GetThreadGroupAffinity(GetCurrentThread(), &own))
        return TRUE;
    first_group = own.Group;
    *(int *)count = (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return TRUE;
}

int cpus_of_all_groups(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static int count;
    InitOnceExecuteOnce(&once, count_cpus, &count, NULL);
    return count;
}

void join_group(int thread) {
    int cpus = cpus_of_all_groups();
    if (!cpus) return;
    WORD group = first_group;
    DWORD size;
    for (DWORD left = (DWORD)(thread % cpus); left >= (size = GetActiveProcessorCount(group)); left -= size)
        group = (WORD)((group + 1) % GetActiveProcessorGroupCount());
    GROUP_AFFINITY whole = {.Mask = ~(KAFFINITY)0 >> (64 - size), .Group = group};
    if (group != first_group) SetThreadGroupAffinity(GetCurrentThread(), &whole, NULL);
}
#endif
