// The build compiles this file once for each instruction set, with that set's flags and KERNEL as its name.
#include "engine/engines.h"

#include "engine/lanes/deduce.h"
#include "engine/lanes/trials.h"

#define QUOTED(name) #name
#define NAME_OF(kernel) QUOTED(kernel)
#define JOINED(a, b) a##b
#define SYMBOL_OF(kernel) JOINED(kernel_, kernel)

_Static_assert(sizeof(Descent) <= sizeof(MasksState), "the masks engine must fit the state that callers give it");

const Kernel SYMBOL_OF(KERNEL) = {
    .name = NAME_OF(KERNEL),
    .lane_count = LANES,
    .lanes = {STATE_SIZE(Lanes), start_lanes, advance_lanes, share_lanes, NULL},
    .masks = {sizeof(MasksState), start_masks, advance_masks, share_masks, hand_over_masks},
    .refute = refute_by_singles,
    .deduce_in_lanes = deduce_in_lanes,
    .deduce_in_masks = deduce_in_masks,
};
