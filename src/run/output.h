// A run's results on their way to the sink, with a header wherever the fields change.
#pragma once

#include "io/bytes/sink.h"
#include "io/writer.h"

typedef struct {
    Sink *sink;
    Format format;
    unsigned fields; // of the last header
} Output;

// Writes the header that `fields` call for, unless they are 0 or those of the last header.
void output_start_table(Output *output, unsigned fields);
