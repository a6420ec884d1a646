#include "engine/bands/tables.h"

// A band and a stack are both chutes. This is the kth box of one.
static int box_in_chute(int direction, int chute, int k) {
    return direction == BY_ROWS ? 3 * chute + k : 3 * k + chute;
}

void tables_init(Tables *tables) { memset(tables->by_code, 0, sizeof tables->by_code); }

// ---- Step 1: fillings and triples

typedef struct {
    Tables *tables;
    BoxFillings *box;
    uint16_t candidates[9];
    uint8_t order[9]; // the places, fewest candidates first
} Filler;

// A filling so far, by rows and by columns.
typedef struct {
    uint32_t lines[2];
    uint16_t codes[2];
} Partial;

static uint16_t number_split(Splits *splits, uint16_t by_code[SPLIT_CODES], uint32_t lines, uint16_t code) {
    if (!by_code[code]) {
        splits->lines[splits->count] = lines;
        splits->codes[splits->count] = code;
        by_code[code] = (uint16_t)++splits->count;
    }
    return by_code[code] - 1;
}

// Returns false if there are too many.
static bool list_fillings(const Filler *filler, int filled, unsigned unused, Partial partial) {
    static const uint16_t powers_of_three[DIGITS] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};
    BoxFillings *box = filler->box;
    if (filled == 9) {
        if (box->count == MOST_FILLINGS) return false;
        for (int direction = 0; direction < 2; direction++)
            box->fillings[box->count][direction] =
                number_split(&box->splits[direction], filler->tables->by_code[direction], partial.lines[direction],
                             partial.codes[direction]);
        box->count++;
        return true;
    }
    int place = filler->order[filled], row = place / 3, col = place % 3;
    EACH_DIGIT (d, filler->candidates[place] & unused) {
        Partial next = {{partial.lines[0] | 1U << (9 * row + d), partial.lines[1] | 1U << (9 * col + d)},
                        {(uint16_t)(partial.codes[0] + row * powers_of_three[d]),
                         (uint16_t)(partial.codes[1] + col * powers_of_three[d])}};
        if (!list_fillings(filler, filled + 1, unused ^ 1U << d, next)) return false;
    }
    return true;
}

static void forget_codes(const Splits *splits, uint16_t by_code[SPLIT_CODES]) {
    for (int i = 0; i < splits->count; i++) by_code[splits->codes[i]] = 0;
}

static bool fill_box(Tables *tables, const uint16_t candidates[CELLS], int index) {
    Filler filler = {.tables = tables, .box = &tables->boxes[index]};
    int ordered = 0;
    for (int place = 0; place < 9; place++) filler.candidates[place] = candidates[box_cell(index, place)];
    for (int count = 0; count <= DIGITS; count++)
        for (int place = 0; place < 9; place++)
            if (count_digits(filler.candidates[place]) == count) filler.order[ordered++] = (uint8_t)place;
    filler.box->count = filler.box->splits[BY_ROWS].count = filler.box->splits[BY_COLUMNS].count = 0;
    bool fits = list_fillings(&filler, 0, ALL_DIGITS, (Partial){0});
    for (int direction = 0; direction < 2; direction++)
        forget_codes(&filler.box->splits[direction], tables->by_code[direction]);
    return fits;
}

// Returns false if there are too many.
static bool list_triples(Tables *tables, int direction, int chute) {
    const Splits *splits[3];
    for (int k = 0; k < 3; k++) splits[k] = &tables->boxes[box_in_chute(direction, chute, k)].splits[direction];
    Triples *triples = &tables->triples[direction][chute];
    uint16_t *by_code = tables->by_code[0];
    int count = 0;
    for (int c = 0; c < splits[2]->count; c++) by_code[splits[2]->codes[c]] = (uint16_t)(c + 1);
    for (int a = 0; a < splits[0]->count && count < MOST_TRIPLES; a++) {
        uint16_t disjoint[SPLITS];
        int found = 0;
        for (int b = 0; b < splits[1]->count; b++) {
            disjoint[found] = (uint16_t)b;
            found += !(splits[0]->lines[a] & splits[1]->lines[b]);
        }
        for (int i = 0; i < found && count < MOST_TRIPLES; i++) {
            // A digit's three lines add up to 3, so the three codes add up to 3 * 111111111 in ternary.
            uint16_t c = by_code[3 * (SPLIT_CODES / 2) - splits[0]->codes[a] - splits[1]->codes[disjoint[i]]];
            memcpy(triples->splits[count], (uint16_t[]){(uint16_t)a, disjoint[i], (uint16_t)(c - 1)},
                   sizeof triples->splits[0]);
            count += c != 0;
        }
    }
    forget_codes(splits[2], by_code);
    triples->count = count;
    return count < MOST_TRIPLES;
}

// ---- Step 2: the ways to fill each band

static int column_splits(const Tables *tables, int box) { return tables->boxes[box].splits[BY_COLUMNS].count; }
static int plane_size(const Tables *tables, int band) {
    return column_splits(tables, 3 * band) * column_splits(tables, 3 * band + 1);
}

static void sort_by_row_split(BoxFillings *box) {
    uint16_t *starts = box->starts;
    int splits = box->splits[BY_ROWS].count;
    memset(starts, 0, (size_t)(splits + 1) * sizeof *starts);
    for (int i = 0; i < box->count; i++) starts[box->fillings[i][BY_ROWS]]++;
    for (int split = 1; split <= splits; split++) starts[split] += starts[split - 1];
    for (int i = 0; i < box->count; i++)
        box->columns[--starts[box->fillings[i][BY_ROWS]]] = box->fillings[i][BY_COLUMNS];
}

static uint64_t count_band_fillings(const Tables *tables, int band) {
    const Triples *triples = &tables->triples[BY_ROWS][band];
    uint64_t total = 0;
    for (int t = 0; t < triples->count; t++) {
        uint64_t ways = 1;
        for (int k = 0; k < 3; k++) {
            const uint16_t *start = &tables->boxes[3 * band + k].starts[triples->splits[t][k]];
            ways *= (uint64_t)(start[1] - start[0]);
        }
        total += ways;
    }
    return total;
}

// No entry passes 1,728, the most ways to fill a band whose columns' digits are given.
static void tabulate_band(Tables *tables, int band) {
    const Triples *triples = &tables->triples[BY_ROWS][band];
    const BoxFillings *boxes = &tables->boxes[3 * band];
    size_t plane = (size_t)plane_size(tables, band), row = (size_t)column_splits(tables, 3 * band + 1);
    uint16_t *ways = memset(tables->ways[band], 0, plane * (size_t)column_splits(tables, 3 * band + 2) * sizeof *ways);
    for (int t = 0; t < triples->count; t++) {
        const uint16_t *from[3], *to[3];
        for (int k = 0; k < 3; k++) {
            from[k] = boxes[k].columns + boxes[k].starts[triples->splits[t][k]];
            to[k] = boxes[k].columns + boxes[k].starts[triples->splits[t][k] + 1];
        }
        for (const uint16_t *third = from[2]; third < to[2]; third++)
            for (const uint16_t *first = from[0]; first < to[0]; first++) {
                uint16_t *entries = ways + *third * plane + *first * row;
                for (const uint16_t *second = from[1]; second < to[1]; second++) entries[*second]++;
            }
    }
}

// ---- Step 3: the sum of products

#define LARGEST_EXACT_FLOAT 0x1p24F

static void gather_strip(Tables *tables, int band, int first) {
    const Triples *last = &tables->triples[BY_COLUMNS][2];
    const uint16_t *ways[STRIP];
    int size = plane_size(tables, band);
    // Past the last triple a strip repeats it, and multiply_strip leaves that out.
    for (int i = 0; i < STRIP; i++)
        ways[i] = tables->ways[band] + size * last->splits[first + i < last->count ? first + i : last->count - 1][band];
    for (int entry = 0; entry < size; entry++)
#pragma GCC unroll 4
        for (int i = 0; i < STRIP; i += 4)
            tables->planes[band][entry].fours[i / 4] =
                (FourFloats){ways[i][entry], ways[i + 1][entry], ways[i + 2][entry], ways[i + 3][entry]};
}

static uint64_t multiply_exactly(const Triples *second, const Strip *const rows[3], int i) {
    uint64_t sum = 0;
    for (int u = 0; u < second->count; u++) {
        uint64_t product = 1;
        for (int band = 0; band < 3; band++)
            product *= (uint64_t)rows[band][second->splits[u][band]].fours[i / 4][i % 4];
        sum += product;
    }
    return sum;
}

// No term is negative, so a sum of floats that ends below 2^24 was exact all along. Nearly all do.
static uint64_t multiply_strip(const Tables *tables, int width) {
    const Triples *first = &tables->triples[BY_COLUMNS][0], *second = &tables->triples[BY_COLUMNS][1];
    uint64_t total = 0;
    for (int t = 0; t < first->count; t++) {
        const Strip *rows[3];
        for (int band = 0; band < 3; band++)
            rows[band] = tables->planes[band] + first->splits[t][band] * column_splits(tables, 3 * band + 1);
        FourFloats sums[STRIP / 4] = {0};
        for (int u = 0; u < second->count; u++) {
            const uint16_t *splits = second->splits[u];
#pragma GCC unroll 4
            for (int i = 0; i < STRIP / 4; i++)
                sums[i] += rows[0][splits[0]].fours[i] * rows[1][splits[1]].fours[i] * rows[2][splits[2]].fours[i];
        }
        for (int i = 0; i < width; i++) {
            float sum = sums[i / 4][i % 4];
            total += sum < LARGEST_EXACT_FLOAT ? (uint32_t)sum : multiply_exactly(second, rows, i);
        }
    }
    return total;
}

// ---- The three steps together

// Returns UINT64_MAX if the tables are too small. The weights were measured on Zen 3.
static uint64_t estimate_nanoseconds(const Tables *tables) {
    const Triples *stacks = tables->triples[BY_COLUMNS];
    uint64_t cost = (uint64_t)stacks[0].count * (uint64_t)stacks[1].count * (uint64_t)stacks[2].count / 8;
    for (int band = 0; band < 3; band++) {
        int64_t plane = plane_size(tables, band);
        if (plane > MOST_PLANE_ENTRIES || plane * column_splits(tables, 3 * band + 2) > MOST_TABLE_ENTRIES)
            return UINT64_MAX;
        cost += 3 * count_band_fillings(tables, band) + (uint64_t)(plane * stacks[2].count);
    }
    return cost;
}

static int find_largest_box(const Tables *tables) {
    int largest = 0;
    for (int box = 1; box < BOXES; box++)
        if (tables->boxes[box].count > tables->boxes[largest].count) largest = box;
    return largest;
}

TableCount tables_count(Tables *tables, const uint16_t candidates[CELLS], uint64_t most_nanoseconds) {
    const TableCount none = {.is_counted = true};
    bool fits = true;
    for (int box = 0; box < BOXES; box++) {
        fits &= fill_box(tables, candidates, box);
        if (!tables->boxes[box].count) return none;
    }
    for (int chute = 0; chute < 2 * 3 && fits; chute++) {
        fits = list_triples(tables, chute / 3, chute % 3);
        if (!tables->triples[chute / 3][chute % 3].count) return none;
    }
    for (int box = 0; box < BOXES && fits; box++) sort_by_row_split(&tables->boxes[box]);
    if (!fits || estimate_nanoseconds(tables) > most_nanoseconds)
        return (TableCount){.largest_box = find_largest_box(tables)};

    uint64_t solutions = 0;
    int triples = tables->triples[BY_COLUMNS][2].count;
    for (int band = 0; band < 3; band++) tabulate_band(tables, band);
    for (int first = 0; first < triples; first += STRIP) {
        for (int band = 0; band < 3; band++) gather_strip(tables, band, first);
        solutions += multiply_strip(tables, triples - first < STRIP ? triples - first : STRIP);
    }
    return (TableCount){.is_counted = true, .solutions = solutions};
}
