#include "io/bytes/replace.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#include "io/buffer.h"
#include "io/fail.h"

typedef struct {
    const char *name; // as the user gave it
    char *path, *folder, *hidden_path;
    int fd;
    char *descriptor_path; // set while the file has no name
} Replacement;

static Replacement replacements[MOST_UNFINISHED_FILES];
static int replacement_count;

static _Noreturn void fail_to_write(const char *name) { fail("cannot write %s: %s", name, strerror(errno)); }

// A rename would replace a symbolic link itself, where the user means its target.
static char *resolve(const char *name, bool exists) {
    struct stat link;
    if (lstat(name, &link) || !S_ISLNK(link.st_mode)) return must_have(strdup(name));
    // realpath needs a target, so a missing one is made for a moment.
    if (!exists && close(open(name, O_WRONLY | O_CREAT, 0600))) fail_to_write(name);
    char *path = realpath(name, NULL);
    if (!path || (!exists && unlink(path))) fail_to_write(name);
    return path;
}

static Replacement locate(const char *name, const struct stat *older) {
    Replacement replacement = {name, resolve(name, older), .fd = -1};
    char *copy = must_have(strdup(replacement.path));
    replacement.folder = must_have(strdup(dirname(copy)));
    free(copy);
    return replacement;
}

static void release(Replacement *replacement) {
    free(replacement->path);
    free(replacement->folder);
    free(replacement->hidden_path);
    free(replacement->descriptor_path);
}

static bool is_mount_point(const char *path) {
    struct statx status;
    return !statx(AT_FDCWD, path, 0, 0, &status) && status.stx_attributes & STATX_ATTR_MOUNT_ROOT;
}

static void check(const Replacement *replacement, const struct stat *older) {
    struct stat folder;
    const char *name = replacement->name;
    if (name[strlen(name) - 1] == '/') fail("cannot write %s: %s", name, strerror(EISDIR));
    if (stat(replacement->folder, &folder) || access(replacement->folder, W_OK | X_OK) ||
        (older && access(replacement->path, W_OK)))
        fail_to_write(name);
    if (!older) return;
    if (is_mount_point(replacement->path))
        fail("cannot replace %s, since it is a mount point; mount its folder, or redirect with >", name);
    uid_t user = geteuid();
    if (folder.st_mode & S_ISVTX && user && user != older->st_uid && user != folder.st_uid)
        fail("cannot replace %s, since it is another user's file in a sticky folder; redirect with >", name);
}

void replacement_check(const char *path, const struct stat *older) {
    Replacement replacement = locate(path, older);
    check(&replacement, older);
    release(&replacement);
}

// A file without a name leaves nothing behind even after SIGKILL. Not every file system has them.
static bool open_nameless(Replacement *replacement, mode_t mode) {
    int fd = open(replacement->folder, O_TMPFILE | O_WRONLY, mode);
    if (fd < 0) return false;
    char *path = text_print("/proc/self/fd/%d", fd);
    if (access(path, F_OK)) {
        free(path);
        close(fd);
        return false;
    }
    replacement->fd = fd;
    replacement->descriptor_path = path;
    return true;
}

// An older file without an ACL must not gain the one that its folder gives to new files.
static void copy_acl(const Replacement *replacement) {
    enum { LARGEST_ACL = 64 << 10 };
    static const char attribute[] = "system.posix_acl_access";
    static char acl[LARGEST_ACL];
    ssize_t size = getxattr(replacement->path, attribute, acl, sizeof acl);
    if (size <= 0) fremovexattr(replacement->fd, attribute);
    else if (fsetxattr(replacement->fd, attribute, acl, (size_t)size, 0)) fail_to_write(replacement->name);
}

static void copy_permissions(const Replacement *replacement, const struct stat *older) {
    int fd = replacement->fd;
    bool keeps_group = !fchown(fd, (uid_t)-1, older->st_gid);
    fchmod(fd, older->st_mode & 0777);
    copy_acl(replacement);
    if (fchown(fd, older->st_uid, (gid_t)-1) || !keeps_group)
        notify("%s cannot keep its %s: %s", replacement->name, keeps_group ? "owner" : "group", strerror(EPERM));
}

int replacement_open(const char *path, const struct stat *older) {
    assert(replacement_count < MOST_UNFINISHED_FILES);
    Replacement *replacement = &replacements[replacement_count++];
    *replacement = locate(path, older);
    check(replacement, older);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    replacement->hidden_path =
        text_print("%s/.lanedoku-%x-%lx-%d", replacement->folder, (unsigned)getpid(), now.tv_nsec, replacement_count);
    fail_removes(replacement->hidden_path);
    mode_t mode = older ? 0600 : 0666;
    if (!open_nameless(replacement, mode))
        replacement->fd = open(replacement->hidden_path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (replacement->fd < 0) fail_to_write(path);
    if (older) copy_permissions(replacement, older);
    return replacement->fd;
}

// The file is in place by now, so a failure here does not fail the run.
static void sync_folder(const Replacement *replacement) {
    int fd = open(replacement->folder, O_RDONLY | O_DIRECTORY);
    if (fd < 0) return; // A folder may allow writing without reading.
    if (fsync(fd) && errno != EINVAL)
        notify("%s is written, but its folder could not be synced: %s", replacement->name, strerror(errno));
    close(fd);
}

static void close_under_hidden_name(const Replacement *file) {
    if (file->descriptor_path &&
        linkat(AT_FDCWD, file->descriptor_path, AT_FDCWD, file->hidden_path, AT_SYMLINK_FOLLOW))
        fail_to_write(file->name);
    if (close(file->fd)) fail_to_write(file->name);
}

void replace_now(const char *path, Span bytes) {
    struct stat older;
    bool exists = !stat(path, &older);
    if (exists && !S_ISREG(older.st_mode)) fail("cannot replace %s, since it is not a regular file", path);
    int fd = replacement_open(path, exists ? &older : NULL);
    Replacement *file = &replacements[--replacement_count];
    for (ssize_t size; bytes.start < bytes.end; bytes.start += size)
        if ((size = write(fd, bytes.start, span_size(bytes))) < 0) fail_to_write(path);
    if (fsync(fd) && errno != EINVAL) fail_to_write(path);
    close_under_hidden_name(file);
    if (rename(file->hidden_path, file->path)) fail_to_write(path);
    fail_keeps(file->hidden_path);
    sync_folder(file);
    release(file);
}

void replacements_commit(void) {
    Replacement *end = replacements + replacement_count;
    for (const Replacement *file = replacements; file < end; file++) close_under_hidden_name(file);
    fail_ignore_signals();
    for (const Replacement *file = replacements; file < end; file++)
        if (rename(file->hidden_path, file->path)) fail_to_write(file->name);
    for (Replacement *file = replacements; file < end; file++) {
        fail_keeps(file->hidden_path);
        sync_folder(file);
        release(file);
    }
    replacement_count = 0;
}
