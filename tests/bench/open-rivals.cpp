/* open-rivals pugixml|simdjson FILE: reads a file into the tree of that parser. */

#include <pugixml.hpp>
#include <simdjson.h>

int
main (int argc, char **argv)
{
  simdjson::dom::parser parser;

  if (argc != 3)
    return 2;
  if (std::string (argv[1]) == "pugixml")
    return pugi::xml_document ().load_file (argv[2]) ? 0 : 1;
  return parser.load (argv[2]).error () ? 1 : 0;
}
