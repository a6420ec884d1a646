#include "io/bytes/replace.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/buffer.h"
#include "io/fail.h"
#include "platform/system/system.h"

typedef struct {
    const char *name; // as the user gave it
    char *path, *folder, *hidden_path;
    int fd;
    bool is_nameless, has_older;
} Replacement;

static Replacement replacements[MOST_UNFINISHED_FILES];
static int replacement_count;

static Replacement locate(const char *name, const struct stat *older) {
    // A rename would replace a symbolic link itself, where the user means its target.
    Replacement replacement = {name, follow_link(name, older), .fd = -1, .has_older = older};
    if (!replacement.path) fail_to_write(name);
    int length = (int)folder_length(replacement.path);
    replacement.folder = length ? text_print("%.*s", length, replacement.path) : text_print(".");
    return replacement;
}

static void release(Replacement *replacement) {
    free(replacement->path);
    free(replacement->folder);
    free(replacement->hidden_path);
}

static void check(const Replacement *replacement, const struct stat *older) {
    struct stat folder;
    const char *name = replacement->name;
    if (!name[folder_length(name)]) fail("cannot write %s: %s", name, strerror(EISDIR));
    if (file_status(replacement->folder, &folder) || access(replacement->folder, W_OK) ||
        (older && access(replacement->path, W_OK)))
        fail_to_write(name);
    const char *obstacle = older ? obstacle_to_replacing(replacement->path, older, &folder) : NULL;
    if (obstacle) fail("cannot replace %s, since %s", name, obstacle);
}

void replacement_check(const char *path, const struct stat *older) {
    Replacement replacement = locate(path, older);
    check(&replacement, older);
    release(&replacement);
}

int replacement_open(const char *path, const struct stat *older) {
    assert(replacement_count < MOST_UNFINISHED_FILES);
    Replacement *replacement = &replacements[replacement_count++];
    *replacement = locate(path, older);
    check(replacement, older);
    // The path keeps its own separator, since Windows takes no other in one that starts with \\?\ .
    replacement->hidden_path = text_print("%.*s.lanedoku-%" PRIx64, (int)folder_length(replacement->path),
                                          replacement->path, system_entropy());
    fail_removes(replacement->hidden_path);
    replacement->fd = open_unfinished(replacement->folder, replacement->hidden_path, older, &replacement->is_nameless);
    const char *lost = NULL;
    if (replacement->fd < 0 || (older && copy_permissions(replacement->fd, replacement->path, older, &lost)))
        fail_to_write(path);
    if (lost) notify("%s cannot keep its %s: %s", path, lost, strerror(EPERM));
    return replacement->fd;
}

// The file is in place by now, so a failure here does not fail the run.
static void finish(Replacement *file) {
    fail_keeps(file->hidden_path);
    if (sync_folder(file->folder))
        notify("%s is written, but its folder could not be synced: %s", file->name, strerror(errno));
    release(file);
}

static void close_under_hidden_name(const Replacement *file) {
    if ((file->is_nameless && give_name(file->fd, file->hidden_path)) || close(file->fd)) fail_to_write(file->name);
}

static void put_in_place(const Replacement *file) {
    if (!rename_over(file->hidden_path, file->path)) return;
    int error = errno;
    if (!file->has_older || !access(file->path, F_OK)) fail("cannot write %s: %s", file->name, strerror(error));
    fail_keeps(file->hidden_path);
    fail("cannot write %s: %s; the older file is gone, and the new one is %s", file->name, strerror(error),
         file->hidden_path);
}

void replace_now(const char *path, Span bytes) {
    struct stat older;
    bool exists = !file_status(path, &older);
    if (exists && !S_ISREG(older.st_mode)) fail("cannot replace %s, since it is not a regular file", path);
    int fd = replacement_open(path, exists ? &older : NULL);
    Replacement *file = &replacements[--replacement_count];
    for (ssize_t size; bytes.start < bytes.end; bytes.start += size)
        if ((size = write(fd, bytes.start, span_size(bytes))) < 0) fail_to_write(path);
    if (file_sync(fd)) fail_to_write(path);
    close_under_hidden_name(file);
    put_in_place(file);
    finish(file);
}

void replacements_commit(void) {
    Replacement *end = replacements + replacement_count;
    for (const Replacement *file = replacements; file < end; file++) close_under_hidden_name(file);
    fail_ignore_signals();
    for (const Replacement *file = replacements; file < end; file++) put_in_place(file);
    for (Replacement *file = replacements; file < end; file++) finish(file);
    replacement_count = 0;
}
