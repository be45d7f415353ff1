/* Every command on an input and on one ten times as large, to show any that grows faster. */

#include <math.h>

#include "inspect/travel/world-writer.h"
#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"
#include "support/traces.h"
#include "support/worlds.h"

#define FACTOR 10

typedef struct _Shape Shape;

/* In a command, each word in capitals stands for the file of that name. */
struct _Shape {
  const char *name;
  guint count; /* Of its items, at the smaller size. */
  void (*write) (const Shape *shape, guint count);
  const char *const *commands;

  /* Of a save: patterns for very many values and for what holds them, and a child to add there. */
  const char *values;
  const char *holders;
  const char *child;

  /* Its text: @item, and then any @item_end, stand once for each number, which replaces a #. */
  const char *head;
  const char *item;
  const char *middle;
  const char *item_end;
  const char *tail;
};

static const char *const save_commands[] = {
  "info IN",
  "ls IN $holders",
  "get IN $values",
  "find IN 1",
  "set IN $values 7 --all -o OUT",
  "diff IN OUT",
  "insert IN $holders $child --all -o OUT",
  "remove IN $values --all -o OUT",
  "diff OUT IN",
  "sizes IN",
  "refs IN",
  "check IN",
  "profile IN",
  "convert IN OUT --to binary",
  "convert OUT BACK --to text",
  "repair CUT -o OUT --from IN",
  NULL,
};

static const char *const world_commands[] = {
  "scenes IN",
  "simulate IN --walk 1000",
  "simulate IN --walk 1000 --policy doors --preload",
  "plan IN --walk 100",
  NULL,
};

static const char *const trace_commands[] = { "profile IN", "profile IN --schedule 2ms", NULL };
static const char *const folder_commands[] = { "info IN", "bake IN OUT", NULL };

/* Takes @text. */
static void
write_whole_and_cut (GString *text)
{
  test_write ("IN", text->str);
  test_write ("CUT", g_string_truncate (text, text->len * 3 / 4)->str);
  g_string_free (text, TRUE);
}

static void
write_creatures (const Shape *shape, guint count)
{
  write_whole_and_cut (
    test_make_save (shape->child[0] == '<' ? SVL_PATHS_XML : SVL_PATHS_POINTER, count, 1));
}

static void
append_numbered (GString *text, const char *item, guint count)
{
  for (guint i = 0; item && i < count; i++)
    for (const char *p = item; *p; p++)
      if (*p == '#')
        g_string_append_printf (text, "%u", i);
      else
        g_string_append_c (text, *p);
}

static void
write_items (const Shape *shape, guint count)
{
  GString *text = g_string_new (shape->head);

  append_numbered (text, shape->item, count);
  g_string_append (text, shape->middle);
  append_numbered (text, shape->item_end, count);
  write_whole_and_cut (g_string_append (text, shape->tail ? shape->tail : ""));
}

static void
write_world (const Shape *shape, guint count)
{
  g_autoptr (SvlWorld) world = test_make_world (count, 1);
  g_autofree char *text = svl_world_to_xml (world);

  test_write ("IN", text);
}

static void
write_trace (const Shape *shape, guint count)
{
  write_whole_and_cut (test_make_long_trace (count));
}

static void
write_folder (const Shape *shape, guint count)
{
  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("IN/prop-%u.json", i);
    g_autoptr (GString) text = test_make_save (SVL_PATHS_POINTER, 3, i);

    test_write (name, text->str);
  }
}

/* clang-format off */
static const Shape shapes[] = {
  { "xml-records", 4300, write_creatures, save_commands, "//coins", "/save/creatures/creature", "<x/>" },
  { "json-records", 5500, write_creatures, save_commands, "//coins", "/creatures/*", "\"x\": 1" },
  { "json-keys", 50000, write_items, save_commands, "/*", "/", "\"x\": 1", "{", "\"k#\": #,\n", "\"z\": 0}" },
  { "json-maps", 25000, write_items, save_commands, "/*/*", "/*", "\"x\": 1", "{\"a\": {", "\"k#\": #,\n", "\"z\": 0}, \"b\": {", "\"k#\": #,\n", "\"z\": 0}}" },
  { "json-list", 100000, write_items, save_commands, "/*", "/", "1", "[", "#,", "0]" },
  { "json-depth", 500, write_items, save_commands, "//v", "//n", "\"x\": 1", "", "{\"v\": #, \"n\": ", "{}", "}" },
  { "xml-names", 50000, write_items, save_commands, "/r/*", "/r", "<x/>", "<r>", "<k#>#</k#>\n", "</r>" },
  { "xml-attributes", 50000, write_items, save_commands, "/r/e/@*", "/r/e", "<x/>", "<r><e", " k#=\"#\"", "/></r>" },
  { "xml-list", 100000, write_items, save_commands, "/r/i", "/r", "<x/>", "<r>", "<i>#</i>", "</r>" },
  { "xml-bad-ids", 10000, write_items, save_commands, "//@ownerId", "/r/u", "<x/>", "<r>", "<u id=\"#\" ownerId=\"#7\"/>", "", "<u id=\"7\" ownerId=\"#\"/>", "</r>" },
  { "xml-depth", 500, write_items, save_commands, "//@v", "//n", "<x/>", "", "<n v=\"#\">", "", "</n>" },
  { "world", 500, write_world, world_commands },
  { "trace", 10000, write_trace, trace_commands },
  { "folder", 500, write_folder, folder_commands },
};
/* clang-format on */

static const char *
expand (const Shape *shape, const char *word)
{
  if (g_str_equal (word, "$values"))
    return shape->values;
  if (g_str_equal (word, "$holders"))
    return shape->holders;
  if (g_str_equal (word, "$child"))
    return shape->child;
  return g_ascii_isupper (word[0]) ? test_path (word) : word;
}

/* The least of two runs. */
static double
measure (const Shape *shape, const char *command)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  g_auto (GStrv) argv = NULL;
  double first_ms;

  g_strv_builder_add (builder, g_getenv ("SAVELOUPE_CLI"));
  for (char **word = words; *word; word++)
    g_strv_builder_add (builder, expand (shape, *word));
  g_strv_builder_add (builder, "--json");
  argv = g_strv_builder_end (builder);
  first_ms = bench_run_once (argv).cpu_ms;
  return fmin (first_ms, bench_run_once (argv).cpu_ms);
}

static void
bench_shape (gconstpointer data)
{
  const Shape *shape = data;
  g_autofree double *small_ms = g_new (double, g_strv_length ((GStrv) shape->commands));

  shape->write (shape, shape->count);
  for (guint i = 0; shape->commands[i]; i++)
    small_ms[i] = measure (shape, shape->commands[i]);

  shape->write (shape, shape->count * FACTOR);
  for (guint i = 0; shape->commands[i]; i++) {
    double large_ms = measure (shape, shape->commands[i]);

    bench_report (shape->commands[i], "%5.0f ms, %5.0f ms: %5.1f times", small_ms[i], large_ms,
                  large_ms / small_ms[i]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/growth/", shapes, bench_shape);
  return g_test_run ();
}
