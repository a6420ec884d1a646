// Parquet and Arrow files pass as CSV through pyarrow, in a child process. The Python package's launcher names its
// interpreter in the environment. Without that, these calls end the program and say what to install.
#pragma once

#include "io/bytes/stream.h"
#include "platform/system/system.h"

// Whether an output of that name is such a file.
bool is_columnar_name(const char *path);
void columnar_require(const char *path, const char *format);

// From now on each row gets two more columns that say where it came from. The writer takes that row's other values from
// these files, so that they keep their types. The list ends with NULL.
void columnar_keep_rows(char *const *files);

// Tells the writer which fields, split by commas, are added to those rows. Both strings must last until it starts.
void columnar_add_fields(const char *prefix, const char *names);

// The child starts with the first read.
Stream *columnar_stream(const char *path);

typedef struct {
    Child child;
    int fd; // takes the CSV
} ColumnarWriter;

// `path` tells the format, and the result goes to `fd`.
ColumnarWriter columnar_writer(const char *path, int fd);
// Returns whether the file was written.
bool columnar_finish(ColumnarWriter *writer);
