#include "batch/options.h"

#include <stdlib.h>

#include "platform/fork.h"
#include "platform/threads.h"

const lanedoku_options *options_or_defaults(const lanedoku_options *options) {
    static const lanedoku_options defaults;
    return options ? options : &defaults;
}

const Kernel *options_kernel(const lanedoku_options *options) {
    return options->kernel ? options->kernel : kernel_at(0);
}

int options_threads(const lanedoku_options *options) {
    return !HAS_OPENMP || is_forked_child() ? 1 : options->threads ? options->threads : usual_threads();
}

const char *lanedoku_version(void) { return LANEDOKU_VERSION; }

const char *lanedoku_status_message(lanedoku_status status) {
    switch (status) {
    case LANEDOKU_OK: return "success";
    case LANEDOKU_ERROR_ARGUMENT: return "invalid argument";
    case LANEDOKU_ERROR_MEMORY: return "out of memory";
    case LANEDOKU_ERROR_UNSUPPORTED: return "this CPU cannot run that kernel";
    case LANEDOKU_ERROR_CANCELLED: return "cancelled";
    case LANEDOKU_ERROR_TIME_LIMIT: return "the time limit ran out";
    }
    return "unknown status";
}

lanedoku_options *lanedoku_options_new(void) { return calloc(1, sizeof(lanedoku_options)); }
void lanedoku_options_free(lanedoku_options *options) { free(options); }

lanedoku_status lanedoku_options_set_threads(lanedoku_options *options, int threads) {
    if (!options || threads < 0) return LANEDOKU_ERROR_ARGUMENT;
    options->threads = threads;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_kernel(lanedoku_options *options, const char *name) {
    return options ? kernel_find(name ? name : "auto", &options->kernel) : LANEDOKU_ERROR_ARGUMENT;
}

lanedoku_status lanedoku_options_set_engine(lanedoku_options *options, lanedoku_engine engine) {
    if (!options || (unsigned)engine > LANEDOKU_ENGINE_MASKS) return LANEDOKU_ERROR_ARGUMENT;
    options->engine = engine;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_first_only(lanedoku_options *options, int first_only) {
    if (!options) return LANEDOKU_ERROR_ARGUMENT;
    options->first_only = first_only;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_max_guesses(lanedoku_options *options, uint64_t max_guesses) {
    if (!options) return LANEDOKU_ERROR_ARGUMENT;
    options->max_guesses = max_guesses;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_progress(lanedoku_options *options, lanedoku_progress progress, void *context) {
    if (!options) return LANEDOKU_ERROR_ARGUMENT;
    options->progress = progress;
    options->progress_context = context;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_rating_limit(lanedoku_options *options, int limit) {
    if (!options || limit < 0 || limit > LANEDOKU_RATING_BEYOND) return LANEDOKU_ERROR_ARGUMENT;
    options->has_rating_limit = true;
    options->rating_limit = limit;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_options_set_time_limit(lanedoku_options *options, double seconds) {
    if (!options || !(seconds >= 0)) return LANEDOKU_ERROR_ARGUMENT;
    options->time_limit = seconds;
    return LANEDOKU_OK;
}
