#include "bench/against-info.h"

int
main (int argc, char **argv)
{
  return bench_against_info ("sizes", argc, argv);
}
