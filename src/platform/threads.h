// Threads come from OpenMP. A build without it has one thread, and WebAssembly has no locks either.
#pragma once

#include <stdbool.h>

#include "platform/groups.h"

#ifdef _OPENMP
#include <omp.h>
enum { HAS_OPENMP = true };
static inline int thread_number(void) { return omp_get_thread_num(); }
static inline int threads_running(void) { return omp_get_num_threads(); }
// As many as OpenMP was told to use, or else as many as the CPUs and a container's quota allow. The first call reads
// files, so work that one thread will do anyway must not ask.
int usual_threads(void);
static inline int usable_cpus(void) { return cpus_of_all_groups() ? cpus_of_all_groups() : omp_get_num_procs(); }
#else
enum { HAS_OPENMP = false };
static inline int thread_number(void) { return 0; }
static inline int threads_running(void) { return 1; }
static inline int usual_threads(void) { return 1; }
static inline int usable_cpus(void) { return 1; }
#endif

// Each thread of a parallel region calls this first.
static inline void thread_begin(void) { join_group(thread_number()); }

#ifdef __wasm__
typedef int Lock, Condition;
#define LOCK_INITIALIZER 0
#define CONDITION_INITIALIZER 0
static inline void lock_take(Lock *lock) { (void)lock; }
static inline void lock_release(Lock *lock) { (void)lock; }
static inline void condition_wake_one(Condition *condition) { (void)condition; }
static inline void condition_wake_all(Condition *condition) { (void)condition; }
#else
#include <pthread.h>
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
#define LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
static inline void lock_take(Lock *lock) { pthread_mutex_lock(lock); }
static inline bool lock_try(Lock *lock) { return !pthread_mutex_trylock(lock); }
static inline void lock_release(Lock *lock) { pthread_mutex_unlock(lock); }
static inline void condition_wake_one(Condition *condition) { pthread_cond_signal(condition); }
static inline void condition_wake_all(Condition *condition) { pthread_cond_broadcast(condition); }
#endif

// Releases the lock until it is woken, or until the time is up, if that is not 0. The time is under a second.
void condition_wait(Condition *condition, Lock *lock, long most_nanoseconds);
