#include "platform/clock.h"

#include <time.h>
#ifdef _WIN32
#include <pthread.h> // MinGW declares its clocks here.
#endif

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
void sleep_nanoseconds(long nanoseconds) { nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL); }
