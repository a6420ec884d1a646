// Replaces files only when the whole run has succeeded. Until then each new file has no name, or a hidden one that a
// failure removes. Any failure here ends the program.
#pragma once

#include <sys/stat.h>

#include "io/buffer.h"

// Fails now if `path` could not be replaced later. `older` describes the file that is there, or is NULL.
void replacement_check(const char *path, const struct stat *older);

// Returns the descriptor of the new file, which has the owner, group and permissions of the older one. It stays open.
int replacement_open(const char *path, const struct stat *older);

// Gives all the new files their names. After it, no signal can end the program.
void replacements_commit(void);

// Replaces one file at once and whole, while the run and its other files go on.
void replace_now(const char *path, Span bytes);
