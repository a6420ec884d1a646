#include "cli/commands.h"

static const Command *const COMMANDS[] = {&command_solve,   &command_count, &command_check,   &command_candidates,
                                          &command_convert, &command_canon, &command_shuffle, &command_minimize,
                                          &command_near,    &command_rate,  &command_explain, NULL};

const Program PROGRAM = {
    .name = "lanedoku-mpi",
    .summary = "Runs lanedoku's commands on records over MPI ranks, with the same output. Rank 0 reads and\n"
               "writes, and -t is the number of threads in each rank. Name the input file: launchers pass on\n"
               "little standard input. Each command's examples run the same with lanedoku-mpi under a launcher.",
    .examples = "  mpiexec -n 2 lanedoku-mpi rate corpora/minimal.txt -o ratings.txt\n",
    .other_commands = "dedupe must see every record, so run it with lanedoku, and split generate with its --shard",
    .commands = COMMANDS};
