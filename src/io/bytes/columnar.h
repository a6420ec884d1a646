// Parquet and Arrow files are read and written by pyarrow, in a child process. The Python package's launcher names its
// interpreter in the environment. Without that, these calls end the program and say what to install.
//
//     file --> reader --- the needed columns ---> this program --- results, by row number ---> writer --> file
//       '-------------------------------- the user's columns, in Arrow ---------------------------^
//
// src/python/lanedoku/_columnar/__init__.py describes what passes through the pipes.
#pragma once

#include "io/bytes/stream.h"
#include "platform/system/system.h"

// Whether an output of that name is such a file.
bool is_columnar_name(const char *path);
void columnar_require(const char *path, const char *format);

// ---- Reading. The stream gives JSON Lines, once the two calls below have chosen their members.

Stream *columnar_stream(const char *path);
// Starts the reader, and returns its description of the columns. The caller frees it.
Buffer columnar_describe(Stream *stream);
void columnar_request(Stream *stream, Span request);

// ---- Writing

// Tells the next writer that it gets the records of these files, with the fields that `names` lists added. The list of
// files ends with NULL, and each name follows a comma. All must last until the writer starts.
void columnar_keep_rows(char *const *files, const char *prefix, const char *names);

typedef struct {
    Child child;
    int fd; // takes the program's output
} ColumnarWriter;

// `path` tells the format, and the result goes to `fd`.
ColumnarWriter columnar_writer(const char *path, int fd);
// Returns whether the file was written.
bool columnar_finish(ColumnarWriter *writer);
