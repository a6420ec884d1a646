#include "run/machine.h"

#include <stdio.h>
#include <stdlib.h>

#include "platform/cpu.h"
#include "platform/system/system.h"
#include "text/span.h"

enum { NAME_SIZE = 128 };

const char *machine_cpu(void) {
    static char name[NAME_SIZE];
    if (!*name) cpu_name(name, sizeof name);
    if (!*name) system_cpu_name(name, sizeof name);
    for (char *c = name; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
    return name;
}

const char *machine_compiler(void) {
#ifdef __clang__
    return __VERSION__;
#else
    return "gcc " __VERSION__;
#endif
}

// Reads up to two numbers, and leaves the others as they are.
static void read_numbers(const char *folder, const char *name, long *first, long *second) {
    char *path = text_print("%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    free(path);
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

int machine_cpu_quota(const char *root) {
    char *path = text_print("%s/proc/self/cgroup", root), line[4096];
    FILE *groups = fopen(path, "r");
    free(path);
    long least = 0;
    // Each line is NUMBER:CONTROLLERS:GROUP, and a limit on any group above that one counts too.
    while (groups && fgets(line, sizeof line, groups)) {
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) continue;
        *group++ = 0;
        group[strcspn(group, "\n")] = 0;
        if (*controllers && (!strstr(controllers, "cpu") || !strcmp(controllers, "cpuset"))) continue;
        char *folder = text_print("%s/sys/fs/cgroup%s%s", root, *controllers ? "/cpu" : "", group);
        char *top = folder + strlen(folder) - strlen(group);
        for (char *end = top + strlen(top); end; end = strrchr(top, '/')) {
            *end = 0;
            long quota = quota_of_group(folder);
            if (quota && (!least || quota < least)) least = quota;
        }
        free(folder);
    }
    if (groups) fclose(groups);
    return (int)least;
}

const char *machine_feature(size_t index) {
    static const char *const features[] = {
#if defined(HAVE_ZLIB) || defined(HAVE_ISAL)
        "gzip",
#endif
#ifdef HAVE_ZSTD
        "zstd",
#endif
        "json",
#ifdef HAVE_EXPAT
        "xml",
#endif
#ifdef HAVE_LZMA
        "xz",
#endif
#ifdef HAVE_ZIP
        "zip",
#endif
#ifdef HAVE_ISAL
        "isa-l",
#endif
#ifdef HAVE_CAIRO
        "print",
#endif
        NULL
    };
    return index < sizeof features / sizeof features[0] ? features[index] : NULL;
}
