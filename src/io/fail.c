#include "io/fail.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"

enum { NAP_NANOSECONDS = 100 * 1000 * 1000 };

static const char *program_name = "lanedoku";
static const char *_Atomic unfinished_files[MOST_UNFINISHED_FILES];
static const char *_Atomic progress_note;
static atomic_bool is_on_guard, is_line_in_place, stops_on_request;
static atomic_int stop_signal;
static Lock screen = LOCK_INITIALIZER, note_lock = LOCK_INITIALIZER;
static void (*last_step)(void);

static void put(const char *text) { (void)!write(STDERR_FILENO, text, strlen(text)); }

static void clear_line(void) {
    if (atomic_exchange(&is_line_in_place, false)) put("\r\033[K");
}

static void remove_unfinished_files(void) {
    for (int i = 0; i < MOST_UNFINISHED_FILES; i++) {
        const char *path = unfinished_files[i];
        if (path) unlink(path);
    }
}

// `timeout` signals the program and then its whole group, and the two signals must count as one request.
static bool is_first_request(int number) {
    static const double SAME_REQUEST_SECONDS = 0.25;
    static _Atomic double first_time;
    double now = clock_seconds(), earlier = 0;
    stop_signal = number;
    return atomic_compare_exchange_strong(&first_time, &earlier, now) || now - earlier < SAME_REQUEST_SECONDS;
}

static void on_signal(int number) {
    if (stops_on_request && !is_closed_pipe(number) && is_first_request(number)) return;
    remove_unfinished_files();
    if (!is_closed_pipe(number)) {
        clear_line();
        put(program_name);
        put(number == SIGINT ? ": interrupted" : ": terminated");
        const char *note = progress_note;
        if (note) put(note);
        put(unfinished_files[0] ? "; the output file was not written\n" : "\n");
    }
    end_by_signal(number);
}

static void on_early_exit(void) {
    if (is_on_guard) fail("the OpenMP runtime gave up; try fewer --threads");
}

void fail_install(const char *program) {
    program_name = program;
    is_on_guard = true;
    atexit(on_early_exit);
    system_start();
    catch_signals(on_signal);
}

void fail_ignore_signals(void) { ignore_ending_signals(); }

void fail_stand_down(void) {
    clear_line();
    is_on_guard = false;
}

void fail_removes(const char *path) {
    int used = 0;
    while (unfinished_files[used]) used++;
    unfinished_files[used] = path;
}

void fail_keeps(const char *path) {
    for (int i = 0; i < MOST_UNFINISHED_FILES; i++)
        if (unfinished_files[i] == path) unfinished_files[i] = NULL;
}

void stop_on_request(void) { stops_on_request = true; }
bool may_be_asked_to_stop(void) { return stops_on_request; }
bool was_asked_to_stop(void) { return stop_signal; }

void end_as_asked(void) {
    stops_on_request = false;
    on_signal(stop_signal);
}

void fail_ends_with(void (*step)(void)) { last_step = step; }

// File names and arguments may hold anything, so control characters are escaped here, once for all messages.
static void write_message(const char *format, va_list arguments) {
    enum { NAME_ROOM = 60 };
    char raw[2048], line[4 * sizeof raw + NAME_ROOM + 4]; // An escaped byte takes four.
    vsnprintf(raw, sizeof raw, format, arguments);
    char *end = line + snprintf(line, NAME_ROOM, "%s: ", program_name);
    for (const char *c = raw; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) end += snprintf(end, 5, "\\x%02x", *c);
        else *end++ = *c;
    *end++ = '\n';
    *end = 0;
    clear_line();
    put(line);
}

void notify(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_message(format, arguments);
    va_end(arguments);
}

// A signal handler takes no lock, so the text that it may be reading is left alone.
void note_progress(const char *format, ...) {
    static char notes[2][128] = {"; ", "; "};
    char *note = notes[progress_note == notes[0]];
    va_list arguments;
    va_start(arguments, format);
    lock_take(&note_lock);
    vsnprintf(note + 2, sizeof notes[0] - 2, format, arguments);
    progress_note = note;
    lock_release(&note_lock);
    va_end(arguments);
}

void notify_in_place(const char *text) {
    char line[256];
    lock_take(&note_lock);
    snprintf(line, sizeof line, "\r%s%s\033[K", text, progress_note ? progress_note : "");
    lock_release(&note_lock);
    if (!lock_try(&screen)) return;
    put(line);
    is_line_in_place = true;
    screen_release();
}

void screen_hold(void) {
    lock_take(&screen);
    clear_line();
}

void screen_release(void) { lock_release(&screen); }

static _Thread_local struct {
    jmp_buf *way_back;
    char *message;
} trial;

bool fail_try(void (*step)(void *context), void *context, char message[FAILURE_SIZE]) {
    jmp_buf way_back;
    trial.way_back = &way_back;
    trial.message = message;
    if (setjmp(way_back)) {
        trial.way_back = NULL;
        return false;
    }
    step(context);
    trial.way_back = NULL;
    return true;
}

void fail(const char *format, ...) {
    static atomic_flag is_failing = ATOMIC_FLAG_INIT;
    va_list arguments;
    va_start(arguments, format);
    if (trial.way_back) {
        vsnprintf(trial.message, FAILURE_SIZE, format, arguments);
        va_end(arguments);
        longjmp(*trial.way_back, 1);
    }
    // If another thread is ending the process already, this one waits for that.
    while (atomic_flag_test_and_set(&is_failing)) sleep_nanoseconds(NAP_NANOSECONDS);
    write_message(format, arguments);
    va_end(arguments);
    remove_unfinished_files();
    if (last_step) last_step();
    _exit(STATUS_TROUBLE);
}

void fail_to_write(const char *name) { fail("cannot write %s: %s", name, strerror(errno)); }

void fail_for_memory(void) {
    trial.way_back = NULL;
    fail("out of memory");
}
