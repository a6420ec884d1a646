#include "platform/quota.h"

#ifdef __linux__
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 1024 };

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_SIZE];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE ? fopen(path, "re") : NULL;
}

// Reads up to two numbers, and leaves the others as they are.
static void read_numbers(const char *folder, const char *name, long *first, long *second) {
    FILE *file = open_in(folder, name);
    if (!file) return;
    if (fscanf(file, "%ld", first) == 1 && second) (void)!fscanf(file, "%ld", second);
    fclose(file);
}

// Version 2 of cgroups has both numbers in one file, and version 1 a file for each.
static long quota_of_group(const char *folder) {
    long quota = 0, period = 0;
    read_numbers(folder, "cpu.max", &quota, &period);
    read_numbers(folder, "cpu.cfs_quota_us", &quota, NULL);
    read_numbers(folder, "cpu.cfs_period_us", &period, NULL);
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : 0;
}

int cpu_quota(const char *root) {
    char line[PATH_SIZE], folder[PATH_SIZE];
    FILE *groups = open_in(root, "proc/self/cgroup");
    long least = 0;
    // Each line is NUMBER:CONTROLLERS:GROUP, and a limit on any group above that one counts too.
    while (groups && fgets(line, sizeof line, groups)) {
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) continue;
        *group++ = 0;
        group[strcspn(group, "\n")] = 0;
        if (*controllers && (!strstr(controllers, "cpu") || !strcmp(controllers, "cpuset"))) continue;
        int size = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, *controllers ? "/cpu" : "", group);
        if (size >= PATH_SIZE) continue;
        char *top = folder + size - strlen(group);
        for (char *end = folder + size; end; end = strrchr(top, '/')) {
            *end = 0;
            long quota = quota_of_group(folder);
            if (quota && (!least || quota < least)) least = quota;
        }
    }
    if (groups) fclose(groups);
    return (int)least;
}
#else
int cpu_quota(const char *root) {
    (void)root;
    return 0;
}
#endif
