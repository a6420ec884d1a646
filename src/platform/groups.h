// Windows divides more than 64 CPUs into processor groups. OpenMP counts only the process's own, and before Windows 11
// a thread runs only in that one unless it is moved. Other systems have no groups.
#pragma once

#ifdef _WIN32
// The CPUs of all groups; 0 if there is one group, or if the user has confined the process.
int cpus_of_all_groups(void);
// Moves the calling thread to a group with room for it. The first threads fill the process's own, and are not moved.
void join_group(int thread);
#else
static inline int cpus_of_all_groups(void) { return 0; }
static inline void join_group(int thread) { (void)thread; }
#endif
