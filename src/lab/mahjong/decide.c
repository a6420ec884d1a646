// Taking tiles away never blocks another. So once each face's four tiles are split into pairs, any order of play does
// as well as any other, and only those splits need a search: three for each face.
//
// The pruning is de Bondt's (arXiv 1203.6559). A scan plays the faces that are not yet split under a looser rule: after
// their first pair, the other two tiles may go one at a time. If even that gets stuck, no splits can win. Here a scan
// takes such a liberty only when it must, and the search then splits one of those faces: the one that has failed most.
#include "lab/mahjong/mahjong.h"

enum { UNSPLIT = 0, FIRST_RESTART_SCANS = 64 };

// A split of 1 to 3 pairs member m of a face with member m ^ split.
typedef struct {
    int size;
    uint16_t members[4];
    int split;
    uint64_t failures;
} Face;

typedef struct {
    const Layout *layout;
    Deal *deal;
    Tableau start;
    int tiles;
    Face faces[MOST_FACES + 1];
    uint64_t scans, most_scans;
} SplitSearch;

typedef struct {
    Tableau tableau;
    uint16_t waiting[MOST_TILES], unpaired[MOST_TILES]; // free tiles not yet looked at; those that could go alone
    int waiting_count, unpaired_tile_count;
    uint8_t first_split[MOST_FACES + 1]; // by which the face's first pair went
} Scan;

static void take(SplitSearch *search, Scan *scan, int tile) {
    const Layout *layout = search->layout;
    scan->tableau.is_present[tile] = false;
    search->deal->line[search->deal->line_size++] = (uint16_t)tile;
    for (const Link *block = layout->blocks + layout->first_block[tile];
         block < layout->blocks + layout->first_block[tile + 1]; block++) {
        bool was_free = is_free(&scan->tableau, block->tile);
        scan->tableau.blockers[block->tile][block->direction]--;
        if (!was_free && is_free(&scan->tableau, block->tile)) scan->waiting[scan->waiting_count++] = block->tile;
    }
}

static int member_index(const Face *face, int tile) {
    int member = 0;
    while (face->members[member] != tile) member++;
    return member;
}

// Takes a free tile with a partner, if it has one. Returns whether it could go alone otherwise.
static bool take_pair(SplitSearch *search, Scan *scan, int tile) {
    int number = search->deal->faces[tile];
    const Face *face = &search->faces[number];
    int member = member_index(face, tile);
    for (int split = 1; split < face->size; split++) {
        if ((face->split && split != face->split) || !is_free(&scan->tableau, face->members[member ^ split])) continue;
        take(search, scan, tile);
        take(search, scan, face->members[member ^ split]);
        scan->first_split[number] = (uint8_t)split;
        // The pair may leave a free tile of its face that was looked at before.
        for (int other = 0; other < face->size && !face->split; other++)
            if (is_free(&scan->tableau, face->members[other]))
                scan->unpaired[scan->unpaired_tile_count++] = face->members[other];
        return false;
    }
    return !face->split && scan->first_split[number];
}

typedef struct {
    bool is_stuck;
    int face, split; // to branch on, and the split that its first pair went by; `face` is 0 for a real win
} Finding;

// Of the tiles that could go alone it takes one whose face has failed least, which keeps liberties harmless.
static int choose_unpaired_tile(const SplitSearch *search, Scan *scan) {
    int best = -1, kept = 0;
    for (int i = 0; i < scan->unpaired_tile_count; i++) {
        int tile = scan->unpaired[i];
        if (!scan->tableau.is_present[tile]) continue;
        scan->unpaired[kept++] = (uint16_t)tile;
        if (best < 0 ||
            search->faces[search->deal->faces[tile]].failures < search->faces[search->deal->faces[best]].failures)
            best = tile;
    }
    scan->unpaired_tile_count = kept;
    return best;
}

static Finding run_scan(SplitSearch *search) {
    Scan scan;
    Finding finding = {0};
    scan.tableau = search->start;
    scan.waiting_count = scan.unpaired_tile_count = search->deal->line_size = 0;
    memset(scan.first_split, 0, sizeof scan.first_split);
    for (int tile = 0; tile < search->layout->count; tile++)
        if (is_free(&scan.tableau, tile)) scan.waiting[scan.waiting_count++] = (uint16_t)tile;
    for (int next = 0;;) {
        for (; next < scan.waiting_count; next++)
            if (scan.tableau.is_present[scan.waiting[next]] && take_pair(search, &scan, scan.waiting[next]))
                scan.unpaired[scan.unpaired_tile_count++] = scan.waiting[next];
        int unpaired_tile = choose_unpaired_tile(search, &scan);
        if (unpaired_tile < 0) break;
        int number = search->deal->faces[unpaired_tile];
        if (!finding.face || search->faces[number].failures > search->faces[finding.face].failures) {
            finding.face = number;
            finding.split = scan.first_split[number];
        }
        take(search, &scan, unpaired_tile);
    }
    finding.is_stuck = search->deal->line_size < search->tiles;
    return finding;
}

static Winnability split_faces(SplitSearch *search, Face *last_split) {
    if (search->scans++ >= search->most_scans) return UNDECIDED;
    Finding finding = run_scan(search);
    if (finding.is_stuck && last_split) last_split->failures++;
    if (finding.is_stuck || !finding.face) return finding.is_stuck ? DEAD : WINNABLE;
    Face *face = &search->faces[finding.face];
    Winnability result = DEAD;
    for (int i = 0; i < 3 && result == DEAD; i++) {
        face->split = 1 + (finding.split - 1 + i) % 3;
        result = split_faces(search, face);
    }
    face->split = UNSPLIT;
    return result;
}

// It starts again with growing limits, so that the faces that have failed come to be split first.
Winnability decide_deal(const Layout *layout, Deal *deal, uint64_t budget) {
    SplitSearch search = {.layout = layout, .deal = deal};
    tableau_start(&search.start, layout, deal);
    for (int tile = 0; tile < layout->count; tile++) {
        Face *face = &search.faces[deal->faces[tile]];
        if (deal->faces[tile]) {
            face->members[face->size++] = (uint16_t)tile;
            face->split = face->size == 2;
            search.tiles++;
        }
    }
    Winnability result = UNDECIDED;
    for (uint64_t restart_scans = FIRST_RESTART_SCANS; result == UNDECIDED && search.most_scans < budget;
         restart_scans += restart_scans / 2) {
        search.scans = search.most_scans;
        search.most_scans += restart_scans < budget - search.most_scans ? restart_scans : budget - search.most_scans;
        result = split_faces(&search, NULL);
    }
    return result;
}
