// Windows. The manifest makes UTF-8 the process's code page, so the C library's calls take any file name.
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <windows.h>

#include "platform/groups.h"
#include "platform/system/system.h"

int _dowildcard = -1; // The shell leaves wildcards to the program, and this has the C library expand them.

static HANDLE handle_of(int fd) { return (HANDLE)_get_osfhandle(fd); }

// Sets errno from the last call of the system, and returns -1.
static int failure(void) {
    DWORD error = GetLastError();
    errno = error == ERROR_DISK_FULL || error == ERROR_HANDLE_DISK_FULL        ? ENOSPC
            : error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND   ? ENOENT
            : error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES
                                                                               : EIO;
    return -1;
}

// ---- The process

void system_start(void) {
    _fmode = _O_BINARY;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) _setmode(fd, _O_BINARY);
    DWORD mode;
    if (!GetConsoleMode(handle_of(STDERR_FILENO), &mode)) return;
    SetConsoleMode(handle_of(STDERR_FILENO), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
}

static void (*volatile signal_handler)(int number);

static BOOL WINAPI on_console_event(DWORD event) {
    void (*handler)(int) = signal_handler;
    if (handler) handler(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    return TRUE;
}

void catch_signals(void (*handler)(int number)) {
    signal_handler = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void ignore_ending_signals(void) { signal_handler = NULL; }

// Windows has no such signal, so file_write calls the handler with the number that POSIX systems give it.
enum { CLOSED_PIPE = 13 };
static bool ignores_closed_pipes;

void ignore_closed_pipes(void) { ignores_closed_pipes = true; }
bool is_closed_pipe(int signal_number) { return signal_number == CLOSED_PIPE; }

void end_by_signal(int number) { _exit(128 + number); }

// Windows tells a program its version only through a manifest.
void system_name(char *name, size_t size) { snprintf(name, size, "Windows"); }

uint64_t system_entropy(void) {
    LARGE_INTEGER ticks;
    FILETIME now;
    QueryPerformanceCounter(&ticks);
    GetSystemTimeAsFileTime(&now);
    return (uint64_t)ticks.QuadPart ^ (uint64_t)now.dwLowDateTime << 32 ^ (uint64_t)GetCurrentProcessId() << 16;
}

void system_cpu_name(char *name, size_t size) {
    const char *identifier = getenv("PROCESSOR_IDENTIFIER");
    snprintf(name, size, "%s", identifier ? identifier : "");
}

// A CPU's number is 64 times its processor group, plus its place in that.
enum { GROUP_SIZE = 64 };

static int list_group(int group, KAFFINITY mask, int *cpus, int most) {
    int count = 0;
    for (int cpu = 0; cpu < GROUP_SIZE && count < most; cpu++)
        if (mask >> cpu & 1) cpus[count++] = group * GROUP_SIZE + cpu;
    return count;
}

int list_cpus(int *cpus, int most) {
    int count = 0;
    for (WORD group = 0; cpus_of_all_groups() && group < GetActiveProcessorGroupCount(); group++)
        count += list_group(group, ~(KAFFINITY)0 >> (GROUP_SIZE - GetActiveProcessorCount(group)), cpus + count,
                            most - count);
    DWORD_PTR allowed, all;
    GROUP_AFFINITY own;
    if (count || !GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) ||
        !GetThreadGroupAffinity(GetCurrentThread(), &own))
        return count;
    return list_group(own.Group, allowed, cpus, most);
}

bool pin_thread(int cpu) {
    GROUP_AFFINITY one = {.Mask = (KAFFINITY)1 << cpu % GROUP_SIZE, .Group = (WORD)(cpu / GROUP_SIZE)};
    return SetThreadGroupAffinity(GetCurrentThread(), &one, NULL);
}

// Each argument is quoted as the C library of the child will unquote it. The caller frees the line.
static char *command_line(const char *const *arguments) {
    size_t size = 1;
    for (const char *const *argument = arguments; *argument; argument++) size += 2 * strlen(*argument) + 3;
    char *line = calloc(size, 1), *end = line;
    for (; line && *arguments; arguments++) {
        *end++ = '"';
        for (const char *c = *arguments; *c; c++) {
            char after_backslashes = c[strspn(c, "\\")];
            if (after_backslashes == '"' || !after_backslashes) *end++ = '\\';
            *end++ = *c;
        }
        *end++ = '"';
        *end++ = ' ';
    }
    return line;
}

int pipe_open(int ends[2]) {
    enum { PIPE_SIZE = 1 << 20 };
    return _pipe(ends, PIPE_SIZE, _O_BINARY | _O_NOINHERIT);
}

int child_start(const char *const *arguments, int output, Child *child) {
    int ends[2];
    if (pipe_open(ends)) return -1;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(ends[0]),
                          .hStdOutput = handle_of(output),
                          .hStdError = handle_of(STDERR_FILENO)};
    SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION process;
    char *line = command_line(arguments);
    bool has_started = line && CreateProcessA(arguments[0], line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &process);
    if (!has_started) return failure();
    free(line);
    close(ends[0]);
    CloseHandle(process.hThread);
    *child = (Child)process.hProcess;
    return ends[1];
}

bool child_has_succeeded(Child child) {
    DWORD status = 1;
    WaitForSingleObject((HANDLE)child, INFINITE);
    GetExitCodeProcess((HANDLE)child, &status);
    CloseHandle((HANDLE)child);
    return !status;
}

void *find_shared_function(const char *library, int version, const char *name) {
    char file[64];
    snprintf(file, sizeof file, "%s-%d.dll", library, version);
    HMODULE module = LoadLibraryExA(file, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return module ? (void *)GetProcAddress(module, name) : NULL;
}

// ---- Open files

int file_open_to_read(const char *path) { return open(path, O_RDONLY | O_NOINHERIT); }

static OVERLAPPED at_offset(off_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD at_most_a_gigabyte(size_t size) { return size < 1U << 30 ? (DWORD)size : 1U << 30; }

// Unlike pread, this moves the file's position. Whoever reads by offset never reads by position afterwards.
ssize_t file_read_at(int fd, void *bytes, size_t size, off_t offset) {
    OVERLAPPED place = at_offset(offset);
    DWORD done = 0;
    bool is_read = ReadFile(handle_of(fd), bytes, at_most_a_gigabyte(size), &done, &place);
    return is_read || GetLastError() == ERROR_HANDLE_EOF ? (ssize_t)done : failure();
}

// The C library's write turns a closed pipe into EINVAL.
ssize_t file_write(int fd, const void *bytes, size_t size) {
    DWORD done;
    if (GetFileType(handle_of(fd)) != FILE_TYPE_PIPE) return write(fd, bytes, at_most_a_gigabyte(size));
    if (WriteFile(handle_of(fd), bytes, at_most_a_gigabyte(size), &done, NULL)) return (ssize_t)done;
    DWORD error = GetLastError();
    if (error != ERROR_NO_DATA && error != ERROR_BROKEN_PIPE && error != ERROR_PIPE_NOT_CONNECTED) return failure();
    void (*handler)(int) = signal_handler;
    if (handler && !ignores_closed_pipes) handler(CLOSED_PIPE);
    errno = EPIPE;
    return -1;
}

ssize_t file_write_at(int fd, const void *bytes, size_t size, off_t offset) {
    OVERLAPPED place = at_offset(offset);
    DWORD done;
    return WriteFile(handle_of(fd), bytes, at_most_a_gigabyte(size), &done, &place) ? (ssize_t)done : failure();
}

// Reads never fail for want of data here, so there is never a need to wait.
bool file_is_readable(int fd, bool waits) {
    DWORD type = GetFileType(handle_of(fd)), waiting;
    if (waits || type == FILE_TYPE_DISK) return true;
    return type == FILE_TYPE_PIPE && (!PeekNamedPipe(handle_of(fd), NULL, 0, NULL, &waiting, NULL) || waiting);
}

void file_await_writable(int fd) { (void)fd; }
int file_sync(int fd) { return FlushFileBuffers(handle_of(fd)) ? 0 : failure(); }

// isatty is true for NUL too.
bool is_terminal(int fd) { return fd >= 0 && GetConsoleMode(handle_of(fd), &(DWORD){0}); }

void enlarge_pipe(int fd, int size) {
    (void)fd;
    (void)size;
}

void start_writeback(int fd, off_t offset, off_t size) {
    (void)fd;
    (void)offset;
    (void)size;
}

// ---- Names of files

// The C library's stat refuses a folder with a separator at its end, and takes the ? of a \\?\ path for a wildcard.
int file_status(const char *path, struct stat *status) {
    if (!stat(path, status)) return 0;
    int error = errno;
    DWORD attributes = GetFileAttributesA(path);
    bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
    errno = error;
    if (attributes == INVALID_FILE_ATTRIBUTES || (!is_folder && strncmp(path, "\\\\?\\", 4) != 0)) return -1;
    *status = (struct stat){.st_mode = is_folder ? S_IFDIR : S_IFREG};
    return 0;
}

size_t folder_length(const char *path) {
    size_t length = path[0] && path[1] == ':' ? 2 : 0;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\') length = (size_t)(c + 1 - path);
    return length;
}

// A name with a character such as * or | is invalid.
bool is_no_such_file(int error) { return error == ENOENT || error == ENAMETOOLONG || error == EINVAL; }

enum { SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static HANDLE open_to_ask(const char *path) { return CreateFileA(path, 0, SHARED, NULL, OPEN_EXISTING, 0, NULL); }

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return is_known;
}

bool are_one_regular_file(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) && first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}

bool names_open_file(const char *path, const struct stat *target) {
    (void)target;
    return !_stricmp(path, "NUL") || !_stricmp(path, "CON") || !strncmp(path, "\\\\.\\", 4);
}

// ---- Replacing a file

char *follow_link(const char *name, bool exists) {
    enum { LONGEST_PATH = 1 << 15 };
    if (!exists || !(GetFileAttributesA(name) & FILE_ATTRIBUTE_REPARSE_POINT)) return strdup(name);
    HANDLE file = open_to_ask(name);
    char *path = malloc(LONGEST_PATH);
    bool is_found = path && GetFinalPathNameByHandleA(file, path, LONGEST_PATH, 0);
    if (!is_found) {
        failure();
        free(path);
    }
    CloseHandle(file);
    return is_found ? path : NULL;
}

const char *obstacle_to_replacing(const char *path, const struct stat *file, const struct stat *folder) {
    (void)file;
    (void)folder;
    HANDLE opened = CreateFileA(path, DELETE, SHARED, NULL, OPEN_EXISTING, 0, NULL);
    if (opened == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION ? "another program has it open" : NULL;
    CloseHandle(opened);
    return NULL;
}

// The file is shared, so that a failing run can remove it while it is open.
int open_unfinished(const char *folder, const char *hidden_path, bool is_private, bool *is_nameless) {
    (void)folder;
    (void)is_private;
    *is_nameless = false;
    HANDLE file = CreateFileA(hidden_path, GENERIC_WRITE, SHARED, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    return file == INVALID_HANDLE_VALUE ? failure() : _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
}

int give_name(int fd, const char *path) {
    (void)fd;
    (void)path;
    errno = ENOSYS;
    return -1;
}

// ReplaceFile does that later.
int copy_permissions(int fd, const char *older_path, const struct stat *older, const char **lost) {
    (void)fd;
    (void)older_path;
    (void)older;
    (void)lost;
    return 0;
}

static int move_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_WRITE_THROUGH) ? 0 : failure();
}

int rename_over(const char *from, const char *to) {
    if (GetFileAttributesA(to) == INVALID_FILE_ATTRIBUTES) return move_file(from, to);
    char *whole_path = _fullpath(NULL, to, 0); // Wine cannot replace a file that is named without its folder.
    if (!whole_path) return -1;
    int result = 0;
    if (!ReplaceFileA(whole_path, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL)) {
        // After these two errors the older file has lost its name, and the new one has not got it.
        DWORD error = GetLastError();
        bool is_half_done = error == ERROR_UNABLE_TO_MOVE_REPLACEMENT || error == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2;
        result = is_half_done ? move_file(from, to) : failure();
    }
    free(whole_path);
    return result;
}

int sync_folder(const char *folder) {
    (void)folder;
    return 0;
}

// ---- Text. Windows converts by way of its own UTF-16, which is little-endian, and knows charsets by number.

enum { UTF_16LE = 1200, UTF_16BE = 1201, BEFORE_ISO_8859_1 = 28590 };

void *converter_open(const char *charset) {
    uintptr_t page = !_stricmp(charset, "UTF-16LE")        ? UTF_16LE
                     : !_stricmp(charset, "UTF-16BE")      ? UTF_16BE
                     : !_stricmp(charset, "UTF-8")         ? CP_UTF8
                     : !_strnicmp(charset, "windows-", 8)  ? strtoul(charset + 8, NULL, 10)
                     : !_strnicmp(charset, "ISO-8859-", 9) ? BEFORE_ISO_8859_1 + strtoul(charset + 9, NULL, 10)
                                                           : 0;
    errno = EINVAL;
    return page == UTF_16LE || page == UTF_16BE || IsValidCodePage((UINT)page) ? (void *)page : NULL;
}

// Fills at most `most` units with whole characters, and returns how many. `used` gets the bytes that they took.
static int to_units(UINT page, const char *input, size_t size, WCHAR *units, size_t most, size_t *used) {
    if (page != UTF_16LE && page != UTF_16BE) {
        *used = min(size, most);
        while (page == CP_UTF8 && *used && *used < size && (input[*used] & 0xc0) == 0x80) --*used;
        return MultiByteToWideChar(page, 0, input, (int)*used, units, (int)most);
    }
    size_t count = min(size / 2, most);
    if (page == UTF_16BE) _swab((char *)input, (char *)units, 2 * (int)count);
    else memcpy(units, input, 2 * count);
    count -= count && IS_HIGH_SURROGATE(units[count - 1]);
    *used = 2 * count;
    return (int)count;
}

bool converter_run(void *converter, const char **input, size_t *unread, char **output, size_t *room) {
    enum { MOST_UNITS = 1 << 12, MOST_BYTES_A_UNIT = 3 };
    WCHAR units[MOST_UNITS];
    size_t used, most = min(*room / MOST_BYTES_A_UNIT, MOST_UNITS);
    int count = to_units((UINT)(uintptr_t)converter, *input, *unread, units, most, &used);
    int size =
        count ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, *output, (int)*room, NULL, NULL) : 0;
    if (count && !size) return false;
    *input += used;
    *unread -= used;
    *output += size;
    *room -= (size_t)size;
    return true;
}

void converter_close(void *converter) { (void)converter; }
