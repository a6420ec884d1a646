#include "logic/chains/chains.h"

#include <string.h>

#include "logic/chains/proof.h"

struct Chains {
    const uint16_t *solution;
    bool has_graph, is_graph_new; // of this puzzle; and made from the present grid
    Problem problem;
    ChainSearch searches[DEEPEST_NESTING];
    Proof proof;
};

// Most of this memory is never touched, so only what needs a start value gets one.
Chains *chains_new(void) {
    Chains *chains = malloc(sizeof *chains);
    if (!chains) return NULL;
    chains->proof = (Proof){0};
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        ChainSearch *search = &chains->searches[depth];
        search->problem = &chains->problem;
        search->inner = depth + 1 < DEEPEST_NESTING ? search + 1 : NULL;
        search->is_outermost = !depth;
        search->branch_memory = search->lemmas = (Scratch){0};
        for (int links = 0; links < LINK_KINDS; links++) search->links.by_links[links].sets = (Scratch){0};
        memset(search->identities, 0, sizeof search->identities);
        search->identity_salt = 0;
        search->next_start = 0;
    }
    return chains;
}

void chains_free(Chains *chains) {
    if (!chains) return;
    for (ChainSearch *search = chains->searches; search; search = search->inner) {
        free(search->branch_memory.data);
        free(search->lemmas.data);
        for (int links = 0; links < LINK_KINDS; links++) free(search->links.by_links[links].sets.data);
    }
    proof_free(&chains->proof);
    free(chains);
}

bool chains_lack_memory(const Chains *chains) {
    bool has_failed = proof_lacks_memory(&chains->proof);
    for (const ChainSearch *search = chains->searches; search; search = search->inner) {
        has_failed |= search->branch_memory.has_failed || search->lemmas.has_failed;
        for (int links = 0; links < LINK_KINDS; links++) has_failed |= search->links.by_links[links].sets.has_failed;
    }
    return has_failed;
}

void chains_start_puzzle(Chains *chains, const uint16_t solution[CELLS], ChainLimits limits) {
    chains->solution = solution;
    chains->has_graph = false;
    chains->problem.should_stop = limits.should_stop;
    chains->problem.context = limits.context;
    chains->problem.most_work = limits.most_work;
    chains->problem.work = 0;
    chains->problem.has_stopped = chains->problem.is_unstoppable = false;
    chains->searches->next_start = 0;
}

static void start_position(Chains *chains, const CandidateGrid *grid) {
    LinkGraph *graph = &chains->problem.graph;
    graph_start(graph, grid);
    chains->has_graph = chains->is_graph_new = true;
    chains->searches->position = graph->start;
    memset(chains->problem.solution, 0, sizeof chains->problem.solution);
    for (int cell = 0; cell < CELLS; cell++)
        if (grid->candidates[cell])
            set_add(chains->problem.solution, graph->members[cell][__builtin_ctz(chains->solution[cell])]);
}

// Making the graph costs as much as a search for short chains, so an earlier grid's serves the quicker searches.
static void prepare_position(Chains *chains, const CandidateGrid *grid, ChainFamily family, bool will_be_read) {
    if (family == ALTERNATING_CHAINS) {
        chains->is_graph_new = false;
        if (will_be_read || !chains->has_graph ||
            !graph_narrow(&chains->problem.graph, grid, &chains->searches->position))
            start_position(chains, grid);
    } else if (family >= DYNAMIC_CHAINS && !chains->is_graph_new) start_position(chains, grid);
}

static lanedoku_technique technique_for(ChainFamily family, Shape shape) {
    if (is_dynamic(family)) return technique_with(family)->id;
    switch (shape) {
    case X_LOOP: return LANEDOKU_TECHNIQUE_X_CYCLE;
    case X_CHAIN: return LANEDOKU_TECHNIQUE_FORCING_X_CHAIN;
    case Y_LOOP: return LANEDOKU_TECHNIQUE_Y_CYCLE;
    case XY_LOOP: return LANEDOKU_TECHNIQUE_XY_CYCLE;
    case CELL_CASES: return LANEDOKU_TECHNIQUE_CELL_CHAINS;
    case HOUSE_CASES: return LANEDOKU_TECHNIQUE_REGION_CHAINS;
    default: return LANEDOKU_TECHNIQUE_FORCING_CHAIN;
    }
}

bool find_chains(Chains *chains, const CandidateGrid *grid, ChainFamily family, int enough, Step *step) {
    ChainSearch *search = chains->searches;
    const LinkGraph *graph = &chains->problem.graph;
    const Findings *findings = &search->findings;
    prepare_position(chains, grid, family, step->reason);
    // Only nested chains are too slow for a reader to get the very easiest.
    bool is_nested = family >= WITH_CHAINS;
    if (is_nested && chains->problem.has_stopped) return false;
    search_position(search, family, step->reason && !is_nested ? 0 : enough);
    if (!findings->count || (is_nested && chains->problem.has_stopped)) return false;
    const Argument *easiest = &findings->against[findings->removed[0]];
    step_begin(step, technique_for(family, easiest->shape), easiest->rating);
    if (step->reason) return prove(&chains->proof, search, easiest, step);
    for (int i = 0; i < findings->count; i++)
        step->removed[cell_of(graph, findings->removed[i])] |= (uint16_t)digit_mask_of(graph, findings->removed[i]);
    step->removes_any = true;
    return true;
}
