#include "cli/commands.h"
#include "io/fail.h"
#include "io/sink.h"
#include "run/machine.h"

static void add_list(Buffer *text, const char *(*name_at)(size_t), bool as_json) {
    for (size_t i = 0; name_at(i); i++)
        buffer_print(text, as_json ? "%s\"%s\"" : "%s%s", !i ? "" : as_json ? "," : " ", name_at(i));
    if (!as_json && !name_at(0)) buffer_add_text(text, "none");
}

static int run(const Settings *settings) {
    const Kernel *kernel = options_kernel(&settings->engine);
    int threads = options_threads(&settings->engine);
    bool as_json = IS_GIVEN(settings, JSON);
    Buffer text = {0};
    if (as_json) {
        buffer_print(&text, "{\"version\":\"%s\",\"cpu\":", lanedoku_version());
        buffer_add_json(&text, machine_cpu());
        buffer_add_text(&text, ",\"compiler\":");
        buffer_add_json(&text, machine_compiler());
        buffer_print(&text, ",\"threads\":%d,\"kernel\":\"%s\",\"lanes\":%zu,\"kernels\":[", threads, kernel->name,
                     kernel->lane_count);
    } else
        buffer_print(&text,
                     "version   %s\ncpu       %s\ncompiler  %s\nthreads   %d\nkernel    %s (%zu lanes)\nkernels   ",
                     lanedoku_version(), machine_cpu(), machine_compiler(), threads, kernel->name, kernel->lane_count);
    add_list(&text, lanedoku_kernel_name, as_json);
    buffer_add_text(&text, as_json ? "],\"features\":[" : "\nfeatures  ");
    add_list(&text, machine_feature, as_json);
    buffer_add_text(&text, as_json ? "]}\n" : "\n");
    sink_save(TEXT_OF(settings, OUTPUT), buffer_span(&text));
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
    .options = TAKES(JSON) | TAKES(KERNEL) | TAKES(THREADS) | TAKES(OUTPUT),
    .run = run};
