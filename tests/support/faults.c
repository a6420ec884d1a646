// Linked into a copy of the program, this makes one call fail: FAULT=malloc:3 fails the third allocation.
// It says "injected" on standard error when it does, so that a test knows when it has tried them all.
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lanedoku.h"

#define WRAP(type, name, parameters, arguments, kind, applies, failure, code)                                          \
    type __real_##name parameters;                                                                                     \
    type __wrap_##name parameters {                                                                                    \
        return (applies) && is_due(kind) ? (errno = (code), (failure)) : __real_##name arguments;                      \
    }

ssize_t __real_write(int fd, const void *bytes, size_t size);

static bool is_due(const char *kind) {
    static long calls;
    const char *fault = getenv("FAULT");
    if (!fault || strncmp(fault, kind, strlen(kind)) != 0) return false;
    if (__atomic_add_fetch(&calls, 1, __ATOMIC_RELAXED) != strtol(fault + strlen(kind) + 1, NULL, 10)) return false;
    return __real_write(STDERR_FILENO, "injected\n", 9);
}

// clang-format off
WRAP(void *, malloc, (size_t size), (size), "malloc", true, NULL, ENOMEM)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), "malloc", true, NULL, ENOMEM)
WRAP(void *, realloc, (void *old, size_t size), (old, size), "malloc", true, NULL, ENOMEM)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), "malloc", true, NULL, ENOMEM)
WRAP(ssize_t, read, (int fd, void *bytes, size_t size), (fd, bytes, size), "read", true, -1, EIO)
WRAP(ssize_t, pread64, (int fd, void *bytes, size_t size, off_t at), (fd, bytes, size, at), "read", true, -1, EIO)
WRAP(ssize_t, write, (int fd, const void *bytes, size_t size), (fd, bytes, size), "write", fd != STDERR_FILENO, -1, ENOSPC)
WRAP(ssize_t, pwrite64, (int fd, const void *bytes, size_t size, off_t at), (fd, bytes, size, at), "write", true, -1, ENOSPC)
WRAP(int, fsync, (int fd), (fd), "write", true, -1, ENOSPC)
// clang-format on

// FAULT=answer:3 spoils a solution of the third batch, as a faulty CPU might.
// NOLINTBEGIN(*-reserved-identifier, cert-dcl*)
__typeof__(lanedoku_solve_batch) __real_lanedoku_solve_batch;
lanedoku_status __wrap_lanedoku_solve_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                            const void *puzzles, size_t puzzle_stride, void *solutions,
                                            size_t solution_stride, uint8_t *verdicts) {
    lanedoku_status status = __real_lanedoku_solve_batch(options, encoding, count, puzzles, puzzle_stride, solutions,
                                                         solution_stride, verdicts);
    if (solutions && count && is_due("answer")) *(char *)solutions ^= 1;
    return status;
}
// NOLINTEND(*-reserved-identifier, cert-dcl*)
