#include "run/machine.h"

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
