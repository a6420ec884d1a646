#include "run/output.h"

void output_start_table(Output *output, unsigned fields) {
    if (!fields || fields == output->fields) return;
    Buffer header = {0};
    write_header(&header, output->format, fields);
    sink_write(output->sink, buffer_span(&header));
    buffer_free(&header);
    output->fields = fields;
}
