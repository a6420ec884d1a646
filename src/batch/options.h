// This is what stands behind the public lanedoku_options. Code in the project may fill one in directly.
#pragma once

#include "engine/kernel.h"

#define PROGRESS_SECONDS 0.05

struct lanedoku_options {
    int threads;
    const Kernel *kernel; // NULL for the default
    lanedoku_engine engine;
    bool first_only;
    uint64_t max_guesses;
    lanedoku_progress progress;
    void *progress_context;
    bool has_rating_limit;
    int rating_limit;
    double time_limit;
    unsigned stall_slices; // after how many a search has stalled; 0 for the default, which only tests change
};

const lanedoku_options *options_or_defaults(const lanedoku_options *options);
const Kernel *options_kernel(const lanedoku_options *options);

// How many threads to ask OpenMP for. It may give fewer.
int options_threads(const lanedoku_options *options);
