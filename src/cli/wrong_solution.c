#include "cli/wrong_solution.h"

#include "io/symbols.h"
#include "rules/variant.h"

void describe_fault(Buffer *out, const Records *records, size_t index, Fault fault) {
    const Variant *variant = records_variant(records, index);
    const lanedoku_geometry *geometry = variant ? geometry_to_spell(variant->size, true) : records->geometry;
    if (fault.fit == LANEDOKU_FIT_CLASHES) {
        buffer_print(out, "r%dc%d and r%dc%d are both ", GEOMETRY_CELL_NAME(geometry, fault.cells[0]),
                     GEOMETRY_CELL_NAME(geometry, fault.cells[1]));
        write_symbol(out, records_symbols(records, index), fault.value);
    } else if (fault.fit == LANEDOKU_FIT_CHANGES_CLUE) {
        buffer_add_text(out, "it has ");
        write_symbol(out, records_symbols(records, index), fault.value);
        buffer_print(out, " at r%dc%d, which the puzzle does not allow", GEOMETRY_CELL_NAME(geometry, fault.cells[0]));
    } else if (fault.fit == LANEDOKU_FIT_BREAKS_RULE) {
        uint8_t grid[MOST_CELLS];
        char breach[BREACH_SIZE];
        records_solution_values(records, index, grid);
        find_breach(variant, grid, breach);
        buffer_print(out, "it breaks the rule %s", breach);
    } else if (fault.fit == LANEDOKU_FIT_INCOMPLETE)
        buffer_print(out, "r%dc%d is blank", GEOMETRY_CELL_NAME(geometry, fault.cells[0]));
    else if (records_solution_state(records, index) == SOLUTION_UNREADABLE)
        buffer_print(out, "it is not a grid of %d cells", geometry->cells);
    else buffer_add_text(out, "it is missing");
}
