#include "text/decode.h"
#include "text/markup.h"

static int split_labels(Span text, bool by_words, Span labels[MOST_CELLS]) {
    int count = 0;
    for (Span line; next_line(&text, false, &line);) {
        if (is_rule(trimmed(line))) continue;
        for (Span word; next_word(&line, " \t,;|!/[](){}\"'", &word);)
            for (const char *c = word.start; c < word.end; c = by_words ? word.end : c + 1, count++)
                if (count < MOST_CELLS) labels[count] = (Span){c, by_words ? word.end : c + 1};
    }
    return count;
}

int list_labels(Span text, int cells, Span labels[MOST_CELLS]) {
    int count = split_labels(text, true, labels);
    return count == cells ? count : split_labels(text, false, labels);
}

FoundKind decode_regions(int size, Span text, Found *found) {
    Span labels[MOST_CELLS], names[LARGEST_SIZE];
    int cells = size * size, count = list_labels(text, cells, labels), name_count = 0, cell_count;
    if (count != cells)
        return found_damage(found, "the map of regions has %d cells, where a %dx%d grid has %d", count, size, size,
                            cells);
    for (int cell = 0; cell < cells; cell++) {
        Span label = labels[cell];
        int name = 0;
        while (name < name_count && !spans_are_equal(names[name], label)) name++;
        if (name == size)
            return found_damage(found, "the map has more than %d regions; one too many is '%.*s', at r%dc%d", size,
                                (int)span_size(label), label.start, cell / size + 1, cell % size + 1);
        if (name == name_count) names[name_count++] = label;
        found->values[cell] = (uint8_t)(name + 1);
    }
    int bad = find_bad_region(size, found->values, &cell_count);
    if (!bad) return found->kind = FOUND_MAP;
    return found_damage(found, "region '%.*s' has %d cells, not %d", (int)span_size(names[bad - 1]),
                        names[bad - 1].start, cell_count, size);
}
