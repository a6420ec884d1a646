#include "io/bytes/whole.h"

#include <errno.h>
#include <stdio.h>

#include "io/fail.h"

bool read_file_if_present(const char *path, Buffer *bytes) {
    enum { PIECE = 1 << 16 };
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) return false;
    while (file && !feof(file) && !ferror(file)) bytes->size += fread(buffer_room(bytes, PIECE), 1, PIECE, file);
    if (!file || ferror(file) || fclose(file)) fail("cannot read %s: %s", path, strerror(errno));
    return true;
}
