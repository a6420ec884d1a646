#include "run/program.h"

int main(int argc, char **argv) { return program_run(&PROGRAM, argc, argv); }
