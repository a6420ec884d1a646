// How the programs end when they cannot go on: a message, no partial output file, and status 2.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "io/allocation.h"

enum { STATUS_OK = 0, STATUS_RECORD_FAILED = 1, STATUS_TROUBLE = 2 };

// Also makes signals, and an exit from inside the OpenMP runtime, end the program this way.
void fail_install(const char *program);

// The program is about to exit by itself.
void fail_stand_down(void);

// Adds a file to those that are removed on failure.
enum { MOST_UNFINISHED_FILES = 4 };
void fail_removes(const char *path);
void fail_keeps(const char *path); // takes it off again

// From now on the first Ctrl-C or SIGTERM only asks the program to stop. A second one ends it.
void stop_on_request(void);
bool may_be_asked_to_stop(void);
bool was_asked_to_stop(void);
// Ends the program as the signal that asked would have.
void end_as_asked(void);

// The work is complete, so that a signal could only make a success look like a failure.
void fail_ignore_signals(void);

// What to do after the message, and before the exit.
void fail_ends_with(void (*step)(void));

// Writes "PROGRAM: message" to standard error.
__attribute__((format(printf, 1, 2))) void notify(const char *format, ...);

// Keeps a short account of work in progress, for the progress line and for the message on an interrupt. Only one thread
// at a time may call it.
__attribute__((format(printf, 1, 2))) void note_progress(const char *format, ...);

// Writes a line that the next message overwrites.
void notify_in_place(const char *text);

// Between these two, that line stays off the screen.
void screen_hold(void);
void screen_release(void);

__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *format, ...);
// Gives errno as the cause.
_Noreturn void fail_to_write(const char *name);
// No program goes on after this, even within fail_try.
_Noreturn void fail_for_memory(void);

// Runs a step that starts no threads. If that fails, this returns false with the message, and the program goes on.
enum { FAILURE_SIZE = 2048 };
bool fail_try(void (*step)(void *context), void *context, char message[FAILURE_SIZE]);
