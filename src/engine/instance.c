// The build compiles this file once for each kernel, with its flags. KERNEL is its name in C, and KERNEL_NAME the name
// that users know.
#include "engine/engines.h"

#include "engine/census_add.h"
#include "engine/general/search.h"
#include "engine/lanes/trials.h"
#include "engine/simd/needs.h"

_Static_assert(sizeof(DepthFirstSearch) <= sizeof(MasksState),
               "the masks engine must fit the state that callers give it");
_Static_assert(sizeof(Trials) <= sizeof(Lanes), "trials borrow the state of the lanes engine");

#define KERNEL_CALLED(text)                                                                                            \
    {                                                                                                                  \
        .name = (text), .needs = KERNEL_NEEDS, .lane_count = LANES,                                                    \
        .lanes = {STATE_SIZE(Lanes), start_lanes, advance_lanes, share_lanes, NULL},                                   \
        .columns = {STATE_SIZE(Columns), start_columns, advance_columns, share_columns, hand_over_columns},            \
        .masks = {sizeof(MasksState), start_masks, advance_masks, share_masks, hand_over_masks},                       \
        .general = {STATE_SIZE(General), start_general, advance_general, share_general, NULL},                         \
        .diagrams = &OF_KERNEL(diagrams_, ), .refute = refute_by_singles, .deduce_in_masks = deduce_in_masks,          \
        .census_add = census_add                                                                                       \
    }

extern const Engine OF_KERNEL(diagrams_, );

const Kernel OF_KERNEL(kernel_, ) = KERNEL_CALLED(KERNEL_NAME);
#ifdef __AVX512F__
const Kernel OF_KERNEL(kernel_, _default) = KERNEL_CALLED("avx512");
#endif
