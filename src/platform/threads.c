#include "platform/threads.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

#include "platform/quota.h"

#ifdef _OPENMP
// Threads that race store the same value.
static int thread_limit(void) {
    static int kept;
    int limit = __atomic_load_n(&kept, __ATOMIC_RELAXED);
    if (limit) return limit;
    limit = getenv("OMP_NUM_THREADS") ? 0 : cpu_quota("");
    if (!limit) limit = INT_MAX;
    __atomic_store_n(&kept, limit, __ATOMIC_RELAXED);
    return limit;
}

int usual_threads(void) {
    int threads = omp_get_max_threads(), limit = thread_limit();
    if (cpus_of_all_groups() && threads == omp_get_num_procs() && !getenv("OMP_NUM_THREADS"))
        threads = cpus_of_all_groups();
    return threads < limit ? threads : limit;
}
#endif

void condition_wait(Condition *condition, Lock *lock, long most_nanoseconds) {
#ifdef __wasm__
    (void)condition;
    (void)lock;
    (void)most_nanoseconds;
#else
    enum { SECOND = 1000000000 };
    if (!most_nanoseconds) {
        pthread_cond_wait(condition, lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += most_nanoseconds;
    until.tv_sec += until.tv_nsec / SECOND;
    until.tv_nsec %= SECOND;
    pthread_cond_timedwait(condition, lock, &until);
#endif
}
