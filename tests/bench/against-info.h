#pragma once

/* The whole of a benchmark that times @command against `info`, on generated saves of three sizes,
 * or on any saves given as arguments. */
int bench_against_info (const char *command, int argc, char **argv);
