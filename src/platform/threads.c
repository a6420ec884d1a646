#include "platform/threads.h"

#include <time.h>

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
