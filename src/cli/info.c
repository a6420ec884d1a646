#include "cli/commands.h"
#include "io/bytes/sink.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "platform/threads.h"
#include "run/machine.h"

static void add_json_list(Buffer *text, const char *key, const char *(*name_at)(size_t)) {
    json_begin_array(text, key);
    for (size_t i = 0; name_at(i); i++) json_add_string(text, NULL, name_at(i));
    json_end_array(text);
}

static void write_json(Buffer *text, const Kernel *kernel, int threads) {
    json_begin_object(text, NULL);
    json_add_string(text, "version", lanedoku_version());
    json_add_string(text, "cpu", machine_cpu());
    json_add_string(text, "compiler", machine_compiler());
    json_add_count(text, "threads", (uint64_t)threads);
    json_add_bool(text, "openmp", HAS_OPENMP);
    json_add_string(text, "kernel", kernel->name);
    json_add_count(text, "lanes", kernel->lane_count);
    add_json_list(text, "kernels", lanedoku_kernel_name);
    add_json_list(text, "features", machine_feature);
    json_end_line(text);
}

static void add_list(Buffer *text, const char *label, const char *(*name_at)(size_t)) {
    buffer_print(text, "%-9s", label);
    for (size_t i = 0; name_at(i); i++) buffer_print(text, " %s", name_at(i));
    buffer_add_text(text, name_at(0) ? "\n" : " none\n");
}

static void write_table(Buffer *text, const Kernel *kernel, int threads) {
    buffer_print(text, "version   %s\ncpu       %s\ncompiler  %s\nthreads   %d%s\nkernel    %s (%zu lanes)\n",
                 lanedoku_version(), machine_cpu(), machine_compiler(), threads,
                 HAS_OPENMP ? "" : " (built without OpenMP)", kernel->name, kernel->lane_count);
    add_list(text, "kernels", lanedoku_kernel_name);
    add_list(text, "features", machine_feature);
}

static int execute(const Settings *settings) {
    Buffer text = {0};
    (is_given(settings, &OPTION_JSON) ? write_json : write_table)(&text, options_kernel(&settings->engine),
                                                                  options_threads(&settings->engine));
    sink_save(text_of(settings, &OPTION_OUTPUT), buffer_span(&text));
    buffer_free(&text);
    return STATUS_OK;
}

const Command command_info = {
    .name = "info",
    .operands = "",
    .summary = "show the version, the CPU and the kernels that can run on it",
    .details = "Shows the version, the CPU, the kernel in use, all that can run here, and the optional\n"
               "formats built in.\n\n"
               "Examples:\n"
               "  lanedoku info\n"
               "  lanedoku info --json\n",
    .options = OPTIONS(&OPTION_JSON, &OPTION_OUTPUT, &OPTION_THREADS, &OPTION_KERNEL),
    .run = execute};
