// Linux, macOS and their kin. What only Linux has is used where it is defined.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include "platform/system/system.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.

// ---- The process

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

void system_start(void) { signal(SIGXFSZ, SIG_IGN); }

void catch_signals(void (*handler)(int number)) {
    signal(SIGPIPE, handler);
    // A parent ignores a signal on purpose, as nohup does, and a shell for a job in the background.
    for (size_t i = 0; i < sizeof ENDING_SIGNALS / sizeof(int); i++) {
        struct sigaction inherited;
        sigaction(ENDING_SIGNALS[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) signal(ENDING_SIGNALS[i], handler);
    }
}

void ignore_ending_signals(void) {
    for (size_t i = 0; i < sizeof ENDING_SIGNALS / sizeof(int); i++) signal(ENDING_SIGNALS[i], SIG_IGN);
}

void ignore_closed_pipes(void) { signal(SIGPIPE, SIG_IGN); }
bool is_closed_pipe(int signal_number) { return signal_number == SIGPIPE; }

void end_by_signal(int number) {
    signal(number, SIG_DFL);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, number);
    pthread_sigmask(SIG_UNBLOCK, &blocked, NULL);
    raise(number);
    // The first process of a container survives its own signals, so it gives the status that a shell would show.
    _exit(128 + number);
}

void system_name(char *name, size_t size) {
    struct utsname names = {0};
    uname(&names);
    snprintf(name, size, "%.30s %.60s %.30s", names.sysname, names.release, names.machine);
}

uint64_t system_entropy(void) {
    uint64_t drawn;
    if (!getentropy(&drawn, sizeof drawn)) return drawn;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) ^ (uint64_t)getpid() << 40;
}

void system_cpu_name(char *name, size_t size) {
    *name = 0;
#ifdef __APPLE__
    if (sysctlbyname("machdep.cpu.brand_string", name, &(size_t){size}, NULL, 0)) *name = 0;
#else
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256], model[101], part[16], maker[16] = "?";
    while (info && !*name && fgets(line, sizeof line, info)) {
        if (sscanf(line, "model name : %100[^\n]", model) == 1) snprintf(name, size, "%s", model);
        else if (sscanf(line, "CPU implementer : %15s", maker) != 1 && sscanf(line, "CPU part : %15s", part) == 1)
            snprintf(name, size, "Arm (implementer %s, part %s)", maker, part);
    }
    if (info) fclose(info);
#endif
    struct utsname system;
    if (!*name && !uname(&system)) snprintf(name, size, "%.64s", system.machine);
}

#ifdef __linux__
int list_cpus(int *cpus, int most) {
    cpu_set_t allowed;
    int count = 0;
    if (sched_getaffinity(0, sizeof allowed, &allowed)) return 0;
    for (int cpu = 0; cpu < CPU_SETSIZE && count < most; cpu++)
        if (CPU_ISSET(cpu, &allowed)) cpus[count++] = cpu;
    return count;
}

bool pin_thread(int cpu) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    return !sched_setaffinity(0, sizeof one, &one);
}
#else
int list_cpus(int *cpus, int most) {
    (void)cpus;
    (void)most;
    return 0;
}

bool pin_thread(int cpu) {
    (void)cpu;
    return false;
}
#endif

int pipe_open(int ends[2]) {
    return pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) || fcntl(ends[1], F_SETFD, FD_CLOEXEC) ? -1 : 0;
}

int child_start(const char *const *arguments, int output, Child *child) {
    int ends[2];
    if (pipe_open(ends)) return -1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t pid = 0;
    int error = posix_spawn(&pid, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    *child = pid;
    errno = error;
    return error ? -1 : ends[1];
}

bool child_has_succeeded(Child child) {
    int status = 1;
    while (waitpid((pid_t)child, &status, 0) < 0 && errno == EINTR) {
    }
    return !status;
}

void *find_shared_function(const char *library, int version, const char *name) {
    char file[128];
    void *handle = NULL;
#ifdef __APPLE__
    // dyld does not search the folders of Homebrew and MacPorts.
    static const char *const folders[] = {"", "/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/"};
    for (size_t i = 0; !handle && i < sizeof folders / sizeof *folders; i++) {
        snprintf(file, sizeof file, "%s%s.%d.dylib", folders[i], library, version);
        handle = dlopen(file, RTLD_LAZY);
    }
#else
    snprintf(file, sizeof file, "%s.so.%d", library, version);
    handle = dlopen(file, RTLD_LAZY);
#endif
    return handle ? dlsym(handle, name) : NULL;
}

// ---- Open files

int file_open_to_read(const char *path) { return open(path, O_RDONLY | O_CLOEXEC); }
ssize_t file_read_at(int fd, void *bytes, size_t size, off_t offset) { return pread(fd, bytes, size, offset); }
ssize_t file_write(int fd, const void *bytes, size_t size) { return write(fd, bytes, size); }
ssize_t file_write_at(int fd, const void *bytes, size_t size, off_t offset) { return pwrite(fd, bytes, size, offset); }
bool file_is_readable(int fd, bool waits) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, waits ? -1 : 0) > 0;
}
void file_await_writable(int fd) { poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1); }

int file_sync(int fd) {
#ifdef F_FULLFSYNC
    // On macOS, fsync leaves the data in the drive's cache. Only some file systems can do better.
    if (!fcntl(fd, F_FULLFSYNC)) return 0;
    if (errno == EIO || errno == ENOSPC) return -1;
#endif
    return fsync(fd) && errno != EINVAL ? -1 : 0;
}

bool is_terminal(int fd) { return isatty(fd); }

void enlarge_pipe(int fd, int size) {
    (void)fd;
    (void)size;
#ifdef F_SETPIPE_SZ
    fcntl(fd, F_SETPIPE_SZ, size); // This fails harmlessly on anything but a pipe.
#endif
}

void start_writeback(int fd, off_t offset, off_t size) {
    (void)fd;
    (void)offset;
    (void)size;
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(fd, offset, size, SYNC_FILE_RANGE_WRITE);
#endif
}

// ---- Names of files

int file_status(const char *path, struct stat *status) { return stat(path, status); }

size_t folder_length(const char *path) {
    const char *last = strrchr(path, '/');
    return last ? (size_t)(last + 1 - path) : 0;
}

bool is_no_such_file(int error) { return error == ENOENT || error == ENAMETOOLONG; }

static bool are_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool are_one_regular_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && !stat(b, &second) && S_ISREG(first.st_mode) && are_same(&first, &second);
}

bool names_open_file(const char *path, const struct stat *target) {
    enum { MOST_DESCRIPTORS = 256 };
    struct stat status;
    if (!strncmp(path, "/proc/", strlen("/proc/")) || !strncmp(path, "/dev/fd/", strlen("/dev/fd/"))) return true;
    if (lstat(path, &status) || !S_ISLNK(status.st_mode)) return false;
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        if (!fstat(fd, &status) && are_same(&status, target) && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return true;
    return false;
}

// ---- Replacing a file

char *follow_link(const char *name, bool exists) {
    struct stat link;
    if (lstat(name, &link) || !S_ISLNK(link.st_mode)) return strdup(name);
    // realpath needs a target, so a missing one is made for a moment.
    if (!exists && close(open(name, O_WRONLY | O_CREAT, 0600))) return NULL;
    char *path = realpath(name, NULL);
    if (!path || exists || !unlink(path)) return path;
    free(path);
    return NULL;
}

const char *obstacle_to_replacing(const char *path, const struct stat *file, const struct stat *folder) {
    (void)path;
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx status;
    if (!statx(AT_FDCWD, path, 0, 0, &status) && status.stx_attributes & STATX_ATTR_MOUNT_ROOT)
        return "it is a mount point; mount its folder, or redirect with >";
#endif
    uid_t user = geteuid();
    bool is_guarded = folder->st_mode & S_ISVTX && user && user != file->st_uid && user != folder->st_uid;
    return is_guarded ? "it is another user's file in a sticky folder; redirect with >" : NULL;
}

enum { DESCRIPTOR_PATH_SIZE = 32 };

static const char *descriptor_path(int fd, char path[DESCRIPTOR_PATH_SIZE]) {
    snprintf(path, DESCRIPTOR_PATH_SIZE, "/proc/self/fd/%d", fd);
    return path;
}

// A file without a name leaves nothing behind even after SIGKILL. Not every file system has them.
int open_unfinished(const char *folder, const char *hidden_path, bool is_private, bool *is_nameless) {
    (void)folder;
    mode_t mode = is_private ? 0600 : 0666;
    *is_nameless = false;
#ifdef O_TMPFILE
    char path[DESCRIPTOR_PATH_SIZE];
    int fd = open(folder, O_TMPFILE | O_WRONLY, mode);
    *is_nameless = fd >= 0 && !access(descriptor_path(fd, path), F_OK);
    if (*is_nameless) return fd;
    if (fd >= 0) close(fd);
#endif
    return open(hidden_path, O_WRONLY | O_CREAT | O_EXCL, mode);
}

int give_name(int fd, const char *path) {
    char own[DESCRIPTOR_PATH_SIZE];
    return linkat(AT_FDCWD, descriptor_path(fd, own), AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

// An older file without an ACL must not gain the one that its folder gives to new files.
static int copy_acl(int fd, const char *older_path) {
    (void)fd;
    (void)older_path;
#ifdef __linux__
    enum { LARGEST_ACL = 64 << 10 };
    static const char attribute[] = "system.posix_acl_access";
    static char acl[LARGEST_ACL];
    ssize_t size = getxattr(older_path, attribute, acl, sizeof acl);
    if (size > 0) return fsetxattr(fd, attribute, acl, (size_t)size, 0);
    fremovexattr(fd, attribute);
#endif
    return 0;
}

int copy_permissions(int fd, const char *older_path, const struct stat *older, const char **lost) {
    if (fchown(fd, (uid_t)-1, older->st_gid)) *lost = "group";
    fchmod(fd, older->st_mode & 0777);
    if (copy_acl(fd, older_path)) return -1;
    if (fchown(fd, older->st_uid, (gid_t)-1) && !*lost) *lost = "owner";
    return 0;
}

int rename_over(const char *from, const char *to) { return rename(from, to); }

int sync_folder(const char *folder) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY);
    if (fd < 0) return 0; // A folder may allow writing without reading.
    int result = file_sync(fd), error = errno;
    close(fd);
    errno = error;
    return result;
}

// ---- Text

void *converter_open(const char *charset) {
#ifdef STATIC_PROGRAM
    // glibc loads its converters for UTF-16 and UTF-32 from files. The built-in ones differ in refusing surrogate
    // pairs.
    static const char *const names[][2] = {
        {"UTF-16LE", "UCS-2LE"}, {"UTF-16BE", "UCS-2BE"}, {"UTF-32LE", "UCS-4LE"}, {"UTF-32BE", "UCS-4BE"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcmp(charset, names[i][0])) charset = names[i][1];
#endif
    iconv_t converter = iconv_open("UTF-8", charset);
    return converter == (iconv_t)-1 ? NULL : converter;
}

bool converter_run(void *converter, const char **input, size_t *unread, char **output, size_t *room) {
    return iconv(converter, (char **)input, unread, output, room) != (size_t)-1 || errno != EILSEQ;
}

void converter_close(void *converter) { iconv_close(converter); }
