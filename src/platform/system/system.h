// The system folder holds what the programs, but not the library, need from the operating system. posix.c and windows.c
// each define it all.
//
// A call that fails sets errno, as its POSIX counterpart does. File names are UTF-8 everywhere.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

// ---- The process

// Call it first. It sets up the standard streams and the terminal.
void system_start(void);

// Calls the handler on Ctrl-C, on a request to terminate and on a closed pipe, unless the parent ignores that signal.
void catch_signals(void (*handler)(int number));
void ignore_ending_signals(void);
void ignore_closed_pipes(void);
bool is_closed_pipe(int signal_number);
_Noreturn void end_by_signal(int number);

// Bits that differ from run to run.
uint64_t system_entropy(void);

// The operating system and the kind of processor, such as "Linux 6.1.0 x86_64".
void system_name(char *name, size_t size);

// The processor's name, or an empty string.
void system_cpu_name(char *name, size_t size);

// Writes the numbers of the CPUs that this process may use, and returns how many there are. It returns 0 where threads
// cannot be pinned.
int list_cpus(int *cpus, int most);
bool pin_thread(int cpu);

typedef intptr_t Child; // never 0

// As pipe(), but no child inherits the ends.
int pipe_open(int ends[2]);
// Starts a program with `output` as its standard output. Returns a pipe to its standard input, or -1.
int child_start(const char *const *arguments, int output, Child *child);
// Waits for its end.
bool child_has_succeeded(Child child);

// A function of a shared library, which is named without its ending, as in "libcairo" and 2. NULL if there is none.
void *find_shared_function(const char *library, int version, const char *name);

// ---- Open files

int file_open_to_read(const char *path);
ssize_t file_read_at(int fd, void *bytes, size_t size, off_t offset);
// A pipe that nobody reads raises the signal for that, or if that is ignored gives EPIPE.
ssize_t file_write(int fd, const void *bytes, size_t size);
ssize_t file_write_at(int fd, const void *bytes, size_t size, off_t offset);
// Whether a read would return at once. With `waits` it sleeps until then.
bool file_is_readable(int fd, bool waits);
void file_await_writable(int fd);
// Returns 0 also where the file cannot be synced.
int file_sync(int fd);
bool is_terminal(int fd);

// Two hints, which do nothing where the system has no such thing.
void enlarge_pipe(int fd, int size);
void start_writeback(int fd, off_t offset, off_t size);

// ---- Names of files

int file_status(const char *path, struct stat *status);
// The length of all that stands before the file's own name, with the separator.
size_t folder_length(const char *path);
// Whether an error means that there is no such file.
bool is_no_such_file(int error);
bool are_one_regular_file(const char *a, const char *b);
// Whether the name stands for a file that is open already, as /dev/stdout does, or for a device.
bool names_open_file(const char *path, const struct stat *target);

// ---- Replacing a file

// The path of a symbolic link's target, or else a copy of the name. The caller frees it. NULL on failure.
char *follow_link(const char *name, bool exists);
// Why an existing, writable file cannot be renamed over, or NULL.
const char *obstacle_to_replacing(const char *path, const struct stat *file, const struct stat *folder);

// Opens a new file in the folder: without a name where that is possible, and else as `hidden_path`. Returns -1 on
// failure.
int open_unfinished(const char *folder, const char *hidden_path, bool is_private, bool *is_nameless);
int give_name(int fd, const char *path);
// Gives it the older file's permissions. `lost` becomes "owner" or "group" if that could not be kept.
int copy_permissions(int fd, const char *older_path, const struct stat *older, const char **lost);
// On Windows a failure may leave `from` as the only file of the two.
int rename_over(const char *from, const char *to);
int sync_folder(const char *folder);

// ---- Text

// Converts from a charset, by iconv's name for it, to UTF-8. NULL on failure.
void *converter_open(const char *charset);
// Moves past what it has read and written. Returns false at a code that is no character.
bool converter_run(void *converter, const char **input, size_t *unread, char **output, size_t *room);
void converter_close(void *converter);
