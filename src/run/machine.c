#include "run/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "io/span.h"

enum { NAME_SIZE = 128 };

static void ask_processor(char name[NAME_SIZE]) {
#ifdef __x86_64__
    unsigned words[3][4], signature, ignored;
    for (unsigned i = 0; i < 3; i++)
        if (!__get_cpuid(0x80000002 + i, &words[i][0], &words[i][1], &words[i][2], &words[i][3])) return;
    if (!__get_cpuid(1, &signature, &ignored, &ignored, &ignored)) return;
    // Virtual machines often give only a brand, so the numbers go along.
    Span brand = trimmed((Span){(char *)words, (char *)words + strnlen((char *)words, sizeof words)});
    snprintf(name, NAME_SIZE, "%.*s (family %u, model %u)", (int)span_size(brand), brand.start,
             (signature >> 8 & 15) + (signature >> 20 & 255), (signature >> 4 & 15) | (signature >> 12 & 0xf0));
#else
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256], part[16], maker[16] = "?";
    while (info && !*name && fgets(line, sizeof line, info))
        if (sscanf(line, "model name : %100[^\n]", name) != 1 && sscanf(line, "CPU implementer : %15s", maker) != 1 &&
            sscanf(line, "CPU part : %15s", part) == 1)
            snprintf(name, NAME_SIZE, "Arm (implementer %s, part %s)", maker, part);
    if (info) fclose(info);
#endif
}

const char *machine_cpu(void) {
    static char name[NAME_SIZE];
    struct utsname system;
    if (!*name) ask_processor(name);
    if (!*name && !uname(&system)) snprintf(name, sizeof name, "%.64s", system.machine);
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
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (!group || (*controllers && (!strstr(controllers, "cpu") || !strcmp(controllers, "cpuset")))) continue;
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
        NULL
    };
    return index < sizeof features / sizeof features[0] ? features[index] : NULL;
}
