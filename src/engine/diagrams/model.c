#include "engine/diagrams/model.h"

#include <assert.h>
#include <string.h>

// A longer one costs more to build and to walk than it saves.
enum { LONGEST_QUICK_DIAGRAM = 4, LONGEST_DERIVED_DIAGRAM = 5 };
// A balance is faster than a diagram, but does not know which digits differ.
enum { SHORTEST_BALANCE = 3 };
_Static_assert((int)LONGEST_DERIVED_DIAGRAM <= LONGEST_BALANCE, "its sums must fit in a word");

void model_start(Model *model) {
    model->geometry = NULL;
    subset_tables_init(&model->subsets);
    store_clear(&model->store);
}

// ---- Houses and peers

static void make_distinct(CellSet *peers, CellSet set, const uint8_t *cells, int count) {
    for (int i = 0; i < count; i++) peers[cells[i]] = set_either(peers[cells[i]], set);
    for (int i = 0; i < count; i++) peers[cells[i]].words[cells[i] / 64] &= ~(1ULL << cells[i] % 64);
}

static void add_house(Model *model, CellSet set, const uint8_t *cells, int count) {
    if (model->house_count == MODEL_HOUSES) return;
    for (int i = 0; i < count; i++) model->houses_of[cells[i]] |= 1ULL << model->house_count;
    model->houses[model->house_count++] = set;
}

static void find_house_peers(Model *model, const lanedoku_geometry *geometry) {
    model->geometry = geometry;
    for (int cell = 0; cell < geometry->cells; cell++)
        model->house_peers[cell] = set_of(geometry->links[cell].rivals, geometry->links[cell].rival_count);
    for (int house = 0; house < geometry->house_count; house++) {
        const uint8_t *cells = geometry->houses[house];
        make_distinct(model->house_peers, set_of(cells, geometry->size), cells, geometry->size);
    }
}

static void load_geometry(Model *model) {
    if (!model->geometry || !variant_has_geometry(model->variant, model->geometry))
        find_house_peers(model, variant_geometry(model->variant, &model->own_geometry));
    memcpy(model->peers, model->house_peers, (size_t)model->cells * sizeof *model->peers);
    memset(model->houses_of, 0, (size_t)model->cells * sizeof *model->houses_of);
    model->house_count = 0;
    for (int house = 0; house < model->geometry->house_count; house++) {
        const uint8_t *cells = model->geometry->houses[house];
        add_house(model, set_of(cells, model->size), cells, model->size);
    }
}

static void load_distinct(Model *model, const Rule *rule) {
    CellSet set = set_of(rule->cells, rule->count);
    make_distinct(model->peers, set, rule->cells, rule->count);
    if (set_size(set) == model->size) add_house(model, set, rule->cells, rule->count);
    model->is_impossible |= set_size(set) > model->size;
}

// ---- Parts

// Returns whether there is any run. A diagram that knows which digits differ removes far more.
static bool find_runs(const Model *model, Form *form, const uint8_t *cells) {
    CellSet common = {{0}};
    bool has_run = false;
    for (int i = 0; i < form->count; i++) {
        has_run |= form->places[i].is_in_run = set_has(&common, cells[i]);
        common = form->places[i].is_in_run ? set_both(common, model->peers[cells[i]]) : model->peers[cells[i]];
    }
    return has_run;
}

static bool is_one_run(const Form *form) {
    for (int i = 1; i < form->count; i++)
        if (!form->places[i].is_in_run) return false;
    return true;
}

static bool has_subsets(const Model *model, const Form *form) {
    return (form->step == step_sum || form->step == step_partial_sums) && model->size <= SUBSET_DIGITS &&
           form->count <= model->size && form->numbers[0] >= 0 && is_one_run(form);
}

static const Layer *add_layers(Model *model, const Form *form) {
    Layer *layers = model->layers + model->listed_count;
    for (int i = 0; i < form->count; i++) {
        int sum = i == form->count - 1 ? form->numbers[0] : form->places[i].mark ? form->places[i].mark : -1;
        subsets_with(&model->subsets, i + 1, sum, &layers[i]);
    }
    return layers;
}

static void list_part(Model *model, Part part, const Form *form, const uint8_t *cells) {
    part.count = (uint16_t)form->count;
    part.set = set_of(cells, form->count);
    part.cells = memcpy(model->listed + model->listed_count, cells, part.count);
    model->listed_count += form->count;
    part.has_repeats = set_size(part.set) < form->count;
    part.is_house = form->count == model->size && is_one_run(form);
    model->unsorted[model->part_count++] = part;
}

// The places with a mark come last, and are taken away.
static void add_balance(Model *model, const Form *form, const uint8_t *cells) {
    assert(form->step != step_partial_sums);
    int added = 0;
    while (added < form->count && !form->places[added].mark) added++;
    int goal = form->numbers[0] - added + SUBSET_DIGITS * (form->count - added);
    if (goal < 0 || goal > (SUBSET_DIGITS - 1) * form->count) model->is_impossible = true;
    else list_part(model, (Part){.goal = 1ULL << goal, .added = (uint16_t)added}, form, cells);
}

// Returns false if the part is optional and its diagram too large.
static bool add_part(Model *model, const Form *form, const uint8_t *cells, bool is_optional) {
    Part part = {0};
    if (has_subsets(model, form)) part.layers = add_layers(model, form);
    else {
        int number = store_find(&model->store, form, is_optional);
        if (number < 0) return false;
        part.number = (uint16_t)number;
        part.diagram = model->store.stored[number].diagram;
        model->is_impossible |= part.diagram.root == NO_NODE;
    }
    list_part(model, part, form, cells);
    return true;
}

static bool add_stated(void *context, const Rule *rule, Form *form, const uint8_t *cells) {
    Model *model = context;
    (void)rule;
    if (!find_runs(model, form, cells) || !add_part(model, form, cells, true)) {
        for (int i = 0; i < form->count; i++) form->places[i].is_in_run = false;
        add_part(model, form, cells, false);
    }
    const Part *part = &model->unsorted[model->part_count - 1];
    if (form->step == step_sum && !part->has_repeats && model->sum_count < MOST_RULES)
        model->sums[model->sum_count++] = (KnownSum){part->set, form->numbers[0]};
    return true;
}

void model_add_derived(Model *model, Form *form, const uint8_t *cells) {
    if (model->derived_count == MOST_DERIVED_PARTS || form->count > 2 * LARGEST_SIZE) return;
    model->derived_count++;
    find_runs(model, form, cells);
    int longest = model->depth == DEPTH_QUICK ? LONGEST_QUICK_DIAGRAM : LONGEST_DERIVED_DIAGRAM;
    bool is_layered = has_subsets(model, form);
    if (!is_layered && form->count > longest) return;
    if (!is_layered && model->size <= SUBSET_DIGITS && form->count >= SHORTEST_BALANCE) add_balance(model, form, cells);
    else add_part(model, form, cells, true);
}

static int cost_of(const Part *part) {
    return 31 - __builtin_clz(part->layers ? 4U * part->count
                              : part->goal ? 16U * part->count
                                           : part->diagram.node_count);
}

static void sort_parts(Model *model) {
    int starts[18] = {0};
    for (int i = 0; i < model->part_count; i++) starts[cost_of(&model->unsorted[i]) + 1]++;
    for (int cost = 1; cost < 18; cost++) starts[cost] += starts[cost - 1];
    for (int i = 0; i < model->part_count; i++)
        model->parts[starts[cost_of(&model->unsorted[i])]++] = model->unsorted[i];
}

static void add_watchers(Model *model) {
    model->part_words = model->part_count / 64 + 1;
    memset(model->watchers, 0, (size_t)model->cells * (size_t)model->part_words * sizeof *model->watchers);
    for (int i = 0; i < model->part_count; i++)
        for (int place = 0; place < model->parts[i].count; place++)
            model->watchers[model->parts[i].cells[place] * model->part_words + i / 64] |= 1ULL << i % 64;
}

static int count_summed_cells(const Model *model) {
    CellSet summed = {{0}};
    for (int i = 0; i < model->sum_count; i++) summed = set_either(summed, model->sums[i].cells);
    return set_size(summed);
}

bool model_load(Model *model, const Variant *variant, Depth depth) {
    bool is_crowded = store_is_crowded(&model->store);
    if (is_crowded) store_clear(&model->store);
    model->variant = variant;
    model->depth = depth;
    model->size = variant->size;
    model->cells = variant_cells(variant);
    model->is_impossible = false;
    model->part_count = model->derived_count = model->listed_count = model->sum_count = 0;
    load_geometry(model);
    EACH_RULE (rule, variant)
        if (kind_of(rule)->is_distinct) load_distinct(model, rule);
    visit_parts(variant, add_stated, model);
    model->is_mostly_sums = 2 * count_summed_cells(model) > model->cells;
    if (model->sum_count && !model->is_impossible) derive_sums(model, depth);
    sort_parts(model);
    add_watchers(model);
    return is_crowded;
}
