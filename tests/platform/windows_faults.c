// What Wine cannot be made to do: a ReplaceFile that fails half way, and a machine with 100 CPUs in two groups. The
// code under test is included here, with those calls of the system replaced. tests/windows runs this.
#include <stdbool.h>
#include <windows.h>

static bool moves_fail;
static GROUP_AFFINITY joined;

static BOOL replace_half_way(const char *older) {
    DeleteFileA(older);
    SetLastError(ERROR_UNABLE_TO_MOVE_REPLACEMENT);
    return FALSE;
}

static BOOL move_unless_told(const char *from, const char *to, DWORD flags) {
    SetLastError(ERROR_ACCESS_DENIED);
    return !moves_fail && MoveFileExA(from, to, flags);
}

static BOOL join(const GROUP_AFFINITY *affinity) {
    joined = *affinity;
    return TRUE;
}

#define ReplaceFileA(older, ...) replace_half_way(older)
#define MoveFileExA move_unless_told
#define GetActiveProcessorGroupCount() 2
#define GetActiveProcessorCount(group) ((group) == ALL_PROCESSOR_GROUPS ? 100U : (group) ? 36U : 64U)
#define GetProcessAffinityMask(process, allowed, all) (*(allowed) = *(all) = ~(DWORD_PTR)0)
#define SetThreadGroupAffinity(thread, affinity, before) join(affinity)

#include "io/bytes/replace.c"
#include "platform/groups.c"
#include "platform/system/windows.c"
#include "platform/threads.h"

static void show_groups(void) {
    int cpus[200], count = list_cpus(cpus, 200);
    printf("%d threads, %d CPUs, the last %d;", usual_threads(), count, cpus[count - 1]);
    for (int thread = 63; thread <= 64; thread++) {
        join_group(thread);
        printf(" %d:%llx", joined.Group, joined.Mask);
    }
    pin_thread(66);
    printf(" %d:%llx\n", joined.Group, joined.Mask);
}

// With no argument it shows the groups. Otherwise it replaces that file, and with a second argument no move succeeds.
int main(int argc, char **argv) {
    fail_install("faults");
    moves_fail = argc > 2;
    if (argc > 1) replace_now(argv[1], span_of("newer"));
    else show_groups();
    fail_stand_down();
    return 0;
}
